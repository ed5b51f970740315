#include "render/annotation_labels.h"

#include "cell/cluster.h"
#include "math/scalar.h"
#include "render/hud_canvas.h"
#include "render/panes.h"

enum { MAX_PLACED_LABELS = 32 };

typedef struct {
    int column, row, width;
} LabelBox;

static bool overlaps(LabelBox box, const LabelBox *others, int count)
{
    for (const LabelBox *other = others; other < others + count; other++)
        if (other->row == box.row && other->column < box.column + box.width &&
            box.column < other->column + other->width)
            return true;
    return false;
}

static bool has_dot_at(const Annotations *annotations, Vec3 point)
{
    for (size_t i = 0; i < annotations->count; i++)
        if (annotations->items[i].kind == ANNOTATION_DOT &&
            vec3_distance(annotations->items[i].from, point) == 0)
            return true;
    return false;
}

/* Tries rows ever farther above and below `row`. False if none has room. */
static bool find_row(LabelBox *box, int row, int rows, bool avoids_row, const LabelBox *others,
                     int count)
{
    for (int attempt = avoids_row; attempt <= 2 * (count + 1); attempt++) {
        box->row = row + (attempt % 2 ? -(attempt + 1) / 2 : attempt / 2);
        if (box->row >= 0 && box->row < rows && !overlaps(*box, others, count))
            return true;
    }
    return false;
}

static void write_label(HudCanvas canvas, LabelBox box, const Annotation *label)
{
    Cell blank = hud_canvas_cell(canvas, L' ', HUD_BRIGHT, HUD_BACKGROUND);
    blank.foreground = annotation_label_color(label->line_style, canvas.style.colors);
    Cell *cells = grid_row(canvas.picture, box.row) + box.column;
    for (int i = 0; i < box.width; i++)
        cells[i] = blank;
    cluster_write(cells + 1, box.width - 2, label->text, blank, canvas.style.only_ascii);
}

static void draw_labels_in(const AnnotationView *view, HudCanvas canvas, int pane, PaneBox area)
{
    const Annotations *annotations = view->annotations;
    LabelBox boxes[MAX_PLACED_LABELS];
    int count = 0;
    for (size_t i = 0; annotations && i < annotations->count && count < MAX_PLACED_LABELS; i++) {
        const Annotation *label = &annotations->items[i];
        LabelBox box = {.width = cluster_measure(label->text) + 2};
        Point2 ends[2];
        if (label->kind != ANNOTATION_LABEL || !annotation_is_in_pane(label, pane) ||
            box.width > area.width ||
            !annotation_project(view, area.width, area.height, label->from, label->from, ends))
            continue;
        box.column = int_clamp((int)ends[0].x - box.width / 2, 0, area.width - box.width);
        if (!find_row(&box, (int)ends[0].y, area.height, has_dot_at(annotations, label->from),
                      boxes, count))
            continue;
        boxes[count++] = box;
        box.column += area.left;
        box.row += area.top;
        write_label(canvas, box, label);
    }
}

void annotation_labels_draw(const AnnotationView *view, Grid *picture, CellStyle style)
{
    int count = int_max(view->pane_count, 1);
    for (int i = 0; i < count; i++)
        draw_labels_in(view, (HudCanvas){.picture = picture, .style = style}, i,
                       panes_box(count, i, picture->columns, picture->rows));
}
