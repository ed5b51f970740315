/* A user's model as its file has it: in its own axes, units and origin, which are right-handed. */
#ifndef IMPORT_MODEL_H
#define IMPORT_MODEL_H

#include "scene/draw_list.h"
#include "scene/model_space.h"

/* Well above real use. Counts are after instancing. */
enum {
    MODEL_MAX_PRIMITIVES = 500 * 1000 * 1000, /* triangles, lines and points */
    MODEL_MAX_INSTANCES = 1000 * 1000,
    MODEL_MAX_TREE_NODES = 1000 * 1000, /* see model_add_node() */
    MODEL_MAX_DEPTH = 256,              /* of nodes within nodes */
    MODEL_MAX_WARNINGS = 16,
    MODEL_WARNING_SIZE = 256,
};

#define MODEL_MAX_BYTES ((size_t)8 << 30)  /* of a file, or of anything unpacked from one */
#define MODEL_MAX_TEXELS ((size_t)1 << 30) /* in all of a model's textures */

/* The state of fields.h while a file is read. */
typedef struct {
    const char *wanted; /* these two are from LoadOptions */
    bool skips_ranges;
    bool is_found, is_exact, is_of_faces, failed;
    int match_count, field, component;
    double *values;
    size_t count, capacity;
} FieldLoading;

typedef struct {
    Asset asset;
    FieldLoading fields;
    const char *format;   /* as --info names it; static */
    Axis up;              /* what the file says, else its format's convention */
    double unit;          /* in metres; 0 if unknown */
    bool unit_is_guessed; /* it is only the convention of the format, or of one of several files */
    size_t texel_count;   /* in the images decoded so far */
    size_t whole_texel_count;  /* of the budget for textures whose levels are all resident */
    bool only_checks_textures; /* see model_inspect() */

    /* They may quote the file: pass them through text_make_printable() to show them. */
    char warnings[MODEL_MAX_WARNINGS][MODEL_WARNING_SIZE];
    int warning_count;
} Model;

Model model_empty(void);
void model_free(Model *model);

/* A repeated warning is kept once, and those past the limit are dropped. */
void model_warn(Model *model, const char *format, ...) PRINTF_LIKE(2);

/* The error for more `things` than `limit`. Returns false. */
static inline bool model_refuse_count(int limit, const char *things, Error *error)
{
    error_set(error, "more than the limit of %d %s", limit, things);
    return false;
}

/* Of a face or vertex that has no colour, among others that have. */
enum { MODEL_UNCOLORED_GREY = 204 };
#define MODEL_UNCOLORED pixel_rgb(MODEL_UNCOLORED_GREY, MODEL_UNCOLORED_GREY, MODEL_UNCOLORED_GREY)

/* For a mesh whose file gives no material or colours: neutral grey. */
Material model_plain_material(void);

/* For a mesh that has colours of its own or a texture, which multiply this one's white. */
Material model_white_material(void);

/* Takes over the mesh, even on failure. Refuses an index out of range; `normal_indices` and
 * `uv_indices` are the reader's to check. Drops, with a warning, what has a coordinate that is not
 * finite. Each call that succeeds adds one submesh, perhaps empty, so its index is the asset's
 * `submesh_count` from before. Lines become opaque and unlit. Those with a plain or white material
 * and no colours get one that stands out, when the model is finished. */
bool model_add_submesh(Model *model, Mesh *mesh, Material material, Error *error);

/* A node, as the parent of those that are added below it. */
typedef struct {
    int32_t index; /* in the asset, or NODE_NO_PARENT */
    Mat4 to_model;
} ModelParent;

/* For nodes that have none. */
ModelParent model_no_parent(void);

/* Adds `node` below `*parent`, which it then replaces. Sets the node's `parent` and `flags`.
 * Refuses to go past the limits. Where the transform is not finite, warns and leaves the node
 * empty.
 *
 * A small file that reuses nodes can describe a huge tree. So past MODEL_MAX_TREE_NODES, only nodes
 * with submeshes are kept, without parents. */
bool model_add_node(Model *model, ModelParent *parent, Node node, Error *error);

/* If several nodes have meshes and no node has a name, calls those "part 1" and so on. */
bool model_number_parts(Model *model, Error *error);

/* Fails if it has too many instances or primitives. */
bool model_check_limits(const Model *model, Error *error);

/* Adds a node for the last submesh, at `origin`. Its parent is NODE_NO_PARENT, or a node that has
 * no transform. `name` may be NULL. */
bool model_place_last(Model *model, int32_t parent, const char *name, Vec3 origin, Error *error);

/* A submesh and its node, for a mesh whose positions are relative to `origin`: see origin.h. */
bool model_add_mesh(Model *model, Mesh *mesh, Material material, Vec3 origin, Error *error);

/* Adds the model's instances to `list`, in the model's own coordinates. */
bool model_flatten(const Model *model, DrawList *list, Error *error);

#endif
