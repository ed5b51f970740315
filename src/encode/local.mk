libtermflight_a_SOURCES += \
	src/encode/ansi.c src/encode/ansi.h \
	src/encode/cast.c src/encode/cast.h \
	src/encode/decimal.h \
	src/encode/distortion.c src/encode/distortion.h \
	src/encode/gif.c src/encode/gif.h \
	src/encode/gif_canvas.c src/encode/gif_canvas.h \
	src/encode/gif_phrases.c src/encode/gif_phrases.h \
	src/encode/kitty.c src/encode/kitty.h \
	src/encode/lossy_encoder.c src/encode/lossy_encoder.h \
	src/encode/mode_decision.c src/encode/mode_decision.h \
	src/encode/motion_search.c src/encode/motion_search.h \
	src/encode/png.c src/encode/png.h \
	src/encode/quantizer.c src/encode/quantizer.h \
	src/encode/rd_encoder.c src/encode/rd_encoder.h \
	src/encode/replenisher.c src/encode/replenisher.h \
	src/encode/sgr_writer.c src/encode/sgr_writer.h \
	src/encode/sixel.c src/encode/sixel.h \
	src/encode/y4m.c src/encode/y4m.h
