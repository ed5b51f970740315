/* How the command line asks the picture to look. */
#ifndef APP_CLI_PICTURE_OPTIONS_H
#define APP_CLI_PICTURE_OPTIONS_H

#include "app/cli/axis_section.h"
#include "camera/camera.h"
#include "camera/camera_state.h"
#include "cell/style.h"
#include "term/graphics.h"

/* Level of detail. Only the viewer uses LOD_AUTO without being asked, and only in motion. */
typedef enum { LOD_AUTO, LOD_OFF } Lod;

enum {
    OVERLAY_INSTRUMENTS = 1,
    OVERLAY_LEGEND = 2,
    OVERLAY_DIMENSIONS = 4,
    OVERLAY_FLAWS = 8,
    OVERLAY_EDGES = 16,
    OVERLAY_COUNT = 5
};

/* As users type them. The flag 1 << i is named by entry i. */
extern const char *const OVERLAY_NAMES[OVERLAY_COUNT];

typedef struct {
    unsigned flags;
    /* Stands for OVERLAY_INSTRUMENTS under an orbit camera, which has its scene ahead and seldom
     * needs them. The option sets both, and the key only the one in use. */
    bool has_orbit_instruments;
    bool is_chosen;
} OverlayChoice;

typedef struct {
    Glyphs glyphs;
    Colors colors;
    Graphics graphics;
    Lod lod;
    ShadingMode shading;
    Projection projection;
    double point_size; /* 0 if not given */
    unsigned effects;
    Pixel background;
    bool glyphs_auto, colors_auto; /* "auto", which is the default */
    bool has_effects, has_background, has_lod;
    AxisSection section;
    OverlayChoice overlays;
} PictureOptions;

/* The world's default render settings, with the user's options applied. */
RenderSettings picture_options_settings(const PictureOptions *picture, const World *world);

Framing picture_options_framing(const PictureOptions *picture);

/* The OVERLAY_ flags in force. Unless some are chosen, only the viewer has any. */
unsigned picture_options_overlays(const PictureOptions *picture, CameraType camera, bool is_viewer);

/* What the viewer's key for that overlay does. Returns whether it is now on. */
bool picture_options_toggle_overlay(PictureOptions *picture, CameraType camera, unsigned overlay);

/* Whether --graphics names a protocol. Headless, auto has no terminal to ask, and means none. */
bool picture_options_names_protocol(const PictureOptions *picture);

#endif
