#include "import/gltf/nodes.h"

#include "import/gltf/animation.h"

#include <stdlib.h>

/* A node with several parents is visited once for each path from a root. */
enum { MAX_VISITS = 8 * MODEL_MAX_INSTANCES };

/* A subtree's totals after instancing. They are doubles, so that they cannot overflow. */
typedef struct {
    double visits, instances, primitives;
    int depth;
} SubtreeSize;

typedef struct {
    enum { NODE_UNSEEN, NODE_OPEN, NODE_MEASURED } state;
    bool has_parent, has_mesh, is_visible;
    uint32_t name; /* in the asset */
    size_t mesh;
    const json_t *children;
    const json_t *instancing; /* EXT_mesh_gpu_instancing's attributes */
    Mat4 transform;
    SubtreeSize size;
} GltfNode;

typedef struct {
    GltfMeshes *meshes;
    GltfDocument *document;
    Model *model;
    GltfNode *nodes;
    int32_t *places; /* for gltf_animation_add() */
} Tree;

/* EXT_mesh_gpu_instancing. An accessor that is absent has no `start`. */
typedef struct {
    GltfAccessor translation, rotation, scale;
    uint32_t count;
} GpuInstances;

static Vec3 to_vec3(const double xyz[3])
{
    return vec3(xyz[0], xyz[1], xyz[2]);
}

