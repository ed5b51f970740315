/* The one path from camera to pixels and cells, for interactive and headless runs alike. */
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "base/frame.h"
#include "base/simd.h"
#include "camera/camera_state.h"
#include "cell/grid.h"
#include "cell/style.h"
#include "render/annotation_draw.h"
#include "render/panes.h"
#include "scene/world.h"

enum {
    RENDER_MAX_COLUMNS = 2000,
    RENDER_MAX_ROWS = 1000,
    RENDER_MAX_SAMPLES = 16384, /* along a side of an image: pixels times antialiasing */
    RENDER_MAX_ANTIALIAS = 8,
};

/* For RenderSettings.lod_tolerance. Cells hide more than images do, as they average their samples.
 */
#define LOD_IMAGE_TOLERANCE 1.1F
#define LOD_CELL_TOLERANCE 1.5F

typedef struct Renderer Renderer;

/* What to draw, and from where. */
typedef struct {
    const DrawList *list;
    const CameraState *state;
    RenderSettings settings;
    const Annotations *annotations; /* or NULL; its labels are left to the HUD */
    const char *caption;            /* or NULL */
    bool is_moving;                 /* another frame will soon follow */
    bool never_waits; /* textures that are still being decoded are drawn from coarser levels, so the
                         picture depends on timing */
    const Progress *progress; /* or NULL; another thread may cancel the drawing through it */

    /* With more than one, these are drawn side by side in place of `list`. They share a space. */
    const World *const *panes;
    int pane_count;
} RenderView;

/* With the world's own settings. */
static inline RenderView render_view_of(const World *world, const CameraState *state)
{
    return (RenderView){.list = world_shown(world), .state = state, .settings = world->settings};
}

/* Distances from the eye, along the view direction. */
typedef struct {
    double near, far; /* of what is drawn; an orthographic view also shows what is behind the eye */
    double focus;     /* see camera_state_focus(); 0 for a perspective */
} ViewVolume;

ViewVolume render_view_volume(RenderView view);

/* For a picture `aspect` times as wide as it is high. */
Mat4 render_view_projection(RenderView view, double aspect);
AnnotationView render_view_annotations(RenderView view, double aspect);

typedef struct {
    int width, height;
    int antialias; /* samples along each side of a pixel */
} ImageSize;

typedef struct {
    int columns, rows;
    double cell_aspect; /* a cell's width over its height: 0.5 unless the terminal says */
} TextSize;

/* Seconds spent in each stage since the renderer was made. */
typedef struct {
    double draw, fit;
} RenderTimes;

/* `threads` is as for pool_create(); `simd` must be available. */
Renderer *renderer_create(int threads, Simd simd, Error *error);
void renderer_destroy(Renderer *renderer);

/* The results belong to the renderer. The caller may draw on them, until the next call. Sizes are
 * at least 1 and within the limits above. */
Frame *renderer_draw_image(Renderer *renderer, RenderView view, ImageSize size, Error *error);
Grid *renderer_draw_cells(Renderer *renderer, RenderView view, TextSize size, CellStyle style,
                          Error *error);

/* Cells as a terminal with that background shows them: see painter_paint(). */
Frame *renderer_paint_cells(Renderer *renderer, const Grid *grid, Pixel background, Error *error);

/* Whether the last frame gave up detail to meet the budget of work. */
bool renderer_was_over_budget(const Renderer *renderer);

RenderTimes renderer_times(const Renderer *renderer);

#endif
