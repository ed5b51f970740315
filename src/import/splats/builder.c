#include "import/splats/builder.h"

#include "import/common/cloud.h"

bool splat_builder_check_packing(size_t count, size_t size, Error *error)
{
    enum { FREE_SPLATS = 1000 * 1000 }; /* real ones take ten bytes or more */
    return count <= FREE_SPLATS + size ||
           error_set(error, "it counts %zu splats in %zu bytes, past the limit of one a byte",
                     count, size);
}

bool splat_builder_begin(SplatBuilder *builder, Reading *reading, size_t count, int degree,
                         Error *error)
{
    builder->reading = reading;
    builder->count = count;
    if (count == 0)
        return error_set(error, "it has no splats");
    SplatSet *set = splat_set_create(count, degree, error);
    if (!set || !mesh_allocate(&builder->mesh, (uint32_t)count, 0, MESH_COLORS, error)) {
        splat_set_destroy(set);
        return false;
    }
    builder->mesh.splats = set;
    builder->mesh.vertex_count = 0;
    return true;
}

static void store(SplatBuilder *builder, Vec3 center, Splat *splat)
{
    Mesh *mesh = &builder->mesh;
    vec3_to_floats(vec3_sub(center, builder->origin.at), splat->center);
    if (!splat_set_add(mesh->splats, splat)) {
        builder->refused++;
        return;
    }
    size_t point = mesh->vertex_count++;
    vec3_to_floats(vec3_from_floats(splat->center), mesh->positions + 3 * point);
    mesh->colors[point] =
        cloud_color((const double[]){splat->color[0], splat->color[1], splat->color[2]}, 1);
}

bool splat_builder_add(SplatBuilder *builder, Vec3 center, Splat *splat, Error *error)
{
    size_t index = builder->seen++;
    if (index >= ORIGIN_SAMPLE) {
        store(builder, center, splat);
    } else {
        builder->first[index] = *splat;
        builder->first_centers[index] = center;
        if (!builder->origin.is_chosen && vec3_length(center) < SPLAT_MAX_LENGTH)
            origin_observe(&builder->origin, center);
        if (builder->seen == ORIGIN_SAMPLE || builder->seen == builder->count)
            for (size_t i = 0; i <= index; i++)
                store(builder, builder->first_centers[i], &builder->first[i]);
    }
    return !progress_is_due(index) ||
           progress_report(builder->reading->progress, "parsing",
                           (double)index / (double)builder->count, error);
}

static bool finish_set(SplatBuilder *builder, Error *error)
{
    Model *model = builder->reading->model;
    if (builder->mesh.vertex_count == 0)
        return error_set(error, "all its splats have values that are huge or not finite");
    if (builder->refused > 0)
        model_warn(model, "left out %zu splat%s with values that are huge or not finite",
                   builder->refused, builder->refused == 1 ? "" : "s");
    if (builder->mesh.splats->levels->count > 0)
        return splat_set_finish(builder->mesh.splats, builder->reading->progress, error);
    model_warn(model, "all its splats are transparent; showing their centres");
    splat_set_destroy(builder->mesh.splats);
    builder->mesh.splats = NULL;
    return true;
}

bool splat_builder_finish(SplatBuilder *builder, bool ok, Error *error)
{
    if (ok && finish_set(builder, error))
        return model_add_mesh(builder->reading->model, &builder->mesh, model_white_material(),
                              builder->origin.at, error);
    mesh_free(&builder->mesh);
    return false;
}
