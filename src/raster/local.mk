libtermflight_a_SOURCES += \
	src/raster/band.h \
	src/raster/bands.c src/raster/bands.h \
	src/raster/clip.c src/raster/clip.h \
	src/raster/cull.c src/raster/cull.h \
	src/raster/draw.c src/raster/draw.h \
	src/raster/guides.c src/raster/guides.h \
	src/raster/kernel_batch.h \
	src/raster/kernel_color.h \
	src/raster/kernel_cover.c \
	src/raster/kernel_depth.h \
	src/raster/kernel_fill.c src/raster/kernel_fill.h \
	src/raster/kernel_grid.c \
	src/raster/kernel_hits.c src/raster/kernel_hits.h \
	src/raster/kernel_light.c \
	src/raster/kernel_modes.c \
	src/raster/kernel_occlusion.c \
	src/raster/kernel_points.c src/raster/kernel_points.h \
	src/raster/kernel_resolve.c \
	src/raster/kernel_section.c src/raster/kernel_section.h \
	src/raster/kernel_shade.c \
	src/raster/kernel_shadow.c \
	src/raster/kernel_sky.c \
	src/raster/kernel_surface.c \
	src/raster/kernel_texture.c \
	src/raster/occlusion.c src/raster/occlusion.h \
	src/raster/plan.c src/raster/plan.h \
	src/raster/raster.c src/raster/raster.h \
	src/raster/shadow.c src/raster/shadow.h \
	src/raster/viewport.c src/raster/viewport.h

kernel_sources += \
	src/raster/kernel_cover.c \
	src/raster/kernel_fill.c \
	src/raster/kernel_grid.c \
	src/raster/kernel_hits.c \
	src/raster/kernel_light.c \
	src/raster/kernel_modes.c \
	src/raster/kernel_occlusion.c \
	src/raster/kernel_points.c \
	src/raster/kernel_resolve.c \
	src/raster/kernel_section.c \
	src/raster/kernel_shade.c \
	src/raster/kernel_shadow.c \
	src/raster/kernel_sky.c \
	src/raster/kernel_surface.c \
	src/raster/kernel_texture.c
