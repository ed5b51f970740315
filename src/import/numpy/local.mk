libtermflight_a_SOURCES += \
	src/import/numpy/array.c src/import/numpy/array.h \
	src/import/numpy/file.c src/import/numpy/file.h \
	src/import/numpy/header.c \
	src/import/numpy/layout.c src/import/numpy/layout.h \
	src/import/numpy/numpy.c src/import/numpy/numpy.h
