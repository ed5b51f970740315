libtermflight_a_SOURCES += \
	src/app/headless.c src/app/headless.h \
	src/app/json.c src/app/json.h \
	src/app/options.c src/app/options.h \
	src/app/studio.h
