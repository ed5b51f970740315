libtermflight_a_SOURCES += \
	src/math/angle.c src/math/angle.h \
	src/math/bounds.h \
	src/math/mat4.c src/math/mat4.h \
	src/math/scalar.h \
	src/math/vec3.h
