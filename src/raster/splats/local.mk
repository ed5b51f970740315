libtermflight_a_SOURCES += \
	src/raster/splats/kernel_blend.c \
	src/raster/splats/kernel_project.c \
	src/raster/splats/splat_canvas.c src/raster/splats/splat_canvas.h \
	src/raster/splats/splat_pass.c src/raster/splats/splat_pass.h

kernel_sources += \
	src/raster/splats/kernel_blend.c \
	src/raster/splats/kernel_project.c
