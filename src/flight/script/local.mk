libtermflight_a_SOURCES += \
	src/flight/script/collision_path.c src/flight/script/collision_path.h \
	src/flight/script/flight.c src/flight/script/flight.h \
	src/flight/script/lexer.c src/flight/script/lexer.h \
	src/flight/script/motion.c src/flight/script/motion.h \
	src/flight/script/plane_path.c src/flight/script/plane_path.h \
	src/flight/script/quoting.c src/flight/script/quoting.h \
	src/flight/script/recorder.c src/flight/script/recorder.h \
	src/flight/script/route.c src/flight/script/route.h \
	src/flight/script/script.c src/flight/script/script.h \
	src/flight/script/show_syntax.c src/flight/script/show_syntax.h \
	src/flight/script/spline.c src/flight/script/spline.h \
	src/flight/script/steering.c src/flight/script/steering.h \
	src/flight/script/tour.c src/flight/script/tour.h \
	src/flight/script/track.c src/flight/script/track.h
