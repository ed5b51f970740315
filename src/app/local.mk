libtermflight_a_SOURCES += \
	src/app/report.c src/app/report.h

bin_PROGRAMS = termflight
termflight_SOURCES = src/app/main.c
termflight_LDADD = libtermflight.a $(NCURSES_LIBS) $(FORMAT_LIBS)

include src/app/cli/local.mk
include src/app/display/local.mk
include src/app/document/local.mk
include src/app/export/local.mk
include src/app/hud/local.mk
include src/app/overlays/local.mk
include src/app/playlist/local.mk
include src/app/prompt/local.mk
include src/app/tools/local.mk
include src/app/viewer/local.mk
