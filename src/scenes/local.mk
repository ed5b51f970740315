libtermflight_a_SOURCES += \
	src/scenes/builtin.c src/scenes/builtin.h \
	src/scenes/colonnade.c src/scenes/colonnade.h \
	src/scenes/exposure.c src/scenes/exposure.h \
	src/scenes/hills.c src/scenes/hills.h \
	src/scenes/mountains.c src/scenes/mountains.h \
	src/scenes/real_terrain.c src/scenes/real_terrain.h \
	src/scenes/sand.c src/scenes/sand.h \
	src/scenes/studio.c src/scenes/studio.h \
	src/scenes/terrain_scene.c src/scenes/terrain_scene.h \
	src/scenes/viewpoint.c src/scenes/viewpoint.h \
	src/scenes/hills_ground.c src/scenes/hills_ground.h
