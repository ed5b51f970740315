libtermflight_a_SOURCES += \
	src/raster/band.h \
	src/raster/bands.c src/raster/bands.h \
	src/raster/clip.c src/raster/clip.h \
	src/raster/raster.c src/raster/raster.h \
	src/raster/reference.c src/raster/reference.h \
	src/raster/shadow_pass.c src/raster/shadow_pass.h

include src/raster/post/local.mk
include src/raster/setup/local.mk
include src/raster/shading/local.mk
include src/raster/splats/local.mk
include src/raster/visibility/local.mk
