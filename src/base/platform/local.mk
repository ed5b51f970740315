libtermflight_a_SOURCES += \
	src/base/platform/cgroup.c src/base/platform/cgroup.h \
	src/base/platform/descriptors.c src/base/platform/descriptors.h \
	src/base/platform/fatal_signals.c src/base/platform/fatal_signals.h \
	src/base/platform/file_status.c src/base/platform/file_status.h \
	src/base/platform/memory.c src/base/platform/memory.h \
	src/base/platform/process.c src/base/platform/process.h \
	src/base/platform/processors.c src/base/platform/processors.h \
	src/base/platform/program_path.c src/base/platform/program_path.h \
	src/base/platform/tcp_monitor.c src/base/platform/tcp_monitor.h
