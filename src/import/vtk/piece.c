#include "import/vtk/piece.h"

#include "import/common/colors.h"
#include "import/common/fields.h"
#include "import/vtk/boundary.h"

#include <stdlib.h>
#include <string.h>

/* Which of 32 points are used, and how many are before them: a bit vector with ranks. A large
 * volume has far too many points for a number each. */
typedef struct {
    uint32_t bits, before;
} RankBlock;

/* Renumbers the indices as vertices, of which `sources` gets the points, in their order. */
static bool compact(VtkIndices *indices, size_t point_count, VtkIndices *sources, Error *error)
{
    size_t block_count = point_count / 32 + 1;
    RankBlock *blocks = calloc(block_count, sizeof *blocks);
    if (!blocks)
        return error_out_of_memory(error);
    uint32_t *first = indices->items, *end = first + indices->count;
    for (const uint32_t *point = first; point < end; point++)
        blocks[*point / 32].bits |= 1U << *point % 32;
    bool ok = true;
    for (uint32_t i = 0; i < block_count; i++)
        for (uint32_t bits = blocks[i].bits; ok && bits != 0; bits &= bits - 1) {
            if (bits == blocks[i].bits)
                blocks[i].before = (uint32_t)sources->count;
            ok = vtk_indices_add(sources, 32 * i + (uint32_t)__builtin_ctz(bits), error);
        }
    for (uint32_t *point = first; point < end; point++) {
        RankBlock block = blocks[*point / 32];
        *point =
            block.before + (uint32_t)__builtin_popcount(block.bits & ((1U << *point % 32) - 1));
    }
    free(blocks);
    return ok;
}

/* The items of `all` that `sources` lists, in a new array of a mesh; none if `all` is NULL. */
static bool gather(void *array_address, const void *all, size_t item_size,
                   const VtkIndices *sources)
{
    if (!all)
        return true;
    char *items = mesh_allocate_numbers(sources->count * item_size / sizeof(uint32_t));
    for (size_t i = 0; items && i < sources->count; i++)
        memcpy(items + i * item_size, (const char *)all + sources->items[i] * item_size, item_size);
    memcpy(array_address, &items, sizeof items);
    return items;
}

static bool fill_mesh(Mesh *mesh, const Primitives *primitives, const VtkIndices *sources,
                      const Points *points, const Appearance *appearance, Error *error)
{
    bool is_cloud = mesh->kind == PRIMITIVE_POINTS;
    uint32_t count = (uint32_t)primitives->cells.count;
    mesh->vertex_count = (uint32_t)sources->count;
    mesh->triangle_count = mesh->kind == PRIMITIVE_TRIANGLES ? count : 0;
    mesh->line_count = mesh->kind == PRIMITIVE_LINES ? count : 0;
    if (!(mesh->positions = mesh_allocate_numbers(3 * sources->count)) ||
        (!is_cloud && !(mesh->indices = mesh_allocate_numbers(primitives->points.count))) ||
        !gather(&mesh->colors, appearance->point_colors, sizeof(Pixel), sources) ||
        !gather(is_cloud ? &mesh->colors : &mesh->face_colors,
                mesh->colors ? NULL : appearance->cell_colors, sizeof(Pixel), &primitives->cells) ||
        !gather(&mesh->normals, mesh->triangle_count > 0 ? appearance->normals : NULL,
                3 * sizeof(float), sources))
        return error_out_of_memory(error);
    for (size_t i = 0; i < sources->count; i++)
        vec3_to_floats(points_at(points, sources->items[i]), mesh->positions + 3 * i);
    if (!is_cloud)
        memcpy(mesh->indices, primitives->points.items,
               primitives->points.count * sizeof(uint32_t));
    return true;
}

static bool add_submesh(Model *model, PrimitiveKind kind, Primitives *primitives,
                        const Points *points, const Appearance *appearance, Error *error)
{
    if (primitives->cells.count == 0)
        return true;
    Mesh mesh = {.kind = kind};
    VtkIndices used = {0};
    const VtkIndices *sources = kind == PRIMITIVE_POINTS ? &primitives->points : &used;
    bool ok = (kind == PRIMITIVE_POINTS ||
               compact(&primitives->points, points->piece->point_count, &used, error)) &&
              fill_mesh(&mesh, primitives, sources, points, appearance, error);
    if (!ok)
        mesh_free(&mesh);
    ok = ok && fields_attach(model, &mesh, sources->items, primitives->cells.items, error);
    free(used.items);
    return ok && model_add_submesh(model, &mesh, colors_choose(&mesh, NULL), error);
}

static bool add_node(Model *model, Surface *surface, const Appearance *appearance, uint32_t name,
                     Error *error)
{
    static const PrimitiveKind KINDS[] = {PRIMITIVE_POINTS, PRIMITIVE_LINES, PRIMITIVE_TRIANGLES};
    Node node = {.transform = mat4_translation(surface->points->origin),
                 .name = name,
                 .first_submesh = (uint32_t)model->asset.submesh_count};
    for (int i = 2; i >= 0; i--)
        if (!add_submesh(model, KINDS[i], &surface->primitives[i], surface->points, appearance,
                         error))
            return false;
    node.submesh_count = (uint32_t)model->asset.submesh_count - node.first_submesh;
    ModelParent parent = model_no_parent();
    return model_add_node(model, &parent, node, error);
}

bool vtk_add_piece(Model *model, FieldTable *fields, VtkFile *file, const VtkPiece *piece,
                   uint32_t name, Error *error)
{
    if (piece->point_count == 0)
        return piece->cell_count == 0 || error_set(error, "it has cells, but no points");
    Points points;
    Surface surface = {.points = &points};
    Appearance appearance = {0};
    bool ok = points_read(&points, file, piece, error) &&
              boundary_extract(&surface, file, piece, error) &&
              attributes_read_appearance(&appearance, file, piece, !surface.has_solids, error) &&
              attributes_feed_fields(fields, model, file, piece, error);
    if (ok)
        file->at = NULL;
    if (surface.has_unknown)
        model_warn(model, "left out cells of type %u, which termflight does not draw",
                   surface.unknown_type);
    ok = ok && add_node(model, &surface, &appearance, name, error);
    appearance_free(&appearance);
    surface_free(&surface);
    points_free(&points);
    return ok;
}
