libtermflight_a_SOURCES += \
	src/app/attitude.c src/app/attitude.h \
	src/app/bench.c src/app/bench.h \
	src/app/caption.c src/app/caption.h \
	src/app/compass.c src/app/compass.h \
	src/app/conflicts.c src/app/conflicts.h \
	src/app/controls.c src/app/controls.h \
	src/app/cycle.c src/app/cycle.h \
	src/app/display.c src/app/display.h \
	src/app/exhibit.c src/app/exhibit.h \
	src/app/gallery.c src/app/gallery.h \
	src/app/grain.c src/app/grain.h \
	src/app/headless.c src/app/headless.h \
	src/app/help.c src/app/help.h \
	src/app/info.c src/app/info.h \
	src/app/json.c src/app/json.h \
	src/app/keys.c src/app/keys.h \
	src/app/ladder.c src/app/ladder.h \
	src/app/loader.c src/app/loader.h \
	src/app/movie.c src/app/movie.h \
	src/app/options.c src/app/options.h \
	src/app/overlay.c src/app/overlay.h \
	src/app/panel.c src/app/panel.h \
	src/app/pixels.c src/app/pixels.h \
	src/app/report.c src/app/report.h \
	src/app/status.c src/app/status.h \
	src/app/still.c src/app/still.h \
	src/app/studio.c src/app/studio.h \
	src/app/subtitle.c src/app/subtitle.h \
	src/app/take.c src/app/take.h \
	src/app/targets.c src/app/targets.h \
	src/app/traffic.c src/app/traffic.h \
	src/app/viewer.c src/app/viewer.h \
	src/app/watch.c src/app/watch.h

bin_PROGRAMS = termflight
termflight_SOURCES = src/app/main.c
termflight_LDADD = libtermflight.a $(NCURSES_LIBS) $(FORMAT_LIBS)
