check_PROGRAMS += \
	tests/app/budget_scale_test \
	tests/app/hud_test \
	tests/app/job_test \
	tests/app/keys_test \
	tests/app/map_image_test \
	tests/app/options_test \
	tests/app/prompt_test \
	tests/app/readings_test \
	tests/app/shots_test \
	tests/app/status_test \
	tests/app/tasks_test
