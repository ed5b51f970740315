# Each NAME_test.c is a program of its own, which defines test_suite().
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/emulator.c tests/support/emulator.h \
	tests/support/terminal.c tests/support/terminal.h \
	tests/support/allocations.c tests/support/allocations.h \
	tests/support/drawing.c tests/support/drawing.h \
	tests/support/expect.h \
	tests/support/gltf_files.h \
	tests/support/login.c tests/support/login.h \
	tests/support/models.c tests/support/models.h \
	tests/support/wire.c tests/support/wire.h \
	tests/support/program.c tests/support/program.h \
	tests/support/responder.c tests/support/responder.h \
	tests/support/scratch.c tests/support/scratch.h \
	tests/support/shapes.c tests/support/shapes.h \
	tests/support/soundness.c tests/support/soundness.h \
	tests/support/splat_reference.c tests/support/splat_reference.h \
	tests/support/suite.c tests/support/suite.h

AM_CPPFLAGS += -I$(srcdir)/tests
LDADD = tests/libsupport.a libtermflight.a $(CHECK_LIBS) $(NCURSES_LIBS) $(FORMAT_LIBS)

WRAP_ALLOCATIONS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=strndup

check_PROGRAMS =
include tests/app/local.mk
include tests/base/local.mk
include tests/camera/local.mk
include tests/cell/local.mk
include tests/collision/local.mk
include tests/e2e/local.mk
include tests/encode/local.mk
include tests/flight/local.mk
include tests/fuzz/local.mk
include tests/geometry/local.mk
include tests/import/local.mk
include tests/math/local.mk
include tests/raster/local.mk
include tests/render/local.mk
include tests/scene/local.mk
include tests/scenes/local.mk
include tests/term/local.mk
include tests/terrain/local.mk

# For CI's `arm` and `static` steps.
EXTRA_PROGRAMS += tests/frame_hashes
tests_frame_hashes_SOURCES = tests/frame_hashes.c bench/inputs/meshes.c bench/inputs/meshes.h
tests_frame_hashes_LDADD = libtermflight.a

MINUTES = 30
soak: all tests/e2e/soak_test$(EXEEXT) tests/e2e/ssh_test$(EXEEXT)
	export TERMFLIGHT='$(abs_builddir)/termflight' TERMFLIGHT_SOURCE='$(abs_srcdir)'; \
	tests/e2e/ssh_test$(EXEEXT) && SOAK_MINUTES='$(MINUTES)' tests/e2e/soak_test$(EXEEXT)

TESTS = $(check_PROGRAMS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export CK_TAP_LOG_FILE_NAME=- \
	TERMFLIGHT='$(abs_builddir)/termflight' TERMFLIGHT_SOURCE='$(abs_srcdir)';
