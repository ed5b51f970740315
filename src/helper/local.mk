# The only program that links the C++ libraries, and decoders not made for untrusted input.
# Without them it is still built, to say so.
pkglibexec_PROGRAMS = termflight-helper
termflight_helper_SOURCES = \
	src/helper/image_job.c src/helper/image_job.h \
	src/helper/jobs.h \
	src/helper/laz_job.c \
	src/helper/main.c
termflight_helper_LDADD = libtermflight.a $(ASSIMP_LIBS) $(MESHOPT_LIBS) $(STB_LIBS) $(TIFF_LIBS) \
	$(FORMAT_LIBS)
# Automake would link with the C++ compiler, even where there is none and nothing needs it.
termflight_helper_LINK = $(LINK)
EXTRA_termflight_DEPENDENCIES = termflight-helper$(EXEEXT)
AM_CPPFLAGS += $(ASSIMP_CFLAGS) $(DRACO_CFLAGS) $(LASZIP_CFLAGS) $(STB_CFLAGS) $(TIFF_CFLAGS) \
	-DHELPER_FOLDER='"$(pkglibexecdir)"'

# A new --prefix or --libexecdir changes no header.
src/import/helper/process.$(OBJEXT): config.status

if HAVE_ASSIMP
termflight_helper_SOURCES += \
	src/helper/clips.c src/helper/clips.h \
	src/helper/deformations.c src/helper/deformations.h \
	src/helper/files.c src/helper/files.h \
	src/helper/import.c \
	src/helper/nodes.c src/helper/nodes.h \
	src/helper/submeshes.c src/helper/submeshes.h
endif

if HAVE_MESHOPT
termflight_helper_SOURCES += src/helper/unpack.c
endif

if HAVE_DRACO
termflight_helper_SOURCES += src/helper/draco.cc src/helper/draco.h src/helper/draco_job.c
termflight_helper_LDADD += $(DRACO_LIBS) -lstdc++
endif

if HAVE_LASZIP
termflight_helper_SOURCES += src/helper/laszip.cc src/helper/laszip.h
termflight_helper_LDADD += $(LASZIP_LIBS) -lstdc++
endif

if HAVE_STB
termflight_helper_SOURCES += src/helper/bmp.c src/helper/bmp.h src/helper/stb.c
endif

if HAVE_TIFF
termflight_helper_SOURCES += src/helper/geotiff.c src/helper/tiff.c src/helper/tiff.h
endif
