libtermflight_a_SOURCES += \
	src/math/angle.c src/math/angle.h \
	src/math/bounds.h \
	src/math/dither.h \
	src/math/gradient_noise.h \
	src/math/mat4.c src/math/mat4.h \
	src/math/noise.c src/math/noise.h \
	src/math/point2.h \
	src/math/scalar.h \
	src/math/triples.h \
	src/math/trs.c src/math/trs.h \
	src/math/vec3.h
