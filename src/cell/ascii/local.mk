libtermflight_a_SOURCES += \
	src/cell/ascii/ascii.c src/cell/ascii/ascii.h \
	src/cell/ascii/ascii_grid.c src/cell/ascii/ascii_grid.h \
	src/cell/ascii/ascii_stroke.h \
	src/cell/ascii/ascii_tint.c src/cell/ascii/ascii_tint.h \
	src/cell/ascii/ascii_wires.c src/cell/ascii/ascii_wires.h
