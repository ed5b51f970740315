check_PROGRAMS += \
	tests/base/cgroup_test \
	tests/base/platform_test \
	tests/base/text_test
