libtermflight_a_SOURCES += \
	src/import/common/cloud.c src/import/common/cloud.h \
	src/import/common/colors.c src/import/common/colors.h \
	src/import/common/fields.c src/import/common/fields.h \
	src/import/common/lines.c src/import/common/lines.h \
	src/import/common/origin.c src/import/common/origin.h \
	src/import/common/seams.c src/import/common/seams.h
