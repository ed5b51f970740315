libtermflight_a_SOURCES += \
	src/studio/panel.c src/studio/panel.h \
	src/studio/sketch.c src/studio/sketch.h \
	src/studio/studio.c src/studio/studio.h \
	src/studio/subtitle.c src/studio/subtitle.h \
	src/studio/tracing.c src/studio/tracing.h
