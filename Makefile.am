AM_CPPFLAGS = -I$(srcdir)/src -D_GNU_SOURCE $(PNG_CFLAGS) $(JPEG_CFLAGS) $(WEBP_CFLAGS) \
	$(JANSSON_CFLAGS) $(EXPAT_CFLAGS) $(ZIP_CFLAGS) $(LZF_CFLAGS) $(ZSTD_CFLAGS)
FORMAT_LIBS = $(PNG_LIBS) $(JPEG_LIBS) $(WEBP_LIBS) $(JANSSON_LIBS) $(EXPAT_LIBS) $(ZIP_LIBS) \
	$(LZF_LIBS) $(ZSTD_LIBS) $(GIF_LIBS)
# Fused multiply-adds round differently, and the picture must be the same on every processor.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno -Wall -Wextra
AM_CXXFLAGS = -std=c++17 -Wall -Wextra
ARFLAGS = cr

dist_man_MANS = man/termflight.1
EXTRA_DIST = scripts tests/data tests/check-installed tests/check-static

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completions/termflight

# Laid out as in the source tree, so that the links between them hold.
nobase_dist_doc_DATA = LICENSE NEWS README.md $(srcdir)/docs/*.* $(srcdir)/docs/*/*.* \
	$(srcdir)/examples/*.*

install-data-hook:
	chmod a+x '$(DESTDIR)$(docdir)'/examples/*.sh

# Automake removes files, but not the folders that are ours alone.
uninstall-hook:
	-find '$(DESTDIR)$(docdir)' '$(DESTDIR)$(pkglibexecdir)' -type d -empty -delete

installcheck-local:
	$(srcdir)/tests/check-installed '$(DESTDIR)$(bindir)/termflight'

# Everything but main(), so that tests and benchmarks can link it. Each folder adds its own files.
noinst_LIBRARIES = libtermflight.a
libtermflight_a_SOURCES =
libtermflight_a_LIBADD =
kernel_sources =

include src/base/local.mk
include src/math/local.mk
include src/camera/local.mk
include src/geometry/local.mk
include src/scene/local.mk
include src/terrain/local.mk
include src/scenes/local.mk
include src/collision/local.mk
include src/import/local.mk
include src/flight/local.mk
include src/raster/local.mk
include src/cell/local.mk
include src/render/local.mk
include src/encode/local.mk
include src/term/local.mk
include src/app/local.mk
include src/helper/local.mk

# The vector kernels are compiled a second time for AVX2, which is chosen at run time.
if HAVE_AVX2
noinst_LIBRARIES += libavx2.a
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) -mavx2 -DBUILDING_FOR_AVX2
libtermflight_a_LIBADD += $(libavx2_a_OBJECTS)
endif

include bench/local.mk

if HAVE_TESTS
include tests/local.mk
else
check-local:
	@echo 'The tests need Check and libvterm: install them and run configure again.' >&2; exit 1
endif
