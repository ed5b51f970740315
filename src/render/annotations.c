#include "render/annotations.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void annotations_free(Annotations *annotations)
{
    free(annotations->items);
    *annotations = (Annotations){0};
}

void annotations_clear(Annotations *annotations)
{
    annotations->count = 0;
    annotations->panes = 0;
    annotations->failed = false;
}

static bool is_same(const Annotation *a, const Annotation *b)
{
    return a->kind == b->kind && a->line_style == b->line_style &&
           vec3_distance(a->from, b->from) == 0 && vec3_distance(a->to, b->to) == 0 &&
           vec3_distance(a->outward, b->outward) == 0 && a->corners == b->corners &&
           a->count == b->count && strcmp(a->text, b->text) == 0;
}

static void add(Annotations *annotations, const Annotation *item)
{
    if (!ARRAY_RESERVE(annotations->items, annotations->capacity, annotations->count + 1)) {
        annotations->failed = true;
        return;
    }
    Annotation *slot = &annotations->items[annotations->count];
    annotations->is_altered |= annotations->count < annotations->drawn_count &&
                               (!is_same(slot, item) || slot->panes != annotations->panes);
    *slot = *item;
    slot->panes = annotations->panes;
    annotations->count++;
}

void annotations_line(Annotations *annotations, Vec3 from, Vec3 to, AnnotationStyle line_style)
{
    add(annotations,
        &(Annotation){.kind = ANNOTATION_LINE, .line_style = line_style, .from = from, .to = to});
}

void annotations_dot(Annotations *annotations, Vec3 at, AnnotationStyle line_style)
{
    add(annotations, &(Annotation){.kind = ANNOTATION_DOT, .line_style = line_style, .from = at});
}

void annotations_label(Annotations *annotations, Vec3 at, AnnotationStyle line_style,
                       const char *format, ...)
{
    Annotation item = {.kind = ANNOTATION_LABEL, .line_style = line_style, .from = at};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item.text, sizeof item.text, format, arguments);
    va_end(arguments);
    add(annotations, &item);
}

void annotations_edges(Annotations *annotations, const float *ends, size_t line_count,
                       AnnotationStyle line_style, char letter)
{
    add(annotations, &(Annotation){.kind = ANNOTATION_EDGES,
                                   .line_style = line_style,
                                   .corners = ends,
                                   .count = line_count,
                                   .text = {letter}});
}

void annotations_faces(Annotations *annotations, const float *corners, size_t count,
                       AnnotationStyle line_style, char letter)
{
    add(annotations, &(Annotation){.kind = ANNOTATION_FACES,
                                   .line_style = line_style,
                                   .corners = corners,
                                   .count = count,
                                   .text = {letter}});
}

void annotations_guide(Annotations *annotations, Vec3 from, Vec3 to)
{
    add(annotations, &(Annotation){.kind = ANNOTATION_GUIDE, .from = from, .to = to});
}

void annotations_dimension(Annotations *annotations, Vec3 from, Vec3 to, Vec3 outward,
                           const char *text)
{
    Annotation item = {.kind = ANNOTATION_DIMENSION, .from = from, .to = to, .outward = outward};
    snprintf(item.text, sizeof item.text, "%s", text);
    add(annotations, &item);
}

bool annotations_has_changed(const Annotations *annotations)
{
    return annotations->is_altered || annotations->count != annotations->drawn_count;
}

void annotations_note_drawn(Annotations *annotations)
{
    annotations->drawn_count = annotations->count;
    annotations->is_altered = false;
}
