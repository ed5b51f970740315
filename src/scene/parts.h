/* An asset's parts: its named nodes that have something to draw, in them or below them. Siblings
 * that share a name are one part. */
#ifndef SCENE_PARTS_H
#define SCENE_PARTS_H

#include "scene/asset.h"

enum { PART_NONE = -1 };

typedef struct {
    const char *name;  /* in the asset; the file's text, as from asset_node_name() */
    int32_t parent;    /* or PART_NONE */
    int32_t end;       /* its descendants are the parts after it, up to this one */
    int depth;         /* 0 without a parent */
    bool has_geometry; /* of its own, besides its descendants' */
} NamedPart;

/* A zeroed Parts is empty. */
typedef struct {
    NamedPart *items; /* in preorder; siblings are in the file's order */
    int32_t count;
    const Node *nodes; /* the asset's */
    size_t node_count;
    int32_t *of_node; /* for each, the innermost part that it is in, or PART_NONE */
} Parts;

/* The result points into the asset's arrays. Call parts_free() either way. */
bool parts_find(Parts *parts, const Asset *asset, Error *error);
void parts_free(Parts *parts);

/* The innermost part that the node is in. PART_NONE also for NULL, or a node of another asset. */
static inline int32_t parts_of_node(const Parts *parts, const Node *node)
{
    size_t index = ((uintptr_t)node - (uintptr_t)parts->nodes) / sizeof *node;
    return index < parts->node_count ? parts->of_node[index] : PART_NONE;
}

/* Whether `part`, which may be PART_NONE, is `ancestor` or one of its descendants. */
static inline bool parts_is_within(const Parts *parts, int32_t part, int32_t ancestor)
{
    return part >= ancestor && part < parts->items[ancestor].end;
}

typedef enum { PART_SHOWN, PART_PARTLY_SHOWN, PART_HIDDEN } PartVisibility;

/* Of a part with its descendants. `is_hidden` says, for each part, whether its own geometry is. */
PartVisibility parts_visibility(const Parts *parts, const bool *is_hidden, int32_t part);

#endif
