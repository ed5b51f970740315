# The only program that links the C++ libraries. Without them it is still built, to say so.
pkglibexec_PROGRAMS = termflight-helper
termflight_helper_SOURCES = src/helper/jobs.h src/helper/main.c
termflight_helper_LDADD = libtermflight.a $(ASSIMP_LIBS) $(MESHOPT_LIBS) $(FORMAT_LIBS)
EXTRA_termflight_DEPENDENCIES = termflight-helper$(EXEEXT)
AM_CPPFLAGS += $(ASSIMP_CFLAGS) -DHELPER_FOLDER='"$(pkglibexecdir)"'

# A new --prefix or --libexecdir changes no header.
src/model/helper_process.$(OBJEXT): config.status

if HAVE_ASSIMP
termflight_helper_SOURCES += \
	src/helper/files.c src/helper/files.h \
	src/helper/import.c \
	src/helper/shapes.c src/helper/shapes.h
endif

if HAVE_MESHOPT
termflight_helper_SOURCES += src/helper/unpack.c
endif
