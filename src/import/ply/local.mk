libtermflight_a_SOURCES += \
	src/import/ply/edges.c src/import/ply/edges.h \
	src/import/ply/header.c src/import/ply/header.h \
	src/import/ply/mesh.c src/import/ply/mesh.h \
	src/import/ply/ply.c src/import/ply/ply.h \
	src/import/ply/properties.c src/import/ply/properties.h \
	src/import/ply/records.c src/import/ply/records.h \
	src/import/ply/splats.c src/import/ply/splats.h
