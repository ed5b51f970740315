libtermflight_a_SOURCES += \
	src/flight/body.c src/flight/body.h \
	src/flight/curve.c src/flight/curve.h \
	src/flight/flight.c src/flight/flight.h \
	src/flight/helm.c src/flight/helm.h \
	src/flight/hold.c src/flight/hold.h \
	src/flight/landing.c src/flight/landing.h \
	src/flight/motion.c src/flight/motion.h \
	src/flight/pilot.c src/flight/pilot.h \
	src/flight/recorder.c src/flight/recorder.h \
	src/flight/rig.c src/flight/rig.h \
	src/flight/route.c src/flight/route.h \
	src/flight/script.c src/flight/script.h \
	src/flight/tour.c src/flight/tour.h \
	src/flight/view.c src/flight/view.h \
	src/flight/walker.c src/flight/walker.h
