libtermflight_a_SOURCES += \
	src/import/assimp.c src/import/assimp.h \
	src/import/capture.c src/import/capture.h \
	src/import/cloud.c src/import/cloud.h \
	src/import/colors.c src/import/colors.h \
	src/import/fields.c src/import/fields.h \
	src/import/finish.c src/import/finish.h \
	src/import/folder_search.c src/import/folder_search.h \
	src/import/geographic.c src/import/geographic.h \
	src/import/las.c src/import/las.h \
	src/import/las_crs.c src/import/las_crs.h \
	src/import/las_fields.c src/import/las_fields.h \
	src/import/las_records.c src/import/las_records.h \
	src/import/laz.c src/import/laz.h \
	src/import/lines.c src/import/lines.h \
	src/import/load.c src/import/load.h \
	src/import/merge.c src/import/merge.h \
	src/import/model.c src/import/model.h \
	src/import/model_folder.c src/import/model_folder.h \
	src/import/off.c src/import/off.h \
	src/import/origin.c src/import/origin.h \
	src/import/pcd.c src/import/pcd.h \
	src/import/precision.c src/import/precision.h \
	src/import/ptx.c src/import/ptx.h \
	src/import/reader.h \
	src/import/registry.c src/import/registry.h \
	src/import/seams.c src/import/seams.h \
	src/import/stl.c src/import/stl.h \
	src/import/sweep.c src/import/sweep.h \
	src/import/unsupported.c src/import/unsupported.h \
	src/import/wrong_file_type.c src/import/wrong_file_type.h

include src/import/colmap/local.mk
include src/import/gltf/local.mk
include src/import/grid/local.mk
include src/import/helper/local.mk
include src/import/image/local.mk
include src/import/io/local.mk
include src/import/numpy/local.mk
include src/import/obj/local.mk
include src/import/ply/local.mk
include src/import/splats/local.mk
include src/import/table/local.mk
include src/import/threemf/local.mk
include src/import/vtk/local.mk
