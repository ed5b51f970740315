/* What the colours of an asset mean, when they stand for data. The rasterizer and the legend read
 * it, and coloring.h makes it. */
#ifndef SCENE_COLOR_SCALE_H
#define SCENE_COLOR_SCALE_H

#include "scene/fields/colormap.h"
#include "scene/fields/field.h"
#include "scene/material.h"

enum { SCALE_STEPS = 256, SCALE_MISSING = SCALE_STEPS, SCALE_NAME_SIZE = 64 };

/* With a field of vertices, a triangle's uvs say where on the scale each vertex is. For numbers,
 * u is the place in steps and v is 1, or both are 0 if it is missing. For classes, u is the index
 * of the colour. Points and faces have their colours already. */
typedef enum {
    SCALE_NUMBERS,
    SCALE_CLASSES,
    SCALE_HEIGHT, /* the rasterizer finds it from each sample's place in the world */
    SCALE_GROUPS, /* each node has one colour */
} ScaleKind;

typedef struct {
    double value;               /* unless it is a group */
    char name[SCALE_NAME_SIZE]; /* may be empty, or users' text */
} ScaleClass;

typedef struct ColorScale {
    ScaleKind kind;
    char title[FIELD_NAME_SIZE];   /* may be users' text */
    Pixel colors[SCALE_STEPS + 4]; /* of each step or class, SCALE_MISSING, and padding */
    bool has_missing;

    /* For numbers and height. */
    double low, high;
    bool has_lower, has_higher;        /* some values lie beyond, and have the colour of that end */
    double steps_per_y, steps_at_zero; /* from the world's y */

    /* For classes and groups. Only the first SCALE_STEPS groups are listed. */
    size_t class_count;
    ScaleClass classes[SCALE_STEPS];

    /* For groups. Nodes may share a submesh, so these take the place of its material. */
    Material materials[COLORMAP_CLASS_COLORS];
    uint8_t node_materials[]; /* for each node, an index into those */
} ColorScale;

static inline bool color_scale_is_continuous(const ColorScale *scale)
{
    return scale->kind == SCALE_NUMBERS || scale->kind == SCALE_HEIGHT;
}

/* How many significant digits show that many of the span from `low` to `high`. */
int color_scale_digits(double low, double high, int span_digits);

typedef struct {
    char text[SCALE_NAME_SIZE + 32];
} ValueText;

/* A number, a class's number and name, or "missing". */
ValueText color_scale_value_text(const ColorScale *scale, double value);

#endif