bool gltf_node_read_transform(const json_t *object, Trs *trs, Mat4 *transform, Error *error)
{
    double matrix[16] = {0}, translation[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (!gltf_numbers(object, "matrix", matrix, 16, error) ||
        !gltf_numbers(object, "translation", translation, 3, error) ||
        !gltf_numbers(object, "rotation", rotation, 4, error) ||
        !gltf_numbers(object, "scale", scale, 3, error))
        return false;
    if (json_object_get(object, "matrix")) { /* glTF's columns are our rows */
        *transform = mat4_from_axes(to_vec3(matrix), to_vec3(matrix + 4), to_vec3(matrix + 8),
                                    to_vec3(matrix + 12));
        *trs = trs_from_matrix(transform);
    } else {
        *trs = (Trs){to_vec3(translation), {to_vec3(rotation), rotation[3]}, to_vec3(scale)};
        *transform = trs_to_matrix(*trs);
    }
    return true;
}

static bool open_gpu_instances(const Tree *tree, const json_t *attributes, GpuInstances *instancing,
                               Error *error)
{
    *instancing = (GpuInstances){.count = 1};
    const struct {
        const char *name;
        int width;
        GltfAccessor *accessor;
    } parts[] = {{"TRANSLATION", 3, &instancing->translation},
                 {"ROTATION", 4, &instancing->rotation},
                 {"SCALE", 3, &instancing->scale}};
    bool is_counted = false;
    for (int i = 0; i < 3; i++) {
        const json_t *reference = json_object_get(attributes, parts[i].name);
        if (!reference)
            continue;
        if (!gltf_accessor_open(tree->meshes->buffers, reference, parts[i].width, parts[i].width,
                                parts[i].accessor, error))
            return false;
        if (is_counted && parts[i].accessor->count != instancing->count)
            return error_set(error, "its instances' attributes differ in count");
        instancing->count = parts[i].accessor->count;
        is_counted = true;
    }
    return true;
}

static Mat4 gpu_instance_transform(const GpuInstances *instancing, uint32_t index)
{
    float translation[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (instancing->translation.start)
        gltf_accessor_read(&instancing->translation, index, translation);
    if (instancing->rotation.start)
        gltf_accessor_read(&instancing->rotation, index, rotation);
    if (instancing->scale.start)
        gltf_accessor_read(&instancing->scale, index, scale);
    return trs_to_matrix((Trs){vec3_from_floats(translation),
                               {vec3_from_floats(rotation), rotation[3]},
                               vec3_from_floats(scale)});
}

/* Reads one node, but not its children. */
static bool read_node(const Tree *tree, const json_t *object, GltfNode *node, Error *error)
{
    node->size = (SubtreeSize){.visits = 1};
    if (json_is_false(json_object_get(gltf_extension(object, "KHR_node_visibility"), "visible")))
        return true;
    const json_t *mesh = json_object_get(object, "mesh");
    node->is_visible = true;
    node->children = json_object_get(object, "children");
    node->instancing =
        json_object_get(gltf_extension(object, "EXT_mesh_gpu_instancing"), "attributes");
    const char *name = json_string_value(json_object_get(object, "name"));
    if (!gltf_node_read_transform(object, &(Trs){0}, &node->transform, error) ||
        !asset_add_name(&tree->model->asset, name, &node->name, error))
        return false;
    if (!mesh)
        return true;
    GpuInstances instancing;
    if (!gltf_index(tree->document, "meshes", mesh, &node->mesh, error) ||
        !open_gpu_instances(tree, node->instancing, &instancing, error))
        return false;
    name =
        json_string_value(json_object_get(gltf_at(tree->document, "meshes", node->mesh), "name"));
    if (node->name == NODE_UNNAMED &&
        !asset_add_name(&tree->model->asset, name, &node->name, error))
        return false;
    const GltfMesh *used = &tree->meshes->items[node->mesh];
    node->size.instances = instancing.count * (double)used->declared_submeshes;
    node->size.primitives = instancing.count * used->declared_primitives;
    node->has_mesh = node->size.instances > 0;
    return true;
}

static bool check_limits(SubtreeSize size, Error *error)
{
    if (size.depth > MODEL_MAX_DEPTH)
        return error_set(error, "nodes are nested past the limit of %d deep", MODEL_MAX_DEPTH);
    if (size.instances > MODEL_MAX_INSTANCES)
        return model_refuse_count(MODEL_MAX_INSTANCES, "instances", error);
    if (size.visits > MAX_VISITS)
        return model_refuse_count(MAX_VISITS, "instances of nodes", error);
    if (size.primitives > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles and points", error);
    return true;
}

/* Adds the subtrees that `list` names, which have `depth` nodes above them, to `size`. Each node
 * is read once. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MODEL_MAX_DEPTH */
static bool measure(Tree *tree, const json_t *list, int depth, SubtreeSize *size, Error *error)
{
    for (size_t i = 0, index; i < json_array_size(list); i++) {
        if (!check_limits((SubtreeSize){.depth = depth + 1}, error) ||
            !gltf_index(tree->document, "nodes", json_array_get(list, i), &index, error))
            return false;
        GltfNode *node = &tree->nodes[index];
        if (node->state == NODE_OPEN)
            return error_set(error, "nodes[%zu] contains itself: the nodes form a cycle", index);
        if (node->state == NODE_UNSEEN) {
            node->state = NODE_OPEN;
            if (!read_node(tree, gltf_at(tree->document, "nodes", index), node, error))
                return error_prefix(error, "nodes[%zu]: ", index);
            if (!measure(tree, node->children, depth + 1, &node->size, error))
                return false;
            node->state = NODE_MEASURED;
        }
        size->visits += node->size.visits;
        size->instances += node->size.instances;
        size->primitives += node->size.primitives;
        if (node->size.depth >= size->depth)
            size->depth = node->size.depth + 1;
        if (!check_limits(*size, error))
            return false;
    }
    return true;
}

/* Adds `added`, with the mesh and morph weights that the file's node `index` has. */
static bool add_with_mesh(const Tree *tree, size_t index, Node added, ModelParent *parent,
                          Error *error)
{
    size_t mesh = tree->nodes[index].mesh;
    return gltf_meshes_attach(tree->meshes, mesh, &added, error) &&
           model_add_node(tree->model, parent, added, error) &&
           gltf_meshes_set_weights(tree->meshes, mesh, gltf_at(tree->document, "nodes", index),
                                   error);
}

/* Each instance of EXT_mesh_gpu_instancing is a child of `parent`. */
static bool add_gpu_instances(const Tree *tree, size_t index, const ModelParent *parent,
                              Error *error)
{
    GpuInstances instancing;
    bool ok = open_gpu_instances(tree, tree->nodes[index].instancing, &instancing, error);
    for (uint32_t i = 0; ok && i < instancing.count; i++) {
        ModelParent added = *parent;
        Node instance = {.transform = gpu_instance_transform(&instancing, i)};
        ok = add_with_mesh(tree, index, instance, &added, error);
    }
    return ok;
}

/* Adds one node to the asset, without its children. `parent` is as for model_add_node(). */
static bool add_node_to_asset(const Tree *tree, size_t index, ModelParent *parent, Error *error)
{
    const GltfNode *node = &tree->nodes[index];
    Node added = {.transform = node->transform, .name = node->name};
    bool ok = node->has_mesh && !node->instancing
                  ? add_with_mesh(tree, index, added, parent, error)
                  : model_add_node(tree->model, parent, added, error) &&
                        (!node->has_mesh || add_gpu_instances(tree, index, parent, error));
    if (tree->places[index] == NODE_NO_PARENT)
        tree->places[index] = parent->index;
    return ok;
}

/* NOLINTNEXTLINE(misc-no-recursion): measure() has checked the depth, and every index */
static bool add_subtrees(const Tree *tree, const json_t *list, const ModelParent *parent,
                         Error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t index = (size_t)json_number_value(json_array_get(list, i));
        const GltfNode *node = &tree->nodes[index];
        ModelParent added = *parent;
        if (node->is_visible && !(add_node_to_asset(tree, index, &added, error) &&
                                  add_subtrees(tree, node->children, &added, error)))
            return false;
    }
    return true;
}

static bool add_roots(Tree *tree, const json_t *roots, Error *error)
{
    ModelParent none = model_no_parent();
    return measure(tree, roots, 0, &(SubtreeSize){0}, error) &&
           add_subtrees(tree, roots, &none, error);
}

static bool add_scene(Tree *tree, Error *error)
{
    const json_t *chosen = json_object_get(tree->document->root, "scene");
    size_t scene = 0;
    return (!chosen || gltf_index(tree->document, "scenes", chosen, &scene, error)) &&
           add_roots(tree, json_object_get(gltf_at(tree->document, "scenes", scene), "nodes"),
                     error);
}

static bool add_parentless(Tree *tree, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(gltf_at(tree->document, "nodes", i), "children");
        for (size_t j = 0, child; j < json_array_size(children); j++) {
            if (!gltf_index(tree->document, "nodes", json_array_get(children, j), &child, error))
                return false;
            tree->nodes[child].has_parent = true;
        }
    }
    json_t *roots = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = tree->nodes[i].has_parent || json_array_append_new(roots, json_real((double)i)) == 0 ||
             error_out_of_memory(error);
    ok = ok && (json_array_size(roots) > 0 || error_set(error, "the nodes form a cycle")) &&
         add_roots(tree, roots, error);
    json_decref(roots);
    return ok;
}

static bool add_every_mesh(GltfMeshes *meshes, Error *error)
{
    SubtreeSize size = {0};
    for (size_t i = 0; i < meshes->count; i++)
        size.primitives += meshes->items[i].declared_primitives;
    bool ok = check_limits(size, error);
    for (size_t i = 0; ok && i < meshes->count; i++) {
        ModelParent parent = model_no_parent();
        Node node = {.transform = mat4_identity()};
        ok = gltf_meshes_attach(meshes, i, &node, error) &&
             model_add_node(meshes->buffers->document->reading->model, &parent, node, error) &&
             gltf_meshes_set_weights(meshes, i, NULL, error);
    }
    return ok;
}

static bool add_nodes(Tree *tree, size_t count, Error *error)
{
    return (gltf_count(tree->document, "scenes") > 0 ? add_scene(tree, error)
                                                     : add_parentless(tree, count, error)) &&
           gltf_animation_add(tree->meshes->buffers, tree->places, error);
}

bool gltf_nodes_add(GltfMeshes *meshes, Error *error)
{
    GltfDocument *document = meshes->buffers->document;
    size_t count = gltf_count(document, "nodes");
    if (count == 0)
        return add_every_mesh(meshes, error);
    Tree tree = {meshes, document, document->reading->model, calloc(count, sizeof(GltfNode)),
                 calloc(count, sizeof(int32_t))};
    for (size_t i = 0; tree.places && i < count; i++)
        tree.places[i] = NODE_NO_PARENT;
    bool ok =
        tree.nodes && tree.places ? add_nodes(&tree, count, error) : error_out_of_memory(error);
    free(tree.places);
    free(tree.nodes);
    return ok;
}
