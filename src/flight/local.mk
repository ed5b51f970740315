libtermflight_a_SOURCES += \
	src/flight/camera_commands.c src/flight/camera_commands.h \
	src/flight/course_layout.c src/flight/course_layout.h \
	src/flight/plane.c src/flight/plane.h \
	src/flight/capture_view.c src/flight/capture_view.h \
	src/flight/circuit.c src/flight/circuit.h \
	src/flight/race.c src/flight/race.h \
	src/flight/walkthrough.c src/flight/walkthrough.h \
	src/flight/standard_view.c src/flight/standard_view.h

include src/flight/control/local.mk
include src/flight/script/local.mk
