/* Lines, dots and labels at points of the world, which are drawn over the picture and
 * through the model. The list is rebuilt for each frame, and tracks whether it changed.
 */
#ifndef RENDER_ANNOTATIONS_H
#define RENDER_ANNOTATIONS_H

#include "base/error.h"
#include "math/vec3.h"

#include <stddef.h>

typedef enum {
    STYLE_WHITE,
    STYLE_SLATE,
    STYLE_YELLOW,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_BLUE,
    STYLE_MAGENTA,
    STYLE_COUNT
} AnnotationStyle;

typedef enum {
    ANNOTATION_LINE,
    ANNOTATION_EDGES,
    ANNOTATION_FACES,
    ANNOTATION_DOT,
    ANNOTATION_LABEL,
    ANNOTATION_GUIDE,
    ANNOTATION_DIMENSION,
} AnnotationKind;

enum { ANNOTATION_LABEL_SIZE = 48 };

typedef struct {
    AnnotationKind kind;
    AnnotationStyle line_style;
    Vec3 from, to; /* a dot or a label has no `to` */
    Vec3 outward;  /* for a dimension */
    const float *corners;
    size_t count;                     /* these two are for edges and faces */
    char text[ANNOTATION_LABEL_SIZE]; /* or their letter */
    unsigned panes;                   /* see Annotations */
} Annotation;

static inline bool annotation_is_in_pane(const Annotation *item, int pane)
{
    return item->panes == 0 || item->panes & 1U << pane;
}

/* A zeroed Annotations is empty. It allocates only to grow. Later items cover earlier ones. */
typedef struct {
    Annotation *items;
    size_t count, capacity;
    unsigned panes; /* a bit for each pane that shows the items added from now on; 0: all do */
    size_t drawn_count;
    bool is_altered; /* an item has been replaced by a different one since it was drawn */
    bool failed;     /* memory ran out, and items were dropped */
} Annotations;

void annotations_free(Annotations *annotations);
void annotations_clear(Annotations *annotations);

/* However short it looks, a line is drawn. */
void annotations_line(Annotations *annotations, Vec3 from, Vec3 to, AnnotationStyle line_style);
void annotations_dot(Annotations *annotations, Vec3 at, AnnotationStyle line_style);

/* Any text, centred on `at`, or just above a dot that is there. */
void annotations_label(Annotations *annotations, Vec3 at, AnnotationStyle line_style,
                       const char *format, ...) PRINTF_LIKE(4);

/* Any number of lines, of six floats each. They are borrowed, and must not change. In ASCII or
 * without colours they are made of `letter`, to stand out from the model's own strokes. */
void annotations_edges(Annotations *annotations, const float *ends, size_t line_count,
                       AnnotationStyle line_style, char letter);

/* The same for triangles, of nine floats each, which are hatched. */
void annotations_faces(Annotations *annotations, const float *corners, size_t count,
                       AnnotationStyle line_style, char letter);

/* Only images show these two: see dimension_lines.h. A guide is a faint line. A dimension stands
 * off from the line that it measures, to the side that the short step `outward` leads to. */
void annotations_guide(Annotations *annotations, Vec3 from, Vec3 to);
void annotations_dimension(Annotations *annotations, Vec3 from, Vec3 to, Vec3 outward,
                           const char *text);

/* Whether it differs from what it held at the last annotations_note_drawn(). */
bool annotations_has_changed(const Annotations *annotations);
void annotations_note_drawn(Annotations *annotations);

#endif
