libtermflight_a_SOURCES += \
	src/app/hud/box.c src/app/hud/box.h \
	src/app/hud/file_status.c src/app/hud/file_status.h \
	src/app/hud/help.c src/app/hud/help.h \
	src/app/hud/hint.c src/app/hud/hint.h \
	src/app/hud/hud.c src/app/hud/hud.h \
	src/app/hud/menu_view.c src/app/hud/menu_view.h \
	src/app/hud/part_list_view.c src/app/hud/part_list_view.h \
	src/app/hud/prompt_view.c src/app/hud/prompt_view.h \
	src/app/hud/status.c src/app/hud/status.h
