libtermflight_a_SOURCES += \
	src/app/playlist/loader.c src/app/playlist/loader.h \
	src/app/playlist/playlist.c src/app/playlist/playlist.h \
	src/app/playlist/preload.c src/app/playlist/preload.h \
	src/app/playlist/refinement.c src/app/playlist/refinement.h \
	src/app/playlist/script_watch.c src/app/playlist/script_watch.h \
	src/app/playlist/stepper.c src/app/playlist/stepper.h \
	src/app/playlist/tasks.c src/app/playlist/tasks.h
