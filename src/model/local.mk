libtermflight_a_SOURCES += \
	src/model/helper.c src/model/helper.h \
	src/model/load.c src/model/load.h \
	src/model/model.c src/model/model.h \
	src/model/reader.h \
	src/model/readers.c src/model/readers.h \
	src/model/scan.c src/model/scan.h
