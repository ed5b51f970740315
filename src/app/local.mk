libtermflight_a_SOURCES += \
	src/app/studio.h
