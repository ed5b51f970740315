libtermflight_a_SOURCES += \
	src/base/array.c src/base/array.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/byte_order.h \
	src/base/clock.h \
	src/base/error.c src/base/error.h \
	src/base/file_set.c src/base/file_set.h \
	src/base/frame.c src/base/frame.h \
	src/base/input.c src/base/input.h \
	src/base/job.c src/base/job.h \
	src/base/lanes.h \
	src/base/missing_library.h \
	src/base/output.c src/base/output.h \
	src/base/pages.c src/base/pages.h \
	src/base/path.h \
	src/base/path_list.c src/base/path_list.h \
	src/base/pixel.h \
	src/base/pool.c src/base/pool.h \
	src/base/prefetch.h \
	src/base/progress.h \
	src/base/random.h \
	src/base/simd.c src/base/simd.h \
	src/base/string_pool.c src/base/string_pool.h \
	src/base/text.c src/base/text.h \
	src/base/text_width.c src/base/text_width.h \
	src/base/thread.h \
	src/base/tree.h

include src/base/platform/local.mk
