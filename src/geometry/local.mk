libtermflight_a_SOURCES += \
	src/geometry/flaws.c src/geometry/flaws.h \
	src/geometry/bvh.c src/geometry/bvh.h \
	src/geometry/deformation.c src/geometry/deformation.h \
	src/geometry/edges.c src/geometry/edges.h \
	src/geometry/generate.c src/geometry/generate.h \
	src/geometry/mesh.c src/geometry/mesh.h \
	src/geometry/morton.c src/geometry/morton.h \
	src/geometry/normals.c src/geometry/normals.h \
	src/geometry/point_spacing.c src/geometry/point_spacing.h \
	src/geometry/quantiles.c src/geometry/quantiles.h \
	src/geometry/splat_levels.c \
	src/geometry/splats.c src/geometry/splats.h \
	src/geometry/triangulate.c src/geometry/triangulate.h \
	src/geometry/volume.c src/geometry/volume.h \
	src/geometry/weld.c src/geometry/weld.h

include src/geometry/lod/local.mk
