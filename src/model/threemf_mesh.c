#include "model/threemf_mesh.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool draft_add_vertex(MeshDraft *draft, Vec3 position, Error *error)
{
    if (!ARRAY_RESERVE(draft->positions, draft->vertex_capacity, draft->vertex_count + 1))
        return error_out_of_memory(error);
    origin_store(&draft->origin, position, draft->positions[draft->vertex_count++]);
    return true;
}

bool draft_add_triangle(MeshDraft *draft, const uint32_t corners[3], const Pixel colors[3],
                        Error *error)
{
    for (int i = 0; i < 3; i++)
        if (corners[i] >= draft->vertex_count)
            return error_set(error, "vertex index %u is out of range: there are %zu vertices",
                             corners[i], draft->vertex_count);
    size_t index = draft->triangle_count;
    bool has_colors = draft->color_count > 0 || colors[0] != 0;
    if (!ARRAY_RESERVE(draft->triangles, draft->triangle_capacity, index + 1) ||
        (has_colors && !ARRAY_RESERVE(draft->colors, draft->color_capacity, index + 1)))
        return error_out_of_memory(error);
    memcpy(draft->triangles[draft->triangle_count++], corners, sizeof *draft->triangles);
    if (has_colors) {
        memset(draft->colors + draft->color_count, 0,
               (index - draft->color_count) * sizeof *draft->colors);
        memcpy(draft->colors[index], colors, sizeof *draft->colors);
        draft->color_count = index + 1;
    }
    return true;
}

typedef struct {
    bool varies, has_gradients, is_see_through;
} Coloring;

static Coloring survey_colors(const MeshDraft *draft)
{
    Coloring coloring = {0};
    for (size_t i = 0; i < 3 * draft->color_count; i++) {
        Pixel color = draft->colors[i / 3][i % 3];
        coloring.varies |= color != draft->colors[0][0];
        coloring.has_gradients |= color != draft->colors[i / 3][0];
        coloring.is_see_through |= color != 0 && pixel_channel(color, PIXEL_ALPHA) < 255;
    }
    return coloring;
}

static Pixel or_grey(Pixel color)
{
    return color != 0 ? color : MODEL_UNCOLORED;
}

static Material material_of(const MeshDraft *draft, Coloring coloring)
{
    Material material = coloring.varies ? model_white_material() : model_plain_material();
    material.alpha_mode = coloring.is_see_through ? ALPHA_BLENDS : ALPHA_IGNORED;
    if (!coloring.varies && draft->color_count > 0) {
        Pixel color = draft->colors[0][0];
        for (int i = 0; i < 3; i++)
            material.color[i] = (float)pixel_channel(color, i) / 255;
        material.transparency = 1 - (float)pixel_channel(color, PIXEL_ALPHA) / 255;
    }
    return material;
}

/* A colour belongs to a corner, so each corner needs a vertex of its own. */
static bool build_with_gradients(const MeshDraft *draft, Mesh *mesh, Error *error)
{
    uint32_t count = (uint32_t)draft->triangle_count;
    if (!mesh_allocate(mesh, 3 * count, count, MESH_COLORS, error))
        return false;
    for (uint32_t i = 0; i < 3 * count; i++) {
        memcpy(mesh->positions + 3 * (size_t)i, draft->positions[draft->triangles[i / 3][i % 3]],
               sizeof *draft->positions);
        mesh->indices[i] = i;
        mesh->colors[i] = or_grey(draft->colors[i / 3][i % 3]);
    }
    return true;
}

static bool build_shared(const MeshDraft *draft, bool has_colors, Mesh *mesh, Error *error)
{
    if (!mesh_allocate(mesh, (uint32_t)draft->vertex_count, (uint32_t)draft->triangle_count,
                       has_colors ? MESH_FACE_COLORS : 0, error))
        return false;
    memcpy(mesh->positions, draft->positions, draft->vertex_count * sizeof *draft->positions);
    memcpy(mesh->indices, draft->triangles, draft->triangle_count * sizeof *draft->triangles);
    for (size_t i = 0; has_colors && i < draft->color_count; i++)
        mesh->face_colors[i] = or_grey(draft->colors[i][0]);
    return true;
}

bool draft_add_to_model(const MeshDraft *draft, Model *model, Error *error)
{
    Coloring coloring = survey_colors(draft);
    Mesh mesh;
    return (coloring.has_gradients ? build_with_gradients(draft, &mesh, error)
                                   : build_shared(draft, coloring.varies, &mesh, error)) &&
           model_add_shape(model, &mesh, material_of(draft, coloring), error);
}

void draft_free(MeshDraft *draft)
{
    free(draft->positions);
    free(draft->triangles);
    free(draft->colors);
    *draft = (MeshDraft){0};
}
