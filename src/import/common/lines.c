#include "import/common/lines.h"

#include "import/common/colors.h"

#include <stdlib.h>
#include <string.h>

/* Some of the source's vertices, in their order. */
typedef struct {
    uint32_t *sources; /* for each, its index in the source */
    uint32_t *places;  /* for each of the source's that is here, its index here */
    uint32_t count;
} Subset;

static bool choose(Subset *subset, const LineSource *source, bool are_on_lines, Error *error)
{
    *subset = (Subset){mesh_allocate_numbers(source->vertex_count),
                       mesh_allocate_numbers(source->vertex_count), 0};
    if (!subset->sources || !subset->places)
        return error_out_of_memory(error);
    for (size_t i = 0; i < 2 * (size_t)source->line_count; i++)
        subset->places[source->ends[i]] = true;
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        if (subset->places[i] == are_on_lines) {
            subset->places[i] = subset->count;
            subset->sources[subset->count++] = i;
        }
    }
    return true;
}

static bool add_mesh(Model *model, Mesh *mesh, const LineSource *source, const Subset *subset,
                     Error *error)
{
    mesh->value_offset = source->value_offset;
    mesh->values = source->values ? mesh_allocate_numbers(subset->count) : NULL;
    if (source->values && !mesh->values) {
        mesh_free(mesh);
        return error_out_of_memory(error);
    }
    for (size_t i = 0; i < subset->count; i++) {
        size_t from = subset->sources[i];
        memcpy(mesh->positions + 3 * i, source->positions + 3 * from, 3 * sizeof(float));
        if (source->colors && mesh->colors)
            mesh->colors[i] = source->colors[from];
        if (source->values)
            mesh->values[i] = source->values[from];
    }
    return model_add_mesh(model, mesh, colors_choose(mesh, NULL), source->origin, error);
}

bool lines_add(Model *model, const LineSource *source, Error *error)
{
    unsigned attributes = source->line_colors ? MESH_FACE_COLORS : source->colors ? MESH_COLORS : 0;
    Subset subset;
    Mesh mesh;
    bool ok = choose(&subset, source, true, error) &&
              mesh_allocate_lines(&mesh, subset.count, source->line_count, attributes, error);
    for (size_t i = 0; ok && i < mesh_index_count(&mesh); i++)
        mesh.indices[i] = subset.places[source->ends[i]];
    if (ok && source->line_colors)
        memcpy(mesh.face_colors, source->line_colors, source->line_count * sizeof(Pixel));
    ok = ok && add_mesh(model, &mesh, source, &subset, error);
    free(subset.sources);
    free(subset.places);
    return ok;
}

bool lines_add_loose_points(Model *model, const LineSource *source, Error *error)
{
    Subset subset;
    Mesh mesh;
    bool ok = choose(&subset, source, false, error) &&
              (subset.count == 0 ||
               (mesh_allocate(&mesh, subset.count, 0, source->colors ? MESH_COLORS : 0, error) &&
                add_mesh(model, &mesh, source, &subset, error)));
    free(subset.sources);
    free(subset.places);
    return ok;
}
