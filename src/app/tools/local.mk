libtermflight_a_SOURCES += \
	src/app/tools/bookmarks.c src/app/tools/bookmarks.h \
	src/app/tools/collision_tasks.c src/app/tools/collision_tasks.h \
	src/app/tools/highlight.c src/app/tools/highlight.h \
	src/app/tools/measure.c src/app/tools/measure.h \
	src/app/tools/playback.c src/app/tools/playback.h \
	src/app/tools/recording.c src/app/tools/recording.h \
	src/app/tools/screenshot.c src/app/tools/screenshot.h \
	src/app/tools/show_recorder.c src/app/tools/show_recorder.h \
	src/app/tools/toolbox.c src/app/tools/toolbox.h
