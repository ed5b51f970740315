libtermflight_a_SOURCES +=
