libtermflight_a_SOURCES += \
	src/scene/animation.c src/scene/animation.h \
	src/scene/asset.c src/scene/asset.h \
	src/scene/capture_camera.h \
	src/scene/color_scale.c src/scene/color_scale.h \
	src/scene/coloring.c src/scene/coloring.h \
	src/scene/colormap.c src/scene/colormap.h \
	src/scene/draw_list.c src/scene/draw_list.h \
	src/scene/environment.h \
	src/scene/extended_list.c src/scene/extended_list.h \
	src/scene/extreme_points.c src/scene/extreme_points.h \
	src/scene/field.h \
	src/scene/field_value.c src/scene/field_value.h \
	src/scene/height_grid.c src/scene/height_grid.h \
	src/scene/instance_tree.c src/scene/instance_tree.h \
	src/scene/material.c src/scene/material.h \
	src/scene/mesh_stats.c src/scene/mesh_stats.h \
	src/scene/model_space.c src/scene/model_space.h \
	src/scene/movers.c src/scene/movers.h \
	src/scene/outliers.c src/scene/outliers.h \
	src/scene/parts.c src/scene/parts.h \
	src/scene/posed_list.c src/scene/posed_list.h \
	src/scene/render_settings.c src/scene/render_settings.h \
	src/scene/rest_pose.c src/scene/rest_pose.h \
	src/scene/skeleton.c src/scene/skeleton.h \
	src/scene/sky.c src/scene/sky.h \
	src/scene/splat_subject.c src/scene/splat_subject.h \
	src/scene/terrain.h \
	src/scene/texture.c src/scene/texture.h \
	src/scene/texture_cache.c src/scene/texture_cache.h \
	src/scene/value_summary.c src/scene/value_summary.h \
	src/scene/world.c src/scene/world.h
