# Each NAME_test.c is a program of its own, which defines test_suite().
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/emulator.c tests/support/emulator.h \
	tests/support/terminal.c tests/support/terminal.h \
	tests/support/allocations.c tests/support/allocations.h \
	tests/support/drawing.c tests/support/drawing.h \
	tests/support/expect.h \
	tests/support/login.c tests/support/login.h \
	tests/support/models.c tests/support/models.h \
	tests/support/wire.c tests/support/wire.h \
	tests/support/program.c tests/support/program.h \
	tests/support/responder.c tests/support/responder.h \
	tests/support/scratch.c tests/support/scratch.h \
	tests/support/soundness.c tests/support/soundness.h \
	tests/support/suite.c tests/support/suite.h

LDADD = tests/libsupport.a libtermflight.a $(CHECK_LIBS) $(NCURSES_LIBS) $(FORMAT_LIBS)

check_PROGRAMS = \
	tests/math_test \
	tests/helper_test \
	tests/assimp_test \
	tests/threemf_test \
	tests/text_test \
	tests/stl_ply_test \
	tests/cases_test \
	tests/camera_test \
	tests/coverage_test \
	tests/picture_test \
	tests/detail_test \
	tests/materials_test \
	tests/survey_test \
	tests/measure_test \
	tests/sketch_test \
	tests/clouds_test \
	tests/effects_test \
	tests/glyphs_test \
	tests/studio_test \
	tests/palette_test \
	tests/obj_test \
	tests/ascii_test \
	tests/flight_test \
	tests/record_test \
	tests/tour_test \
	tests/solid_test \
	tests/hills_test \
	tests/options_test \
	tests/optional_test \
	tests/completion_test \
	tests/headless_test \
	tests/export_test \
	tests/exhibit_test \
	tests/pilot_test \
	tests/walker_test \
	tests/ansi_test \
	tests/gltf_test \
	tests/gif_test \
	tests/graphics_test \
	tests/parser_test \
	tests/decode_test \
	tests/helm_test \
	tests/steering_test \
	tests/pacer_test \
	tests/probe_test \
	tests/connection_test \
	tests/ssh_test \
	tests/soak_test \
	tests/limits_test \
	tests/escapes_test \
	tests/status_test \
	tests/keys_test \
	tests/overlay_test \
	tests/golden_test \
	tests/viewer_test \
	tests/restore_test \
	tests/png_test

WRAP_ALLOCATIONS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray \
	-Wl,--wrap=strdup,--wrap=strndup
tests_sketch_test_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_studio_test_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_solid_test_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_solid_test_SOURCES = tests/solid_test.c bench/meshes.c bench/meshes.h

include tests/fuzz/local.mk

# For CI's `arm` step.
EXTRA_PROGRAMS += tests/frame_hashes
tests_frame_hashes_SOURCES = tests/frame_hashes.c bench/meshes.c bench/meshes.h
tests_frame_hashes_LDADD = libtermflight.a

MINUTES = 30
soak: all tests/soak_test$(EXEEXT) tests/ssh_test$(EXEEXT)
	export TERMFLIGHT='$(abs_builddir)/termflight' TERMFLIGHT_SOURCE='$(abs_srcdir)'; \
	tests/ssh_test$(EXEEXT) && SOAK_MINUTES='$(MINUTES)' tests/soak_test$(EXEEXT)

TESTS = $(check_PROGRAMS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export CK_TAP_LOG_FILE_NAME=- \
	TERMFLIGHT='$(abs_builddir)/termflight' TERMFLIGHT_SOURCE='$(abs_srcdir)';
