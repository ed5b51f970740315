#include "app/cli/picture_options.h"

#include "camera/camera_traits.h"

const char *const OVERLAY_NAMES[OVERLAY_COUNT] = {"instruments", "legend", "dimensions", "flaws",
                                                  "edges"};

static const OverlayChoice VIEWER_OVERLAYS = {.flags = OVERLAY_INSTRUMENTS | OVERLAY_LEGEND,
                                              .is_chosen = true};

RenderSettings picture_options_settings(const PictureOptions *picture, const World *world)
{
    RenderSettings settings = world->settings;
    settings.section = axis_section_plane(picture->section, world);
    settings.shading = picture->shading;
    settings.with_edges = picture->overlays.flags & OVERLAY_EDGES;
    settings.projection = picture->projection;
    settings.point_scale = (float)picture->point_size;
    if (picture->has_background) {
        settings.background = picture->background;
        settings.effects &= ~(unsigned)EFFECT_SKY; /* which would hide it */
        if (world->is_model)
            settings.effects &= ~(unsigned)EFFECT_GRID;
    }
    if (picture->has_effects)
        settings.effects = picture->effects;
    return settings;
}

Framing picture_options_framing(const PictureOptions *picture)
{
    return (Framing){picture->projection == PROJECTION_ORTHO,
                     picture->overlays.flags & OVERLAY_DIMENSIONS};
}

unsigned picture_options_overlays(const PictureOptions *picture, CameraType camera, bool is_viewer)
{
    OverlayChoice choice =
        is_viewer && !picture->overlays.is_chosen ? VIEWER_OVERLAYS : picture->overlays;
    if (!camera_traits(camera).orbits)
        return choice.flags;
    return (choice.flags & ~(unsigned)OVERLAY_INSTRUMENTS) |
           (choice.has_orbit_instruments ? OVERLAY_INSTRUMENTS : 0);
}

bool picture_options_toggle_overlay(PictureOptions *picture, CameraType camera, unsigned overlay)
{
    OverlayChoice *choice = &picture->overlays;
    if (!choice->is_chosen)
        *choice = VIEWER_OVERLAYS;
    if (overlay == OVERLAY_INSTRUMENTS && camera_traits(camera).orbits)
        choice->has_orbit_instruments = !choice->has_orbit_instruments;
    else
        choice->flags ^= overlay;
    return picture_options_overlays(picture, camera, true) & overlay;
}

bool picture_options_names_protocol(const PictureOptions *picture)
{
    return picture->graphics == GRAPHICS_KITTY || picture->graphics == GRAPHICS_SIXEL;
}
