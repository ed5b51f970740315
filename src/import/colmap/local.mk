libtermflight_a_SOURCES += \
	src/import/colmap/cameras.c src/import/colmap/cameras.h \
	src/import/colmap/colmap.c src/import/colmap/colmap.h \
	src/import/colmap/folder.c src/import/colmap/folder.h \
	src/import/colmap/records.c src/import/colmap/records.h
