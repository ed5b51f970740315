libtermflight_a_SOURCES += \
	src/import/grid/drape.c \
	src/import/grid/esri.c \
	src/import/grid/geotiff.c src/import/grid/geotiff.h \
	src/import/grid/grid.c src/import/grid/grid.h \
	src/import/grid/height_table.c \
	src/import/grid/hgt.c \
	src/import/grid/png_heights.c \
	src/import/grid/smoothness.c src/import/grid/smoothness.h
