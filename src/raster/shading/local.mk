libtermflight_a_SOURCES += \
	src/raster/shading/cloud_map.c src/raster/shading/cloud_map.h \
	src/raster/shading/kernel_batch.h \
	src/raster/shading/kernel_blocks.c src/raster/shading/kernel_blocks.h \
	src/raster/shading/kernel_clouds.c \
	src/raster/shading/kernel_coarse.c src/raster/shading/kernel_coarse.h \
	src/raster/shading/kernel_color.h \
	src/raster/shading/kernel_grid.c \
	src/raster/shading/kernel_interpolate.c src/raster/shading/kernel_interpolate.h \
	src/raster/shading/kernel_light.c \
	src/raster/shading/kernel_maps.c src/raster/shading/kernel_maps.h \
	src/raster/shading/kernel_modes.c \
	src/raster/shading/kernel_physical.c \
	src/raster/shading/kernel_scale.c src/raster/shading/kernel_scale.h \
	src/raster/shading/kernel_shade.c \
	src/raster/shading/kernel_shadow.c \
	src/raster/shading/kernel_sky.c src/raster/shading/kernel_sky.h \
	src/raster/shading/kernel_surface.c \
	src/raster/shading/kernel_terrain.c \
	src/raster/shading/kernel_water.c \
	src/raster/shading/kernel_texture.c \
	src/raster/shading/shadow_map.c src/raster/shading/shadow_map.h

kernel_sources += \
	src/raster/shading/kernel_blocks.c \
	src/raster/shading/kernel_clouds.c \
	src/raster/shading/kernel_coarse.c \
	src/raster/shading/kernel_grid.c \
	src/raster/shading/kernel_interpolate.c \
	src/raster/shading/kernel_light.c \
	src/raster/shading/kernel_maps.c \
	src/raster/shading/kernel_modes.c \
	src/raster/shading/kernel_physical.c \
	src/raster/shading/kernel_scale.c \
	src/raster/shading/kernel_shade.c \
	src/raster/shading/kernel_shadow.c \
	src/raster/shading/kernel_sky.c \
	src/raster/shading/kernel_surface.c \
	src/raster/shading/kernel_terrain.c \
	src/raster/shading/kernel_water.c \
	src/raster/shading/kernel_texture.c
