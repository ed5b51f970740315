libtermflight_a_SOURCES += \
	src/import/io/archive.c src/import/io/archive.h \
	src/import/io/base64.c src/import/io/base64.h \
	src/import/io/binary.h \
	src/import/io/named_file.c src/import/io/named_file.h \
	src/import/io/read_ahead.c src/import/io/read_ahead.h \
	src/import/io/scan.c src/import/io/scan.h \
	src/import/io/source.c src/import/io/source.h \
	src/import/io/stream.c src/import/io/stream.h
