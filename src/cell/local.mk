libtermflight_a_SOURCES += \
	src/cell/grid.c src/cell/grid.h \
	src/cell/style.c src/cell/style.h
