EXTRA_PROGRAMS = bench/ssh
CLEANFILES = $(EXTRA_PROGRAMS)

bench_ssh_SOURCES = bench/ssh.c tests/support/login.c tests/support/wire.c
bench_ssh_LDADD = libtermflight.a $(CHECK_LIBS)

# ROWS='1 3' runs only those links.
bench-ssh: bench/ssh$(EXEEXT) termflight$(EXEEXT)
	bench/ssh$(EXEEXT) termflight$(EXEEXT) $(ROWS)

if HAVE_PEERS
EXTRA_PROGRAMS += bench/bench
bench_bench_SOURCES = \
	bench/main.c \
	bench/chafa_peer.c bench/chafa_peer.h \
	bench/llvmpipe.c bench/llvmpipe.h \
	bench/walking.c bench/walking.h \
	bench/meshes.c bench/meshes.h \
	bench/race.c bench/race.h
bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(PEERS_CFLAGS)
bench_bench_LDADD = libtermflight.a $(PEERS_LIBS) $(FORMAT_LIBS)

bench: bench/bench$(EXEEXT)
	bench/bench$(EXEEXT)
else
bench:
	@echo 'The benchmark needs OSMesa and chafa: install them and run configure again.' >&2; exit 1
endif
.PHONY: bench bench-ssh
