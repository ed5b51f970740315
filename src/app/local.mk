libtermflight_a_SOURCES += \
	src/app/options.c src/app/options.h \
	src/app/studio.h
