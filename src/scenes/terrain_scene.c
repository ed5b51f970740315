#include "scenes/terrain_scene.h"

#include "scene/sky.h"

/* In metres. */
static const double EYE_HEIGHT = 1.7, HAZE_DISTANCE = 22000, RIPPLE_LENGTH = 2.5, GRAIN = 1.1;

void terrain_scene_set_up(World *world, Terrain terrain)
{
    Environment *environment = &world->environment;
    double scale = terrain.scale;
    double clearness = terrain_view_distance(&terrain) / TERRAIN_VIEW_DISTANCE;
    environment->terrain = terrain;
    environment->water = (Water){terrain.water_level * scale, RIPPLE_LENGTH * scale};
    environment->ground_grain = GRAIN * scale;
    environment->near = 0.2 * scale;
    environment->far = 20 * terrain_view_distance(&terrain) * scale;
    sky_apply(environment, (SkySettings){.kind = SKY_CLOUDY,
                                         .to_sun = sky_sun_direction(245, 30),
                                         .ground = {0.4F, 0.45F, 0.3F},
                                         .haze_distance = HAZE_DISTANCE * clearness * scale});
    world->settings.effects = EFFECT_SKY | EFFECT_SHADOWS;
    world->eye_height = EYE_HEIGHT * scale;
}
