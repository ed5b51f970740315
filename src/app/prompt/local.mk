libtermflight_a_SOURCES += \
	src/app/prompt/completion.c src/app/prompt/completion.h \
	src/app/prompt/line_editor.c src/app/prompt/line_editor.h \
	src/app/prompt/menu.c src/app/prompt/menu.h \
	src/app/prompt/part_list.c src/app/prompt/part_list.h \
	src/app/prompt/prompt.c src/app/prompt/prompt.h \
	src/app/prompt/setting_choices.c src/app/prompt/setting_choices.h
