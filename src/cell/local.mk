libtermflight_a_SOURCES += \
	src/cell/cell_encoder.c src/cell/cell_encoder.h \
	src/cell/cluster.c src/cell/cluster.h \
	src/cell/contrast.c src/cell/contrast.h \
	src/cell/dots.c src/cell/dots.h \
	src/cell/fit.h \
	src/cell/font.c src/cell/font.h \
	src/cell/glyphs.c src/cell/glyphs.h \
	src/cell/grid.c src/cell/grid.h \
	src/cell/kernel_fit.c \
	src/cell/matte.c src/cell/matte.h \
	src/cell/oklab.c src/cell/oklab.h \
	src/cell/outline.h \
	src/cell/painter.c src/cell/painter.h \
	src/cell/palette.c src/cell/palette.h \
	src/cell/palette_map.c src/cell/palette_map.h \
	src/cell/shapes.c src/cell/shapes.h \
	src/cell/style.c src/cell/style.h

kernel_sources += \
	src/cell/kernel_fit.c

include src/cell/ascii/local.mk
