libtermflight_a_SOURCES += \
	src/render/annotation_draw.c src/render/annotation_draw.h \
	src/render/annotations.c src/render/annotations.h \
	src/render/hud_canvas.c src/render/hud_canvas.h \
	src/render/landscape.c src/render/landscape.h \
	src/render/plane_list.c src/render/plane_list.h \
	src/render/plane_mesh.c src/render/plane_mesh.h \
	src/render/renderer.c src/render/renderer.h \
	src/render/subtitle.c src/render/subtitle.h \
	src/render/text_layer.c src/render/text_layer.h
