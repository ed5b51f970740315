#include "scene/instance_tree.h"

#include "geometry/lod/mesh_writer.h"
#include "geometry/morton.h"
#include "scene/fields/color_scale.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_ITEMS = 256, LEAF_ITEMS = 64, MOST_PROXY_TRIANGLES = 48 };

/* A proxy loses an item's highlight and outline, so even an exact one has this share of its radius
 * as its error. */
static const double LEAST_ERROR = 0.25;

/* Added to the batch of an item that a clip can move, so that those trees come last. */
enum { MOVING_BATCH = 1 << 30 };

typedef struct {
    uint32_t batch; /* items of one batch can share a material */
    int size_class; /* so that a large item does not hold small ones at full detail */
    uint32_t rank;  /* in Morton order */
    uint32_t item;
    float error; /* of its proxy, in the world; INFINITY if it has none */
} Entry;

typedef struct {
    const DrawList *list;
    const MeshletSet *sets;
    Mesh *coarsest; /* for each mesh, once it is needed */
    Progress *progress;
} Builder;

static const LodNode *coarsest_node(const MeshletSet *set)
{
    const LodNode *root = set->node_count > 0 ? &set->nodes[set->node_count - 1] : NULL;
    return root && isfinite(root->error) && root->primitive_count <= MOST_PROXY_TRIANGLES ? root
                                                                                          : NULL;
}

/* Whether its colours are looked up as it is drawn, and so cannot be baked into a proxy. */
static bool has_lookup(const Material *material)
{
    return material_needs_uvs(material) ||
           (material->color_scale && material->color_scale->kind != SCALE_GROUPS);
}

static bool is_plain(const Material *material)
{
    return !has_lookup(material) && material->alpha_mode == ALPHA_OPAQUE &&
           material->transmission == 0 && !material->is_unlit && material->two_sided &&
           material->metallic == 0 && !material_emits(material);
}

static Entry make_entry(const Builder *builder, uint32_t index, uint32_t rank)
{
    const DrawItem *item = &builder->list->items[index];
    const LodNode *node = coarsest_node(&builder->sets[item->mesh_id]);
    double error = node ? fmax(node->error, LEAST_ERROR * bounds_radius(item->mesh->bounds)) *
                              mat4_max_scale(&item->transform)
                        : INFINITY;
    bool has_proxy = error > 0 && isfinite((float)error);
    return (Entry){.batch = (is_plain(item->material) ? 0 : item->mesh_id + 1) +
                            (item->flags & ITEM_MOVES ? MOVING_BATCH : 0),
                   .size_class = has_proxy ? ilogb(error) / 2 : INT_MAX,
                   .rank = rank,
                   .item = index,
                   .error = has_proxy ? (float)error : INFINITY};
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    if (a->batch != b->batch)
        return a->batch < b->batch ? -1 : 1;
    if (a->size_class != b->size_class)
        return a->size_class < b->size_class ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Lists the items that may go in a tree, in order. False if memory runs out. */
static bool list_entries(const Builder *builder, Entry *entries, size_t *count)
{
    const DrawList *list = builder->list;
    Mesh centers = {.kind = PRIMITIVE_POINTS,
                    .vertex_count = (uint32_t)list->count,
                    .positions = mesh_allocate_numbers(3 * list->count)};
    if (!centers.positions)
        return false;
    for (size_t i = 0; i < list->count; i++)
        vec3_to_floats(bounds_center(draw_item_box(&list->items[i])), centers.positions + 3 * i);
    uint32_t *order = morton_order(&centers);
    free(centers.positions);
    for (uint32_t rank = 0; order && rank < list->count; rank++) {
        const DrawItem *item = &list->items[order[rank]];
        if ((item->flags & ~(unsigned)ITEM_MOVES) == ITEM_OBJECT &&
            item->mesh->kind == PRIMITIVE_TRIANGLES)
            entries[(*count)++] = make_entry(builder, order[rank], rank);
    }
    qsort(entries, *count, sizeof *entries, compare_entries);
    bool ok = order != NULL;
    free(order);
    return ok;
}

/* The index of an equal vertex of a small mesh, which is added if there is none. */
static uint32_t share_vertex(MeshWriter *writer, Vec3 position, VertexAttributes attributes)
{
    const Mesh *mesh = writer->mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const float *uv = mesh->uvs + 2 * (size_t)i, *second = mesh->second_uvs + 2 * (size_t)i;
        if (vec3_distance(mesh_position(mesh, i), position) == 0 &&
            mesh->colors[i] == attributes.color &&
            vec3_distance(vec3_from_floats(mesh->normals + 3 * (size_t)i), attributes.normal) ==
                0 &&
            uv[0] == attributes.uv[0][0] && uv[1] == attributes.uv[0][1] &&
            second[0] == attributes.uv[1][0] && second[1] == attributes.uv[1][1])
            return i;
    }
    mesh_writer_add_vertex(writer, position, attributes);
    return mesh->vertex_count - 1;
}

