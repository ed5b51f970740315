libtermflight_a_SOURCES += \
	src/import/obj/groups.c src/import/obj/groups.h \
	src/import/obj/lists.c src/import/obj/lists.h \
	src/import/obj/mtl.c src/import/obj/mtl.h \
	src/import/obj/mtl_material.c src/import/obj/mtl_material.h \
	src/import/obj/obj.c src/import/obj/obj.h \
	src/import/obj/parse.c src/import/obj/parse.h \
	src/import/obj/piece.c src/import/obj/piece.h \
	src/import/obj/submeshes.c src/import/obj/submeshes.h
