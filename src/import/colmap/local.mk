libtermflight_a_SOURCES += \
	src/import/colmap/folder.c src/import/colmap/folder.h