/* A coarse level is smaller than its mesh, and a field of them would be too dark. This is the
 * factor that gives it the same area. */
static double enlargement(const MeshletSet *set, const LodNode *node)
{
    const double MOST = 1.5;
    double area = 0;
    for (size_t i = 0; i < set->node_count && set->nodes[i].child_count == 0; i++)
        area += set->nodes[i].area;
    return area > node->area ? fmin(sqrt(area / node->area), MOST) : 1;
}

/* Copies the mesh's coarsest level, with every attribute. False if memory runs out. */
static bool copy_coarsest(Mesh *copy, const Mesh *mesh, const MeshletSet *set)
{
    const LodNode *node = coarsest_node(set);
    const Mesh *source = node->child_count > 0 ? set->simplified : mesh;
    const uint32_t *primitives =
        set->primitives + set->meshlets[node->first_meshlet].first_primitive;
    MeshWriter writer = {.mesh = copy,
                         .attributes = MESH_NORMALS | MESH_UVS | MESH_SECOND_UVS | MESH_COLORS};
    double factor = enlargement(set, node);
    for (uint32_t i = 0; i < node->primitive_count; i++) {
        uint32_t vertices[3];
        for (int k = 0; k < 3; k++)
            vertices[k] = share_vertex(&writer, mesh_corner(source, primitives[i], k),
                                       mesh_attributes_at(source, primitives[i], k));
        mesh_writer_add_triangle(&writer, vertices);
    }
    for (uint32_t i = 0; i < copy->vertex_count; i++)
        vec3_to_floats(vec3_lerp(bounds_center(mesh->bounds), mesh_position(copy, i), factor),
                       copy->positions + 3 * (size_t)i);
    return !writer.failed;
}

static Pixel tint(Pixel pixel, const Color color)
{
    int channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = (int)fminf(fmaxf((float)pixel_channel(pixel, i) * color[i], 0) + 0.5F, 255);
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

static void add_proxy(Builder *builder, MeshWriter *writer, const DrawItem *item)
{
    Mesh *mesh = &builder->coarsest[item->mesh_id];
    if (mesh->triangle_count == 0 && !writer->failed)
        writer->failed = !copy_coarsest(mesh, item->mesh, &builder->sets[item->mesh_id]);
    Mat4 for_normals = mat4_cofactors(&item->transform);
    uint32_t first = writer->mesh->vertex_count;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        VertexAttributes attributes = {vec3_normalize(mat4_transform_direction(
                                           &for_normals, vec3_from_floats(mesh->normals + 3 * i))),
                                       {{mesh->uvs[2 * i], mesh->uvs[2 * i + 1]},
                                        {mesh->second_uvs[2 * i], mesh->second_uvs[2 * i + 1]}},
                                       is_plain(item->material)
                                           ? tint(mesh->colors[i], item->material->color)
                                           : mesh->colors[i]};
        mesh_writer_add_vertex(
            writer, mat4_transform_point(&item->transform, mesh_position(mesh, (uint32_t)i)),
            attributes);
    }
    bool is_mirrored = mat4_determinant(&item->transform) < 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        mesh_writer_add_triangle(writer,
                                 (uint32_t[]){first + corners[0], first + corners[1 + is_mirrored],
                                              first + corners[2 - is_mirrored]});
    }
}

