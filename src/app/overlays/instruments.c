#include "app/overlays/instruments.h"

#include "app/overlays/attitude.h"
#include "app/overlays/compass.h"
#include "app/overlays/readouts.h"
#include "camera/camera_traits.h"

/* The next ring or else the scene, unless that is endless. */
static Destination choose_destination(Race race, const DrawList *list)
{
    if (race.is_on && race.next < race.count)
        return (Destination){"ring", race.next_ring, 0, HUD_COURSE};
    if (bounds_is_empty(list->bounds) || list->environment.terrain.kind == TERRAIN_MOUNTAINS)
        return (Destination){0};
    return (Destination){"scene", bounds_center(list->bounds), 2 * bounds_radius(list->bounds),
                         HUD_ACCENT};
}

bool instruments_draw(Map *map, HudCanvas canvas, const DrawList *list, const CameraState *state,
                      const Readings *readings, Error *error)
{
    const Camera *camera = &state->camera;
    const PlaneState *plane = camera_traits(camera->type).flies ? &state->plane : NULL;
    Race race = plane ? plane->race : (Race){0};
    bool is_airborne = camera_traits(camera->type).shows_horizon;
    if (is_airborne) {
        readouts_draw(canvas, readings, plane);
        attitude_draw(canvas, camera);
    }
    compass_draw(canvas, camera, choose_destination(race, list), readings->unit);
    bool has_map = is_airborne || list->environment.terrain.kind != TERRAIN_NONE;
    return !has_map || map_draw(map, canvas, list, camera, race, readings->unit, error);
}
