check_PROGRAMS += \
	tests/collision/character_controller_test \
	tests/collision/collision_world_test \
	tests/collision/spawn_test \
	tests/collision/terrain_collision_test

tests_collision_collision_world_test_LDFLAGS = $(WRAP_ALLOCATIONS)
tests_collision_collision_world_test_SOURCES = \
	tests/collision/collision_world_test.c bench/inputs/meshes.c bench/inputs/meshes.h
