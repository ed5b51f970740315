libtermflight_a_SOURCES += \
	src/flight/rig.c src/flight/rig.h
