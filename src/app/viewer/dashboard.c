#include "app/viewer/dashboard.h"

#include "camera/camera_traits.h"

/* Enough that one step changes the position shown, however small the model. */
static int extra_decimals(const World *world)
{
    return world->is_model ? (int)fmax(0, ceil(-log10(bounds_radius(world->bounds) / 2))) : 0;
}

static MapPosition map_position(const World *world, Vec3 point)
{
    const HeightGrid *grid = world->environment.terrain.grid.heights;
    return grid && grid->place.is_known ? model_space_map_position(&world->space, point)
                                        : (MapPosition){""};
}

Status dashboard_status(Dashboard *dashboard, const Controls *controls, const Document *document)
{
    const World *world = &document->world;
    Camera *camera = &dashboard->camera;
    *camera = controls->controller->state.camera;
    camera->position = model_space_point_from_world(&world->space, camera->position);
    size_t clip = world_chosen_clip(world);
    if (clip != WORLD_NO_CLIP)
        dashboard->clip_label = clips_label(world, clip);
    const RateControl *rate_control = controls->rate_control;
    const ManualControl *manual = &controls->controller->manual;
    bool flies = camera_traits(camera->type).flies;
    return (Status){.camera = camera,
                    .clip = clip == WORLD_NO_CLIP ? NULL : dashboard->clip_label.text,
                    .clip_seconds = world_shown(world)->seconds,
                    .is_paused = controls->tools->playback.is_paused,
                    .extra_decimals = extra_decimals(world),
                    .degree_decimals = model_space_extra_decimals(&world->space),
                    .map_position =
                        map_position(world, controls->controller->state.camera.position),
                    .frame_rate = rate_control->meter.frame_rate,
                    .byte_rate = rate_control->meter.byte_rate,
                    .round_trip = rate_control->pacer.link.round_trip,
                    .link_is_limit = rate_control_is_limited(rate_control),
                    .invert_pitch = manual->invert_pitch,
                    .is_cruising = manual->keys.is_cruising && !flies,
                    .is_held = manual->holds_plane && flies,
                    .speed_factor = flies ? 0 : manual_speed_factor(manual)};
}

void dashboard_read_instruments(Dashboard *dashboard, const Controls *controls,
                                const Document *document, double now, bool is_still)
{
    const Camera *camera = &controls->controller->state.camera;
    Display *display = controls->display;
    display->document = document;
    display->readings = (Readings){.unit = readings_unit(document)};
    bool shows_height = camera_traits(camera->type).shows_horizon &&
                        display_overlays(display, camera->type) & OVERLAY_INSTRUMENTS;
    gauges_read(
        &dashboard->gauges,
        (GaugeSample){camera->position, now, is_still, shows_height ? document->collision : NULL},
        &display->readings);
}