/* Returns the number of leaves. */
static size_t fill_leaves(Builder *builder, InstanceTree *tree, MeshWriter *writer,
                          const Entry *entries, uint32_t count, LeafPlan *leaves)
{
    size_t leaf_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || i - tree->leaf_starts[leaf_count - 1] == LEAF_ITEMS ||
            entries[i].size_class != entries[i - 1].size_class) {
            tree->leaf_starts[leaf_count] = i;
            leaves[leaf_count++] = (LeafPlan){.bounds = bounds_empty()};
        }
        LeafPlan *leaf = &leaves[leaf_count - 1];
        const DrawItem *item = &builder->list->items[entries[i].item];
        tree->items[i] = entries[i].item;
        if (isfinite(entries[i].error))
            add_proxy(builder, writer, item);
        bounds_merge(&leaf->bounds, draw_item_box(item));
        leaf->error = fmaxf(leaf->error, entries[i].error);
        leaf->end = tree->proxy.triangle_count;
    }
    tree->leaf_starts[leaf_count] = count;
    return leaf_count;
}

static bool build_tree(Builder *builder, InstanceTree *tree, const Entry *entries, uint32_t count,
                       Error *error)
{
    const DrawItem *first = &builder->list->items[entries->item];
    tree->material = *first->material;
    if (is_plain(&tree->material))
        memcpy(tree->material.color, (Color){1, 1, 1}, sizeof(Color));
    tree->items = calloc(count, sizeof *tree->items);
    tree->leaf_starts = calloc((size_t)count + 1, sizeof *tree->leaf_starts);
    LeafPlan *leaves = calloc(count, sizeof *leaves);
    MeshWriter writer = {.mesh = &tree->proxy,
                         .attributes =
                             MESH_NORMALS | MESH_COLORS |
                             (has_lookup(&tree->material) ? mesh_copy_attributes(first->mesh) : 0),
                         .failed = !tree->items || !tree->leaf_starts || !leaves};
    size_t leaf_count =
        writer.failed ? 0 : fill_leaves(builder, tree, &writer, entries, count, leaves);
    MeshletSet *set = &tree->proxy.meshlets;
    bool ok = writer.failed ? error_out_of_memory(error)
                            : meshlet_set_build_leaves(set, &tree->proxy, leaves, leaf_count,
                                                       builder->progress, error);
    if (ok)
        tree->proxy.bounds = box_bounds(&set->nodes[set->node_count - 1].box);
    free(leaves);
    return ok;
}

static bool build_trees(Builder *builder, InstanceTrees *trees, const Entry *entries, size_t count,
                        Error *error)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].batch == entries[first].batch)
            end++;
        if (end - first < FEWEST_ITEMS)
            continue;
        if (!build_tree(builder, &trees->trees[trees->count++], entries + first,
                        (uint32_t)(end - first), error))
            return false;
        trees->still_count += entries[first].batch < MOVING_BATCH;
        for (size_t i = first; i < end; i++)
            trees->has_item[entries[i].item] = true;
    }
    return true;
}

bool instance_trees_may_help(const DrawList *list)
{
    return list->count >= FEWEST_ITEMS;
}

bool instance_trees_build(InstanceTrees *trees, const DrawList *list, const MeshletSet *sets,
                          Progress *progress, Error *error)
{
    *trees = (InstanceTrees){0};
    if (!instance_trees_may_help(list))
        return true;
    trees->trees = calloc(list->count / FEWEST_ITEMS, sizeof *trees->trees);
    trees->has_item = calloc(list->count, sizeof *trees->has_item);
    Builder builder = {list, sets, calloc(list->mesh_count, sizeof(Mesh)), progress};
    Entry *entries = calloc(list->count, sizeof *entries);
    size_t count = 0;
    bool ok = trees->trees && trees->has_item && builder.coarsest && entries &&
                      list_entries(&builder, entries, &count)
                  ? build_trees(&builder, trees, entries, count, error)
                  : error_out_of_memory(error);
    for (size_t i = 0; builder.coarsest && i < list->mesh_count; i++)
        mesh_free(&builder.coarsest[i]);
    free(builder.coarsest);
    free(entries);
    if (!ok)
        instance_trees_free(trees);
    return ok;
}

void instance_trees_free(InstanceTrees *trees)
{
    for (size_t i = 0; trees->trees && i < trees->count; i++) {
        mesh_free(&trees->trees[i].proxy);
        free(trees->trees[i].items);
        free(trees->trees[i].leaf_starts);
    }
    free(trees->trees);
    free(trees->has_item);
    *trees = (InstanceTrees){0};
}
