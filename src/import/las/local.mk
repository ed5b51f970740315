libtermflight_a_SOURCES += \
	src/import/las/las.c src/import/las/las.h \
	src/import/las/las_crs.c src/import/las/las_crs.h \
	src/import/las/las_fields.c src/import/las/las_fields.h \
	src/import/las/las_header.h \
	src/import/las/las_records.c src/import/las/las_records.h \
	src/import/las/laz.c src/import/las/laz.h
