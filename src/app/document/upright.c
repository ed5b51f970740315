#include "app/document/upright.h"

#include "import/capture.h"
#include "scene/measure/splat_subject.h"
#include "scenes/studio.h"

bool upright_set_up(World *world, Model *model, int guess, Error *error)
{
    DrawList list = {0};
    Vec3 up;
    Bounds subject;
    bool ok = model_flatten(model, &list, error) && splat_subject_up(&list, guess, &up, error) &&
              splat_subject_box(&list, studio_turn_for(up), &subject, error);
    draw_list_free(&list);
    return ok && studio_set_up_tilted(world, &model->asset, up, subject, error);
}

/* The box, after `turn`, of the vertices that are no outliers. */
static Bounds turned_bulk(const Asset *asset, const DrawList *list, Mat4 turn)
{
    const double ROUNDING = 1e-6;
    Bounds bulk = asset_bulk(asset), box = bounds_empty();
    bulk = bounds_grown(bulk, ROUNDING * bounds_radius(bulk));
    for (const DrawItem *item = list->items; item < list->items + list->count; item++) {
        for (uint32_t i = 0; i < item->mesh->vertex_count; i++) {
            Vec3 point = mat4_transform_point(&item->transform, mesh_position(item->mesh, i));
            if (vec3_distance(bounds_clamp(bulk, point), point) == 0)
                bounds_include(&box, mat4_transform_point(&turn, point));
        }
    }
    if (bounds_is_empty(box))
        bounds_include_box(&box, bulk, &turn);
    return box;
}

bool upright_set_up_by_cameras(World *world, Model *model, Error *error)
{
    const double COSINE_OF_5_DEGREES = 0.9962;
    Asset *asset = &model->asset;
    Vec3 up = capture_up(asset);
    if (fmax(fabs(up.x), fmax(fabs(up.y), fabs(up.z))) > COSINE_OF_5_DEGREES)
        return studio_set_up(world, asset, capture_up_axis(asset), error);
    DrawList list = {0};
    bool ok = model_flatten(model, &list, error) &&
              studio_set_up_tilted(world, asset, up, turned_bulk(asset, &list, studio_turn_for(up)),
                                   error);
    draw_list_free(&list);
    return ok;
}
