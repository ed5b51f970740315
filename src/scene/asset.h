/* What is loaded: meshes, materials and textures, and a tree of named nodes that places them (a
 * scene graph). An asset owns all of these, and once it is in a world changes only in which nodes
 * are hidden. */
#ifndef SCENE_ASSET_H
#define SCENE_ASSET_H

#include "base/buffer.h"
#include "geometry/deformation.h"
#include "scene/animation/animation.h"
#include "scene/capture_camera.h"
#include "scene/fields/field.h"
#include "scene/height_grid.h"
#include "scene/material.h"

/* A mesh with the one material that it is drawn in. */
typedef struct {
    Mesh mesh;
    Material material;
} Submesh;

/* What a node's meshes take part in, besides being drawn. */
typedef enum {
    ITEM_CASTS_SHADOW = 1,
    ITEM_COLLIDES = 2,
    ITEM_GROUND = 4,       /* line drawings leave it blank */
    ITEM_GROUND_PLANE = 8, /* level: it carries the grid, and is neither measured nor cut away */
    ITEM_GRID_ONLY = 16,   /* it is only there to carry the grid, and cannot be picked */
    ITEM_MOVES = 32,       /* in the clip that is playing or, at rest, in any clip */
    ITEM_TERRAIN = 64,     /* a tile or its trees: line drawings take them all for one object */
    ITEM_HIDDEN = 128,     /* of a node: it gives no items */

    ITEM_OBJECT = ITEM_CASTS_SHADOW | ITEM_COLLIDES,
    ITEM_FLOOR = ITEM_COLLIDES | ITEM_GROUND | ITEM_GROUND_PLANE,
} ItemFlag;

enum { NODE_NO_PARENT = -1, NODE_UNNAMED = 0, NODE_NO_RIG = 0, NODE_MAX_NAME = 255 };

typedef struct {
    Mat4 transform; /* to its parent's coordinates or, without one, the asset's */
    int32_t parent; /* the index of an earlier node, or NODE_NO_PARENT */
    uint32_t name;  /* from asset_add_name(), or NODE_UNNAMED */
    uint32_t first_submesh, submesh_count;
    unsigned flags; /* ItemFlag */
    uint32_t rig;   /* NODE_NO_RIG, unless animation.h sets it to one more than its rig's index */
} Node;

/* What a model's x and y are. */
typedef enum {
    COORDINATES_UNKNOWN,
    COORDINATES_LENGTHS,
    COORDINATES_DEGREES, /* of longitude and latitude */
} Coordinates;

typedef struct Asset {
    Submesh *submeshes;
    Node *nodes;
    Texture **textures;
    size_t submesh_count, node_count, texture_count;
    size_t submesh_capacity, node_capacity, texture_capacity;
    Buffer names;
    Animation animation;
    CaptureCamera *cameras;
    size_t camera_count, camera_capacity;
    FieldList fields;
    struct ColorScale *color_scale; /* one malloc'd block, if it is coloured by value; or NULL */
    HeightGrid *grid; /* or NULL; its triangles are counted below, but it is no instance */

    /* Over nodes that are not hidden. An instance is one node's use of one submesh that is not
     * empty. */
    size_t instance_count, triangle_count, point_count, line_count;

    /* These describe a user's model, in its own coordinates. */
    Coordinates coordinates;
    Vec3 axis_scale; /* the length drawn for one unit along each axis: 1, unless in degrees */
    Bounds bounds;
    Bounds bulk; /* of all but its outliers; empty if it has none */
} Asset;

Asset asset_empty(void);
void asset_free(Asset *asset);

/* These two take over the texture or the mesh, even when they fail. */
bool asset_add_texture(Asset *asset, Texture *texture, Error *error);
bool asset_add_submesh(Asset *asset, Mesh *mesh, Material material, Error *error);

/* Keeps up to NODE_MAX_NAME bytes of `text`, which may be NULL. Many nodes may share the result. */
bool asset_add_name(Asset *asset, const char *text, uint32_t *name, Error *error);

/* Sets the camera's `name`, and keeps `length` bytes of `name`. */
bool asset_add_camera(Asset *asset, CaptureCamera camera, const char *name, size_t length,
                      Error *error);

/* It is the file's text: pass it through text_make_printable() to show it. */
static inline const char *asset_camera_name(const Asset *asset, size_t index)
{
    return asset->names.bytes + asset->cameras[index].name;
}

/* Its parent and its submeshes must be there already. */
bool asset_add_node(Asset *asset, Node node, Error *error);

/* Sets or clears ITEM_HIDDEN, for that node alone. A hidden node is not counted. */
void asset_hide_node(Asset *asset, Node *node, bool hides);

/* Whether any of its own meshes is not empty. */
bool asset_node_draws(const Asset *asset, const Node *node);

/* Adds an unnamed node without a parent, for the submesh that was added last. */
bool asset_place_last(Asset *asset, Mat4 transform, unsigned flags, Error *error);

/* Empty if it has none. It is the file's text: pass it through text_make_printable() to show it. */
static inline const char *asset_node_name(const Asset *asset, const Node *node)
{
    return node->name == NODE_UNNAMED ? "" : asset->names.bytes + node->name - 1;
}

/* NULL if it has none. */
static inline const Rig *asset_rig(const Asset *asset, const Node *node)
{
    return node->rig == NODE_NO_RIG ? NULL : &asset->animation.rigs[node->rig - 1];
}

/* Whether joints place that mesh of the node. It is then in the asset's coordinates. */
static inline bool asset_is_skinned(const Asset *asset, const Node *node, const Mesh *mesh)
{
    const Rig *rig = asset_rig(asset, node);
    return rig && rig->skin != RIG_NO_SKIN && mesh_is_skinned(mesh);
}

static inline size_t asset_primitive_count(const Asset *asset)
{
    return asset->triangle_count + asset->point_count + asset->line_count;
}

static inline bool asset_is_empty(const Asset *asset)
{
    return asset->instance_count == 0 && !asset->grid;
}

static inline bool asset_has_splats(const Asset *asset)
{
    for (size_t i = 0; i < asset->submesh_count; i++)
        if (asset->submeshes[i].mesh.splats)
            return true;
    return false;
}

/* A model's box without its outliers. */
static inline Bounds asset_bulk(const Asset *asset)
{
    return bounds_is_empty(asset->bulk) ? asset->bounds : asset->bulk;
}

#endif
