libtermflight_a_SOURCES += \
	src/scene/fields/color_scale.c src/scene/fields/color_scale.h \
	src/scene/fields/coloring.c src/scene/fields/coloring.h \
	src/scene/fields/colormap.c src/scene/fields/colormap.h \
	src/scene/fields/field.h \
	src/scene/fields/field_value.c src/scene/fields/field_value.h \
	src/scene/fields/value_summary.c src/scene/fields/value_summary.h
