libtermflight_a_SOURCES += \
	src/render/annotation_draw.c src/render/annotation_draw.h \
	src/render/annotation_labels.c src/render/annotation_labels.h \
	src/render/annotations.c src/render/annotations.h \
	src/render/dimension_lines.c src/render/dimension_lines.h \
	src/render/feature_edges.c src/render/feature_edges.h \
	src/render/hud_canvas.c src/render/hud_canvas.h \
	src/render/landscape.c src/render/landscape.h \
	src/render/panes.c src/render/panes.h \
	src/render/pen.c src/render/pen.h \
	src/render/plane_list.c src/render/plane_list.h \
	src/render/plane_mesh.c src/render/plane_mesh.h \
	src/render/renderer.c src/render/renderer.h \
	src/render/subtitle.c src/render/subtitle.h \
	src/render/text_layer.c src/render/text_layer.h
