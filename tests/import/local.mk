check_PROGRAMS += \
	tests/import/assimp_animation_test \
	tests/import/assimp_fidelity_test \
	tests/import/assimp_test \
	tests/import/cases_test \
	tests/import/clouds_test \
	tests/import/colors_test \
	tests/import/draco_test \
	tests/import/fields_test \
	tests/import/file_type_test \
	tests/import/gltf_animation_test \
	tests/import/gltf_material_test \
	tests/import/gltf_test \
	tests/import/grid_test \
	tests/import/helper_test \
	tests/import/image_test \
	tests/import/laz_test \
	tests/import/numpy_test \
	tests/import/obj_test \
	tests/import/off_test \
	tests/import/splat_formats_test \
	tests/import/stl_ply_test \
	tests/import/table_test \
	tests/import/threemf_test \
	tests/import/vtk_test
