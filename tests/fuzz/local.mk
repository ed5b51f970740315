check_PROGRAMS += \
	tests/fuzz/sweep_test

fuzz_sources = \
	tests/fuzz/input.c tests/fuzz/input.h \
	tests/fuzz/models.c tests/fuzz/models.h \
	tests/fuzz/packing.c tests/fuzz/packing.h \
	tests/fuzz/prompt.c tests/fuzz/prompt.h \
	tests/fuzz/reply.c tests/fuzz/reply.h \
	tests/fuzz/script.c tests/fuzz/script.h \
	tests/fuzz/showing.c tests/fuzz/showing.h \
	tests/fuzz/targets.c tests/fuzz/targets.h \
	tests/fuzz/terminal.c tests/fuzz/terminal.h
EXTRA_DIST += tests/fuzz/seeds tests/fuzz/words tests/fuzz/numbers.dict tests/fuzz/unguided.txt

# Fuzzed bytes start no helper, and name no file outside the scratch folder.
FUZZ_CONFINEMENT = -Wl,--wrap=helper_run,--wrap=named_file_find

tests_fuzz_sweep_test_SOURCES = tests/fuzz/sweep_test.c $(fuzz_sources)
tests_fuzz_sweep_test_LDFLAGS = $(FUZZ_CONFINEMENT) $(WRAP_ALLOCATIONS)

# For scripts/fuzz. It needs clang.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_sources) \
	tests/support/scratch.c tests/support/soundness.c
tests_fuzz_fuzzer_LDFLAGS = $(FUZZ_CONFINEMENT) -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = libtermflight.a $(NCURSES_LIBS) $(FORMAT_LIBS)
