#include "geometry/bvh.h"

#include "geometry/morton.h"

#include <float.h>
#include <stdlib.h>

enum { LEAF_ITEMS = 8, BRANCHES = 4 };

static const Box EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void include(Box *box, const float min[3], const float max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = min[axis] < box->min[axis] ? min[axis] : box->min[axis];
        box->max[axis] = max[axis] > box->max[axis] ? max[axis] : box->max[axis];
    }
}

static uint32_t level_size(const Bvh *tree, int level)
{
    return tree->level_starts[level + 1] - tree->level_starts[level];
}

/* Orders the mesh's primitives, and makes empty boxes for them. */
static bool allocate_levels(Bvh *tree, const Mesh *mesh)
{
    tree->item_count = mesh_primitive_count(mesh);
    uint32_t total = 0, size = (tree->item_count - 1) / LEAF_ITEMS + 1;
    for (;; size = (size - 1) / BRANCHES + 1) {
        total += size;
        tree->level_starts[++tree->level_count] = total;
        if (size == 1)
            break;
    }
    tree->items = morton_order(mesh);
    tree->boxes = calloc(total, sizeof *tree->boxes);
    if (!tree->items || !tree->boxes) {
        bvh_free(tree);
        return false;
    }
    for (uint32_t i = 0; i < total; i++)
        tree->boxes[i] = EMPTY;
    return true;
}

static void fit_inner_boxes(Bvh *tree)
{
    for (int level = 0; level + 1 < tree->level_count; level++) {
        const Box *children = tree->boxes + tree->level_starts[level];
        Box *parents = tree->boxes + tree->level_starts[level + 1];
        for (uint32_t i = 0; i < level_size(tree, level); i++)
            include(&parents[i / BRANCHES], children[i].min, children[i].max);
    }
}

bool bvh_of_triangles(Bvh *tree, const Mesh *mesh)
{
    *tree = (Bvh){0};
    if (mesh->kind != PRIMITIVE_TRIANGLES)
        return true;
    if (!allocate_levels(tree, mesh))
        return false;
    for (uint32_t i = 0; i < tree->item_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * (size_t)tree->items[i];
        Box box = tree->boxes[i / LEAF_ITEMS];
        for (int corner = 0; corner < 3; corner++) {
            const float *position = mesh->positions + 3 * (size_t)corners[corner];
            include(&box, position, position);
        }
        tree->boxes[i / LEAF_ITEMS] = box;
    }
    fit_inner_boxes(tree);
    return true;
}

static Box box_around(Bounds bounds)
{
    Box box;
    vec3_to_floats(bounds.min, box.min);
    vec3_to_floats(bounds.max, box.max);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fmaxf(nextafterf(box.min[axis], -INFINITY), -FLT_MAX);
        box.max[axis] = fminf(nextafterf(box.max[axis], INFINITY), FLT_MAX);
    }
    return box;
}

bool bvh_of_bounds(Bvh *tree, const Bounds *bounds, uint32_t count)
{
    *tree = (Bvh){0};
    if (count == 0)
        return true;
    Mesh centers = {.kind = PRIMITIVE_POINTS,
                    .vertex_count = count,
                    .positions = mesh_allocate_numbers(3 * (size_t)count)};
    if (!centers.positions)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!bounds_is_empty(bounds[i]))
            vec3_to_floats(bounds_center(bounds[i]), centers.positions + 3 * (size_t)i);
    bool ok = allocate_levels(tree, &centers);
    mesh_free(&centers);
    for (uint32_t i = 0; i < tree->item_count; i++) {
        Box box = box_around(bounds[tree->items[i]]);
        include(&tree->boxes[i / LEAF_ITEMS], box.min, box.max);
    }
    fit_inner_boxes(tree);
    return ok;
}

void bvh_free(Bvh *tree)
{
    free(tree->items);
    free(tree->boxes);
    *tree = (Bvh){0};
}

/* Transforming the boxes, and not the query, needs no inverse, which a flattened instance lacks. */
static Bounds transform_box(const Box *box, const Mat4 *placement)
{
    double min[3], max[3];
    for (int to = 0; to < 3; to++) {
        double middle = placement->m[3][to], extent = 0, magnitude = fabs(middle);
        for (int from = 0; from < 3; from++) {
            double low = box->min[from] * placement->m[from][to];
            double high = box->max[from] * placement->m[from][to];
            middle += (low + high) / 2;
            extent += fabs(high - low) / 2;
            magnitude += fabs(low) + fabs(high);
        }
        extent += magnitude * 1e-12;
        min[to] = middle - extent;
        max[to] = middle + extent;
    }
    return (Bounds){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

typedef struct {
    int level;
    uint32_t index;
    double distance;
} Node;

/* Pushes a node's children, with the nearest on top. Returns their number. */
static int push_children(const Bvh *tree, Node parent, const Mat4 *placement, const BvhQuery *query,
                         Node *stack)
{
    int level = parent.level - 1, count = 0;
    uint32_t first = parent.index * BRANCHES;
    for (uint32_t i = first; i < first + BRANCHES && i < level_size(tree, level); i++) {
        Bounds box = transform_box(&tree->boxes[tree->level_starts[level] + i], placement);
        Node child = {level, i, query->distance(query->context, box)};
        if (!(child.distance < *query->limit))
            continue;
        int slot = count++;
        for (; slot > 0 && stack[slot - 1].distance < child.distance; slot--)
            stack[slot] = stack[slot - 1];
        stack[slot] = child;
    }
    return count;
}

static void visit_leaf(const Bvh *tree, uint32_t leaf, const BvhQuery *query)
{
    for (uint32_t i = leaf * LEAF_ITEMS; i / LEAF_ITEMS == leaf && i < tree->item_count; i++)
        query->visit(query->context, tree->items[i]);
}

void bvh_search(const Bvh *tree, const Mat4 *placement, const BvhQuery *query)
{
    if (tree->item_count == 0)
        return;
    Node stack[BVH_MAX_LEVELS * BRANCHES];
    int count = push_children(tree, (Node){.level = tree->level_count}, placement, query, stack);
    while (count > 0) {
        Node node = stack[--count];
        if (node.distance >= *query->limit)
            continue;
        if (node.level == 0)
            visit_leaf(tree, node.index, query);
        else
            count += push_children(tree, node, placement, query, stack + count);
    }
}
