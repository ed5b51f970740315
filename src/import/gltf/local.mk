libtermflight_a_SOURCES += \
	src/import/gltf/extensions.c src/import/gltf/extensions.h \
	src/import/gltf/gltf.c src/import/gltf/gltf.h

if HAVE_JANSSON
libtermflight_a_SOURCES += \
	src/import/gltf/accessor.c src/import/gltf/accessor.h \
	src/import/gltf/animation.c src/import/gltf/animation.h \
	src/import/gltf/buffers.c src/import/gltf/buffers.h \
	src/import/gltf/color.h \
	src/import/gltf/deformation.c src/import/gltf/deformation.h \
	src/import/gltf/document.c src/import/gltf/document.h \
	src/import/gltf/draco.c src/import/gltf/draco.h \
	src/import/gltf/geometry.c src/import/gltf/geometry.h \
	src/import/gltf/material.c src/import/gltf/material.h \
	src/import/gltf/mesh.c src/import/gltf/mesh.h \
	src/import/gltf/nodes.c src/import/gltf/nodes.h \
	src/import/gltf/omit.c src/import/gltf/omit.h \
	src/import/gltf/texture.c src/import/gltf/texture.h \
	src/import/gltf/uri.c src/import/gltf/uri.h
endif
