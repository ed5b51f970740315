libtermflight_a_SOURCES += \
	src/cell/ascii.c src/cell/ascii.h \
	src/cell/dots.c src/cell/dots.h \
	src/cell/fit.h \
	src/cell/grid.c src/cell/grid.h \
	src/cell/inks.c src/cell/inks.h \
	src/cell/kernel_fit.c \
	src/cell/matte.c src/cell/matte.h \
	src/cell/outline.h \
	src/cell/palette.c src/cell/palette.h \
	src/cell/ruling.c src/cell/ruling.h \
	src/cell/shapes.c src/cell/shapes.h \
	src/cell/stroke.h \
	src/cell/style.c src/cell/style.h \
	src/cell/tint.c src/cell/tint.h \
	src/cell/typesetter.c src/cell/typesetter.h \
	src/cell/wires.c src/cell/wires.h

kernel_sources += src/cell/kernel_fit.c
