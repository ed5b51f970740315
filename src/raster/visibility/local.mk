libtermflight_a_SOURCES += \
	src/raster/visibility/kernel_depth.h \
	src/raster/visibility/kernel_layers.c src/raster/visibility/kernel_layers.h \
	src/raster/visibility/kernel_lines.c src/raster/visibility/kernel_lines.h \
	src/raster/visibility/kernel_points.c src/raster/visibility/kernel_points.h \
	src/raster/visibility/kernel_rasterize.c src/raster/visibility/kernel_rasterize.h \
	src/raster/visibility/kernel_section.c src/raster/visibility/kernel_section.h \
	src/raster/visibility/kernel_visibility.c

kernel_sources += \
	src/raster/visibility/kernel_layers.c \
	src/raster/visibility/kernel_lines.c \
	src/raster/visibility/kernel_points.c \
	src/raster/visibility/kernel_rasterize.c \
	src/raster/visibility/kernel_section.c \
	src/raster/visibility/kernel_visibility.c
