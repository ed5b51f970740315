libtermflight_a_SOURCES += \
	src/scene/asset.c src/scene/asset.h \
	src/scene/capture_camera.h \
	src/scene/draw_list.c src/scene/draw_list.h \
	src/scene/environment.h \
	src/scene/extended_list.c src/scene/extended_list.h \
	src/scene/height_grid.c src/scene/height_grid.h \
	src/scene/instance_tree.c src/scene/instance_tree.h \
	src/scene/material.c src/scene/material.h \
	src/scene/model_space.c src/scene/model_space.h \
	src/scene/parts.c src/scene/parts.h \
	src/scene/render_settings.c src/scene/render_settings.h \
	src/scene/sky.c src/scene/sky.h \
	src/scene/terrain.h \
	src/scene/texture.c src/scene/texture.h \
	src/scene/texture_cache.c src/scene/texture_cache.h \
	src/scene/world.c src/scene/world.h

include src/scene/animation/local.mk
include src/scene/fields/local.mk
include src/scene/measure/local.mk
