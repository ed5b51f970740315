#include "import/finish.h"

#include "geometry/point_spacing.h"
#include "import/common/colors.h"
#include "import/geographic.h"
#include "scene/measure/outliers.h"
#include "scene/measure/splat_subject.h"

/* Points are drawn as discs that overlap a little, to close the gaps of an uneven scan. */
static const double POINT_OVERLAP = 1.15;

/* As a fraction of the cloud's radius. A few points should not grow into a surface. */
static const double MAX_POINT_SIZE = 0.025;

static bool set_point_size(Submesh *submesh, Error *error)
{
    double spacing;
    if (!point_spacing_estimate(&submesh->mesh, submesh->mesh.bounds, &spacing, error))
        return false;
    submesh->material.point_size =
        (float)fmin(POINT_OVERLAP * spacing, MAX_POINT_SIZE * bounds_radius(submesh->mesh.bounds));
    return true;
}

/* Outliers must not raise the limit on the size of points. */
static void limit_points_to_bulk(Asset *asset, const DrawList *list)
{
    Vec3 size = bounds_size(asset->bulk);
    for (size_t i = 0; i < list->count; i++) {
        Mat4 to_mesh;
        if (!mat4_invert(&list->items[i].transform, &to_mesh))
            continue;
        double radius = vec3_length(mat4_transform_direction(&to_mesh, size)) / 2;
        Material *material = &asset->submeshes[list->items[i].mesh_id].material;
        material->point_size = (float)fmin(material->point_size, MAX_POINT_SIZE * radius);
    }
}

static bool find_outliers(Model *model, const DrawList *list, Error *error)
{
    Asset *asset = &model->asset;
    if (splat_subject_exists(list)) { /* every capture has a background, so there is no warning */
        if (!splat_subject_box(list, mat4_identity(), &asset->bulk, error))
            return false;
        limit_points_to_bulk(asset, list);
        return true;
    }
    size_t count;
    if (!outliers_find(asset, list, &count, error))
        return false;
    if (count == 0)
        return true;
    limit_points_to_bulk(asset, list);
    size_t total = asset_primitive_count(asset);
    const char *kind = asset->point_count == total      ? "point"
                       : asset->triangle_count == total ? "triangle"
                       : asset->line_count == total     ? "line"
                                                        : "element";
    model_warn(model, "%zu outlying %s%s far from the rest, outside the view", count, kind,
               count == 1 ? " lies" : "s lie");
    return true;
}

static bool finish_flattened(Model *model, DrawList *list, Progress *progress, Error *error)
{
    Asset *asset = &model->asset;
    asset->bounds = draw_list_measure(list);
    colors_drop_all_black(asset, list);
    colors_highlight_plain_lines(asset);
    bool ok = geographic_project(model, list, error);
    for (size_t i = 0; ok && i < asset->submesh_count; i++) {
        Submesh *submesh = &asset->submeshes[i];
        if (!progress_report(progress, "finishing", (double)i / (double)asset->submesh_count,
                             error))
            return false;
        if (submesh->mesh.kind == PRIMITIVE_POINTS)
            ok = submesh->material.point_size > 0 || set_point_size(submesh, error);
    }
    return ok && find_outliers(model, list, error);
}

bool model_finish(Model *model, Progress *progress, Error *error)
{
    DrawList list = {0};
    bool ok = model_flatten(model, &list, error) && finish_flattened(model, &list, progress, error);
    draw_list_free(&list);
    return ok;
}
