libtermflight_a_SOURCES += \
	src/scene/measure/extreme_points.c src/scene/measure/extreme_points.h \
	src/scene/measure/mesh_stats.c src/scene/measure/mesh_stats.h \
	src/scene/measure/outliers.c src/scene/measure/outliers.h \
	src/scene/measure/splat_subject.c src/scene/measure/splat_subject.h
