libtermflight_a_SOURCES += \
	src/import/scans/pcd.c src/import/scans/pcd.h \
	src/import/scans/ptx.c src/import/scans/ptx.h \
	src/import/scans/sweep.c src/import/scans/sweep.h
