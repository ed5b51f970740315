check_PROGRAMS += \
	tests/render/annotations_test \
	tests/render/ortho_test \
	tests/render/points_test \
	tests/render/renderer_test \
	tests/render/subtitle_test \
	tests/render/texture_streaming_test

tests_render_annotations_test_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_render_renderer_test_LDFLAGS = $(WRAP_ALLOCATIONS)
