libtermflight_a_SOURCES += \
	src/raster/setup/cull.c src/raster/setup/cull.h \
	src/raster/setup/draw_call.c src/raster/setup/draw_call.h \
	src/raster/setup/frame_setup.c src/raster/setup/frame_setup.h \
	src/raster/setup/kernel_projection.h \
	src/raster/setup/viewport.c src/raster/setup/viewport.h \
	src/raster/setup/work_budget.c src/raster/setup/work_budget.h
