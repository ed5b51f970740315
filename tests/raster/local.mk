check_PROGRAMS += \
	tests/raster/coarse_shading_test \
	tests/raster/coverage_test \
	tests/raster/culling_test \
	tests/raster/lighting_test \
	tests/raster/effects_test \
	tests/raster/lines_test \
	tests/raster/maps_test \
	tests/raster/materials_test \
	tests/raster/picture_test \
	tests/raster/reference_test \
	tests/raster/shading_rate_test \
	tests/raster/splats_test
