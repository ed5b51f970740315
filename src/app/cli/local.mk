libtermflight_a_SOURCES += \
	src/app/cli/axis_section.c src/app/cli/axis_section.h \
	src/app/cli/conflicts.c src/app/cli/conflicts.h \
	src/app/cli/input_options.c src/app/cli/input_options.h \
	src/app/cli/options.c src/app/cli/options.h \
	src/app/cli/output_options.c src/app/cli/output_options.h \
	src/app/cli/patterns.c src/app/cli/patterns.h \
	src/app/cli/picture_options.c src/app/cli/picture_options.h \
	src/app/cli/script_sources.c src/app/cli/script_sources.h \
	src/app/cli/setting_text.c src/app/cli/setting_text.h \
	src/app/cli/setting_values.c src/app/cli/setting_values.h \
	src/app/cli/settings.c src/app/cli/settings.h
