libtermflight_a_SOURCES += \
	src/scene/appearance.c src/scene/appearance.h \
	src/scene/boxtree.c src/scene/boxtree.h \
	src/scene/builtin.c src/scene/builtin.h \
	src/scene/cluster.c src/scene/cluster.h \
	src/scene/colonnade.c src/scene/colonnade.h \
	src/scene/edges.c src/scene/edges.h \
	src/scene/flaws.c src/scene/flaws.h \
	src/scene/generate.c src/scene/generate.h \
	src/scene/hills.c src/scene/hills.h \
	src/scene/hull.c src/scene/hull.h \
	src/scene/mesh.c src/scene/mesh.h \
	src/scene/morton.c src/scene/morton.h \
	src/scene/normals.c src/scene/normals.h \
	src/scene/packer.c src/scene/packer.h \
	src/scene/pick.c src/scene/pick.h \
	src/scene/runs.c \
	src/scene/sand.c src/scene/sand.h \
	src/scene/scene.c src/scene/scene.h \
	src/scene/shells.c src/scene/shells.h \
	src/scene/simplify.c src/scene/simplify.h \
	src/scene/solid.c src/scene/solid.h \
	src/scene/spacing.c src/scene/spacing.h \
	src/scene/stage.c src/scene/stage.h \
	src/scene/survey.c src/scene/survey.h \
	src/scene/terrain.c src/scene/terrain.h \
	src/scene/texture.c src/scene/texture.h \
	src/scene/weld.c src/scene/weld.h
