libtermflight_a_SOURCES += \
	src/import/assimp.c src/import/assimp.h \
	src/import/capture.c src/import/capture.h \
	src/import/finish.c src/import/finish.h \
	src/import/folder_search.c src/import/folder_search.h \
	src/import/geographic.c src/import/geographic.h \
	src/import/load.c src/import/load.h \
	src/import/merge.c src/import/merge.h \
	src/import/model.c src/import/model.h \
	src/import/model_folder.c src/import/model_folder.h \
	src/import/off.c src/import/off.h \
	src/import/precision.c src/import/precision.h \
	src/import/reader.h \
	src/import/registry.c src/import/registry.h \
	src/import/stl.c src/import/stl.h \
	src/import/unsupported.c src/import/unsupported.h \
	src/import/wrong_file_type.c src/import/wrong_file_type.h

include src/import/colmap/local.mk
include src/import/common/local.mk
include src/import/gltf/local.mk
include src/import/grid/local.mk
include src/import/helper/local.mk
include src/import/image/local.mk
include src/import/io/local.mk
include src/import/las/local.mk
include src/import/numpy/local.mk
include src/import/obj/local.mk
include src/import/ply/local.mk
include src/import/scans/local.mk
include src/import/splats/local.mk
include src/import/table/local.mk
include src/import/threemf/local.mk
include src/import/vtk/local.mk
