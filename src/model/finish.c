#include "model/finish.h"

#include "scene/normals.h"
#include "scene/spacing.h"

/* Discs overlap a little, to close the gaps of an uneven scan. */
static const double POINT_OVERLAP = 1.15;

/* As a share of the cloud's radius. A handful of points is no surface to be closed. */
static const double LARGEST_POINT = 0.025;

static bool size_points(Shape *shape, Error *error)
{
    double spacing;
    if (!spacing_estimate(&shape->mesh, shape->bounds, &spacing, error))
        return false;
    shape->material.point_size =
        (float)fmin(POINT_OVERLAP * spacing, LARGEST_POINT * bounds_radius(shape->bounds));
    return true;
}

bool model_finish(Model *model, Progress *progress, Error *error)
{
    Scene *scene = &model->scene;
    size_t triangles = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        triangles += scene->shapes[i].mesh.triangle_count;
    bool ok = true;
    for (size_t i = 0; ok && i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        if (!progress_report(progress, "finishing", (double)i / (double)scene->shape_count, error))
            return false;
        if (mesh_is_cloud(&shape->mesh))
            ok = shape->material.point_size > 0 || size_points(shape, error);
        else if (!shape->mesh.normals && triangles <= FINISH_MAX_SMOOTHED)
            ok = normals_make(&shape->mesh, error);
    }
    return ok;
}
