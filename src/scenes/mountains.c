#include "scenes/mountains.h"

#include "scene/sky.h"
#include "scenes/terrain_scene.h"
#include "scenes/viewpoint.h"
#include "terrain/ground.h"

/* In metres. */
static const double SUBJECT_REACH = 2500;

void mountains_build(World *world, uint32_t seed, double scale)
{
    Terrain terrain = {.kind = TERRAIN_MOUNTAINS,
                       .id = (uint64_t)seed + 1,
                       .seed = seed,
                       .scale = scale,
                       .tree_line = 720,
                       .snow_line = 1300,
                       .highest = 3200};
    terrain_scene_set_up(world, terrain);
    Scenery scenery = viewpoint_search(&terrain);
    SkySettings sky = world->environment.sky_settings;
    sky.to_sun = scenery.to_sun;
    sky_apply(&world->environment, sky);
    world->home =
        vec3_advance(vec3_scale(scenery.on_shore.position, scale), WORLD_UP, world->eye_height);
    world->home_look = scenery.on_shore.look;
    world->aerial_home = (Vantage){vec3_scale(scenery.in_air.position, scale), scenery.in_air.look};

    /* The subject is the valley in that view. */
    Vec3 middle = vec3_horizontal(
        vec3_advance(scenery.in_air.position, scenery.in_air.look, SUBJECT_REACH / 2));
    world->bounds = bounds_around(vec3_scale(middle, scale), SUBJECT_REACH * scale);
    world->bounds.min.y = 0;
    world->bounds.max.y = terrain.tree_line * scale;
}
