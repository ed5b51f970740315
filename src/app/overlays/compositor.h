/* Draws what --overlays names, for the viewer, exports and screenshots alike.
 *
 * An overlay has two means. Annotations lie at points of the world, and the renderer draws them.
 * Text and swatches are cells on a HudCanvas, which over an image is a text layer. Only the edges
 * need neither, as they are one of the RenderSettings. */
#ifndef APP_OVERLAYS_COMPOSITOR_H
#define APP_OVERLAYS_COMPOSITOR_H

#include "app/document/document.h"
#include "app/overlays/instruments.h"
#include "geometry/flaws.h"
#include "render/renderer.h"

/* What the overlays describe. */
typedef struct {
    unsigned shown; /* OVERLAY_ flags, from picture_options_overlays() */
    const Document *document;
    const PictureOptions *picture;
    Readings readings;

    /* Only compositor_annotate() needs to be given these. */
    const Flaws *flaws; /* of each pane, if they are shown */
    bool is_image;
} OverlaySubject;

/* What is kept from frame to frame. A zeroed Compositor is ready for use. */
typedef struct {
    Map map;
    Palette *palette;
    Annotations annotations;
    Grid text_layer, pane_layer;
    Flaws flaws[PANES_MAX]; /* as of that revision of the first list, and its pose at that time */
    bool has_flaws;
    uint64_t revision;
    double seconds;
} Compositor;

void compositor_free(Compositor *compositor);

/* Adds the overlays' annotations. */
void compositor_annotate(Annotations *annotations, const OverlaySubject *subject,
                         const CameraState *state);

/* Every overlay's text and swatches come from here. It replaces whole cells, and reads none. */
bool compositor_draw_text(Compositor *compositor, HudCanvas canvas, const OverlaySubject *subject,
                          RenderView view, Error *error);

/* As renderer_draw_image() and renderer_draw_cells(), with both of the above. They wait for the
 * flaws to be found, and add a key to them. */
Frame *compositor_draw_image(Compositor *compositor, Renderer *renderer,
                             const OverlaySubject *subject, RenderView view, ImageSize size,
                             Error *error);
Grid *compositor_draw_cells(Compositor *compositor, Renderer *renderer,
                            const OverlaySubject *subject, RenderView view, TextSize size,
                            CellStyle style, Error *error);

#endif
