libtermflight_a_SOURCES += \
	src/scene/builtin.h \
	src/scene/mesh.h \
	src/scene/scene.h
