libtermflight_a_SOURCES += \
	src/app/display/budget_scale.c src/app/display/budget_scale.h \
	src/app/display/display.c src/app/display/display.h \
	src/app/display/dynamic_resolution.c src/app/display/dynamic_resolution.h \
	src/app/display/frame_job.c src/app/display/frame_job.h \
	src/app/display/pixel_display.c src/app/display/pixel_display.h \
	src/app/display/rate_control.c src/app/display/rate_control.h
