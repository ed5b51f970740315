#include "app/overlays/compositor.h"

#include "app/overlays/dimensions.h"
#include "app/overlays/flaw_marks.h"
#include "app/overlays/legend.h"
#include "math/scalar.h"
#include "render/annotation_labels.h"
#include "render/subtitle.h"
#include "render/text_layer.h"
#include "scene/fields/coloring.h"
#include "scene/measure/mesh_stats.h"

#include <stdlib.h>
#include <string.h>

enum { INSTRUMENT_ROWS = 3 }; /* that the compass and the readouts may take, at the top */

void compositor_free(Compositor *compositor)
{
    map_free(&compositor->map);
    free(compositor->palette);
    for (int i = 0; i < PANES_MAX; i++)
        flaws_free(&compositor->flaws[i]);
    grid_free(&compositor->pane_layer);
    annotations_free(&compositor->annotations);
    grid_free(&compositor->text_layer);
    *compositor = (Compositor){0};
}

static void annotate_pane(Annotations *annotations, const OverlaySubject *subject,
                          const CameraState *state)
{
    if (subject->shown & OVERLAY_DIMENSIONS)
        (subject->is_image ? dimensions_annotate_image : dimensions_annotate_cells)(
            annotations, subject->document, state, subject->picture->projection);
    if (subject->shown & OVERLAY_FLAWS)
        flaw_marks_annotate(annotations, subject->flaws);
}

void compositor_annotate(Annotations *annotations, const OverlaySubject *subject,
                         const CameraState *state)
{
    OverlaySubject own = *subject;
    for (int i = 0; i < document_pane_count(subject->document); i++) {
        own.document = document_pane(subject->document, i);
        own.flaws = subject->shown & OVERLAY_FLAWS ? &subject->flaws[i] : NULL;
        annotations->panes = 1U << i;
        annotate_pane(annotations, &own, state);
    }
    annotations->panes = 0;
}

static void draw_titles(HudCanvas canvas, const Document *document)
{
    Grid *picture = canvas.picture;
    int count = document ? document_pane_count(document) : 0;
    for (int i = 0; count > 1 && i < count; i++)
        subtitle_draw_title(picture, canvas.style,
                            panes_box(count, i, picture->columns, picture->rows),
                            document_pane(document, i)->title);
}

bool compositor_draw_text(Compositor *compositor, HudCanvas canvas, const OverlaySubject *subject,
                          RenderView view, Error *error)
{
    if (!compositor->palette && !(compositor->palette = calloc(1, sizeof(Palette))))
        return error_out_of_memory(error);
    canvas.palette = compositor->palette;
    draw_titles(canvas, subject->document);
    const ColorScale *scale = subject->document ? coloring_scale(&subject->document->world) : NULL;
    if (subject->shown & OVERLAY_LEGEND && scale)
        legend_draw(canvas, scale, subject->shown & OVERLAY_INSTRUMENTS ? INSTRUMENT_ROWS : 1);
    return !(subject->shown & OVERLAY_INSTRUMENTS) ||
           instruments_draw(&compositor->map, canvas, view.list, view.state, &subject->readings,
                            error);
}

static bool find_flaws(Compositor *compositor, RenderView view, Error *error)
{
    const DrawList *list = view.list;
    if (compositor->has_flaws && compositor->revision == list->revision &&
        compositor->seconds == list->seconds)
        return true;
    compositor->revision = list->revision;
    compositor->seconds = list->seconds;
    compositor->has_flaws = true;
    for (int i = 0; compositor->has_flaws && i < int_max(view.pane_count, 1); i++) {
        flaws_free(&compositor->flaws[i]);
        compositor->has_flaws = mesh_stats_find_flaws(i == 0 ? list : world_shown(view.panes[i]),
                                                      &compositor->flaws[i], NULL, error);
    }
    return compositor->has_flaws;
}

static bool annotate_view(Compositor *compositor, OverlaySubject subject, bool is_image,
                          RenderView *view, Error *error)
{
    if (subject.shown & OVERLAY_FLAWS && !find_flaws(compositor, *view, error))
        return false;
    subject.flaws = compositor->flaws;
    subject.is_image = is_image;
    annotations_clear(&compositor->annotations);
    compositor_annotate(&compositor->annotations, &subject, view->state);
    view->annotations = &compositor->annotations;
    return !compositor->annotations.failed || error_out_of_memory(error);
}

/* Each is drawn on a layer of its pane's size, below any title. */
static bool draw_flaw_keys(Compositor *compositor, HudCanvas canvas, int count, int top,
                           Error *error)
{
    Grid *picture = canvas.picture, *layer = canvas.picture = &compositor->pane_layer;
    for (int i = 0; i < count; i++) {
        PaneBox box = panes_box(count, i, picture->columns, picture->rows);
        size_t bytes = (size_t)box.width * sizeof(Cell);
        if (box.width == 0)
            break;
        if (!grid_resize(layer, box.width, box.height, error))
            return false;
        for (int row = 0; row < box.height; row++)
            memcpy(grid_row(layer, row), grid_row(picture, box.top + row) + box.left, bytes);
        flaw_marks_draw_key(canvas, &compositor->flaws[i], int_max(top, count > 1));
        grid_paste(picture, box.left, box.top, layer);
    }
    return true;
}

static bool draw_labels_and_text(Compositor *compositor, HudCanvas canvas,
                                 const OverlaySubject *subject, RenderView view, double aspect,
                                 Error *error)
{
    AnnotationView annotation_view = render_view_annotations(view, aspect);
    annotation_labels_draw(&annotation_view, canvas.picture, canvas.style);
    if (subject->shown & OVERLAY_FLAWS &&
        !draw_flaw_keys(compositor, canvas, int_max(view.pane_count, 1),
                        subject->shown & OVERLAY_INSTRUMENTS ? 2 : 0, error))
        return false;
    return compositor_draw_text(compositor, canvas, subject, view, error);
}

Frame *compositor_draw_image(Compositor *compositor, Renderer *renderer,
                             const OverlaySubject *subject, RenderView view, ImageSize size,
                             Error *error)
{
    Grid *layer = &compositor->text_layer;
    if (!annotate_view(compositor, *subject, true, &view, error))
        return NULL;
    Frame *frame = renderer_draw_image(renderer, view, size, error);
    if (!frame || !text_layer_begin(layer, frame, error))
        return NULL;
    HudCanvas canvas = {.picture = layer,
                        .style = {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE},
                        .cell_aspect = 0.5};
    if (layer->rows > 0 && !draw_labels_and_text(compositor, canvas, subject, view,
                                                 (double)size.width / size.height, error))
        return NULL;
    text_layer_paint(layer, frame);
    return frame;
}

Grid *compositor_draw_cells(Compositor *compositor, Renderer *renderer,
                            const OverlaySubject *subject, RenderView view, TextSize size,
                            CellStyle style, Error *error)
{
    if (!annotate_view(compositor, *subject, false, &view, error))
        return NULL;
    Grid *grid = renderer_draw_cells(renderer, view, size, style, error);
    HudCanvas canvas = {.picture = grid, .style = style, .cell_aspect = size.cell_aspect};
    return grid && draw_labels_and_text(compositor, canvas, subject, view,
                                        size.cell_aspect * size.columns / size.rows, error)
               ? grid
               : NULL;
}
