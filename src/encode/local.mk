libtermflight_a_SOURCES += \
	src/encode/ansi.c src/encode/ansi.h \
	src/encode/pen.c src/encode/pen.h \
	src/encode/png.c src/encode/png.h \
	src/encode/thrift.c src/encode/thrift.h
