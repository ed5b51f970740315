if HAVE_PEERS
EXTRA_PROGRAMS = bench/bench
CLEANFILES = bench/bench
bench_bench_SOURCES = \
	bench/main.c \
	bench/llvmpipe.c bench/llvmpipe.h \
	bench/race.c bench/race.h
bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(PEERS_CFLAGS)
bench_bench_LDADD = libtermflight.a $(PEERS_LIBS) $(PNG_LIBS)

bench: bench/bench$(EXEEXT)
	bench/bench$(EXEEXT)
else
bench:
	@echo 'The benchmark needs OSMesa and chafa: install them and run configure again.' >&2; exit 1
endif
.PHONY: bench
