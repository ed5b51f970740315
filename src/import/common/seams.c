#include "import/common/seams.h"

enum { MAX_TRIANGLES = 300000 };

static bool is_finite(const Mesh *mesh)
{
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++)
        if (!isfinite(mesh->positions[i]))
            return false;
    return true;
}

bool seams_find_normals(const Model *model, Mesh whole, Normals *normals, Error *error)
{
    *normals = (Normals){0};
    if (model->only_checks_textures || whole.triangle_count == 0 ||
        whole.triangle_count > MAX_TRIANGLES || !is_finite(&whole))
        return true;
    whole.bounds = mesh_bounds(&whole);
    return normals_compute(normals, &whole, NULL, error);
}
