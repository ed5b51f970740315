#include "import/common/cloud.h"

#include "base/array.h"
#include "import/common/fields.h"
#include "math/scalar.h"

#include <string.h>

bool cloud_add(Cloud *cloud, Vec3 point, Pixel color, Error *error)
{
    Mesh *mesh = &cloud->mesh;
    size_t count = mesh->vertex_count;
    if (count == MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "points", error);
    if (!ARRAY_RESERVE(mesh->positions, cloud->position_capacity, 3 * (count + 1) + MESH_PADDING) ||
        (cloud->has_colors &&
         !ARRAY_RESERVE(mesh->colors, cloud->color_capacity, count + 1 + MESH_PADDING)))
        return error_out_of_memory(error);
    cloud->origin.is_in_degrees = cloud->coordinates == COORDINATES_DEGREES;
    origin_store(&cloud->origin, point, mesh->positions + 3 * count);
    if (cloud->has_colors)
        mesh->colors[count] = color;
    mesh->vertex_count++;
    return true;
}

bool cloud_finish(Cloud *cloud, bool ok, Model *model, Error *error)
{
    Mesh *mesh = &cloud->mesh;
    if (!ok || mesh->vertex_count == 0) {
        mesh_free(mesh);
        return ok;
    }
    memset(mesh->positions + 3 * (size_t)mesh->vertex_count, 0, MESH_PADDING * sizeof(float));
    if (mesh->colors)
        memset(mesh->colors + mesh->vertex_count, 0, MESH_PADDING * sizeof(Pixel));
    mesh->kind = PRIMITIVE_POINTS;
    model->asset.coordinates = cloud->coordinates;
    return fields_attach(model, mesh, NULL, NULL, error) &&
           model_add_mesh(model, mesh,
                          mesh->colors ? model_white_material() : model_plain_material(),
                          cloud->origin.at, error);
}

Pixel cloud_color(const double channels[3], double full)
{
    int bytes[3];
    for (int i = 0; i < 3; i++)
        bytes[i] = (int)(clamp(channels[i] * (255 / full), 0, 255) + 0.5);
    return pixel_rgb(bytes[0], bytes[1], bytes[2]);
}
