libtermflight_a_SOURCES += \
	src/app/document/clips.c src/app/document/clips.h \
	src/app/document/color_by.c src/app/document/color_by.h \
	src/app/document/cues.c src/app/document/cues.h \
	src/app/document/document.c src/app/document/document.h \
	src/app/document/document_plan.c src/app/document/document_plan.h \
	src/app/document/file_list.c src/app/document/file_list.h \
	src/app/document/file_watch.c src/app/document/file_watch.h \
	src/app/document/newest_model.c src/app/document/newest_model.h \
	src/app/document/part_choice.c src/app/document/part_choice.h \
	src/app/document/props.c src/app/document/props.h \
	src/app/document/series.c src/app/document/series.h \
	src/app/document/shared_show.c src/app/document/shared_show.h \
	src/app/document/show.c src/app/document/show.h \
	src/app/document/shown_parts.c src/app/document/shown_parts.h \
	src/app/document/smoothing.c src/app/document/smoothing.h \
	src/app/document/survey.c src/app/document/survey.h \
	src/app/document/upright.c src/app/document/upright.h
