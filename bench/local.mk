EXTRA_PROGRAMS = bench/ssh
CLEANFILES = $(EXTRA_PROGRAMS)

bench_ssh_SOURCES = bench/ssh.c tests/support/login.c tests/support/wire.c
bench_ssh_LDADD = libtermflight.a $(CHECK_LIBS)

# ROWS='1 3' runs only those links.
bench-ssh: bench/ssh$(EXEEXT) termflight$(EXEEXT)
	bench/ssh$(EXEEXT) termflight$(EXEEXT) $(ROWS)

if HAVE_PEERS
EXTRA_PROGRAMS += bench/bench bench/assimp-load
bench_bench_SOURCES = \
	bench/main.c \
	bench/inputs/ball.c bench/inputs/ball.h \
	bench/benchmark.c bench/benchmark.h \
	bench/peers/chafa_peer.c bench/peers/chafa_peer.h \
	bench/child.c bench/child.h \
	bench/inputs/cloud_files.c bench/inputs/cloud_files.h \
	bench/detail.c bench/detail.h \
	bench/drawing.c bench/drawing.h \
	bench/encoding.c bench/encoding.h \
	bench/fields.c bench/fields.h \
	bench/image_metrics.c bench/image_metrics.h \
	bench/landscape.c bench/landscape.h \
	bench/peers/llvmpipe.c bench/peers/llvmpipe.h \
	bench/peers/llvmpipe_splats.c bench/peers/llvmpipe_splats.h \
	bench/loading.c bench/loading.h \
	bench/inputs/mesh_file.c bench/inputs/mesh_file.h \
	bench/inputs/meshes.c bench/inputs/meshes.h \
	bench/inputs/prepared_model.c bench/inputs/prepared_model.h \
	bench/quality.c bench/quality.h \
	bench/readers.c bench/readers.h \
	bench/inputs/shape_models.c bench/inputs/shape_models.h \
	bench/shapes.c bench/shapes.h \
	bench/skinning.c bench/skinning.h \
	bench/splats.c bench/splats.h \
	bench/inputs/texture_model.c bench/inputs/texture_model.h \
	bench/threads.c bench/threads.h \
	bench/inputs/vtk_files.c bench/inputs/vtk_files.h \
	bench/walking.c bench/walking.h
bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(PEERS_CFLAGS)
bench_bench_LDADD = libtermflight.a $(PEERS_LIBS) $(FORMAT_LIBS) $(LASZIP_LIBS)

bench_assimp_load_SOURCES = bench/assimp_load.c
bench_assimp_load_LDADD = $(ASSIMP_LIBS)

# ONLY='meshes threads' prints only those tables. See shapes.h for SHAPES and FLIGHT.
bench: bench/bench$(EXEEXT) bench/assimp-load$(EXEEXT) termflight$(EXEEXT)
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && trap 'exit 1' HUP INT TERM && \
	bench/bench$(EXEEXT) ./termflight$(EXEEXT) bench/assimp-load$(EXEEXT) "$$folder" $(ONLY)
else
bench:
	@echo 'The benchmark needs OSMesa, chafa and assimp: install them and run configure again.' >&2; exit 1
endif
.PHONY: bench bench-ssh
