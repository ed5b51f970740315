check_PROGRAMS += \
	tests/e2e/cells_test \
	tests/e2e/colmap_test \
	tests/e2e/completion_test \
	tests/e2e/dialogs_test \
	tests/e2e/escapes_test \
	tests/e2e/export_test \
	tests/e2e/folders_test \
	tests/e2e/golden_test \
	tests/e2e/headless_test \
	tests/e2e/kiosk_test \
	tests/e2e/limits_test \
	tests/e2e/measure_test \
	tests/e2e/models_test \
	tests/e2e/optional_test \
	tests/e2e/overwrite_test \
	tests/e2e/playback_test \
	tests/e2e/record_test \
	tests/e2e/restore_test \
	tests/e2e/show_export_test \
	tests/e2e/show_viewer_test \
	tests/e2e/sixel_text_test \
	tests/e2e/slow_frame_test \
	tests/e2e/soak_test \
	tests/e2e/ssh_test \
	tests/e2e/steering_test \
	tests/e2e/terminals_test \
	tests/e2e/viewer_test
