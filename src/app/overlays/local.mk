libtermflight_a_SOURCES += \
	src/app/overlays/attitude.c src/app/overlays/attitude.h \
	src/app/overlays/compass.c src/app/overlays/compass.h \
	src/app/overlays/compositor.c src/app/overlays/compositor.h \
	src/app/overlays/dimensions.c src/app/overlays/dimensions.h \
	src/app/overlays/flaw_marks.c src/app/overlays/flaw_marks.h \
	src/app/overlays/instruments.c src/app/overlays/instruments.h \
	src/app/overlays/legend.c src/app/overlays/legend.h \
	src/app/overlays/map.c src/app/overlays/map.h \
	src/app/overlays/map_image.c src/app/overlays/map_image.h \
	src/app/overlays/panel.c src/app/overlays/panel.h \
	src/app/overlays/readings.c src/app/overlays/readings.h \
	src/app/overlays/readouts.c src/app/overlays/readouts.h
