#include "app/overlays/flaw_marks.h"

#include "base/array.h"
#include "render/annotation_draw.h"

typedef struct {
    AnnotationStyle style;
    char letter;
    const char *name;
} Mark;

static const Mark OPEN = {STYLE_YELLOW, 'o', "open edge"},
                  NONMANIFOLD = {STYLE_MAGENTA, 'X', "non-manifold edge"},
                  FLIPPED = {STYLE_RED, 'F', "flipped face"};

static void annotate_edges(Annotations *annotations, const FlawList *list, Mark mark)
{
    annotations_edges(annotations, list->corners, list->count, mark.style, mark.letter);
}

void flaw_marks_annotate(Annotations *annotations, const Flaws *flaws)
{
    annotations_faces(annotations, flaws->flipped.corners, flaws->flipped.count, FLIPPED.style,
                      FLIPPED.letter);
    annotate_edges(annotations, &flaws->flipped_outline, FLIPPED);
    annotate_edges(annotations, &flaws->open, OPEN);
    annotate_edges(annotations, &flaws->nonmanifold, NONMANIFOLD);
}

void flaw_marks_draw_key(HudCanvas canvas, const Flaws *flaws, int first_row)
{
    enum { LEFT = 1 };
    const struct {
        Mark mark;
        size_t count;
    } kinds[] = {{OPEN, flaws->open.total},
                 {NONMANIFOLD, flaws->nonmanifold.total},
                 {FLIPPED, flaws->flipped.total}};
    Grid *picture = canvas.picture;
    bool has_swatches = canvas.style.colors != COLORS_NONE && !hud_canvas_is_ascii(canvas);
    int row = first_row;
    for (size_t i = 0;
         i < ARRAY_LENGTH(kinds) && row < picture->rows && LEFT + 1 < picture->columns; i++) {
        Mark mark = kinds[i].mark;
        if (kinds[i].count == 0)
            continue;
        hud_canvas_print(canvas, LEFT, row, HUD_BRIGHT, L" %lc %zu %s%s ",
                         has_swatches ? L'■' : (wchar_t)mark.letter, kinds[i].count, mark.name,
                         kinds[i].count == 1 ? "" : "s");
        grid_row(picture, row++)[LEFT + 1].foreground =
            annotation_label_color(mark.style, canvas.style.colors);
    }
    if (row == first_row && row < picture->rows && flaws->is_closed)
        hud_canvas_print(canvas, LEFT, row, HUD_BRIGHT, L" watertight ");
}
