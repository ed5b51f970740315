libtermflight_a_SOURCES += \
	src/app/viewer/camera_keys.c src/app/viewer/camera_keys.h \
	src/app/viewer/commands.c src/app/viewer/commands.h \
	src/app/viewer/controls.c src/app/viewer/controls.h \
	src/app/viewer/cycle.c src/app/viewer/cycle.h \
	src/app/viewer/dashboard.c src/app/viewer/dashboard.h \
	src/app/viewer/dialogs.c src/app/viewer/dialogs.h \
	src/app/viewer/frame_monitor.c src/app/viewer/frame_monitor.h \
	src/app/viewer/key_bindings.c src/app/viewer/key_bindings.h \
	src/app/viewer/kiosk.c src/app/viewer/kiosk.h \
	src/app/viewer/live_settings.c src/app/viewer/live_settings.h \
	src/app/viewer/part_tool.c src/app/viewer/part_tool.h \
	src/app/viewer/player.c src/app/viewer/player.h \
	src/app/viewer/typed_line.c src/app/viewer/typed_line.h \
	src/app/viewer/unattended.c src/app/viewer/unattended.h \
	src/app/viewer/viewer.c src/app/viewer/viewer.h
