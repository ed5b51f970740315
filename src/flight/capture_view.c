#include "flight/capture_view.h"

#include "base/text.h"
#include "flight/script/script.h"
#include "math/scalar.h"

#include <string.h>

size_t capture_view_count(const World *world)
{
    return world->is_model && world->placement_count > 0 ? world->placements->asset.camera_count
                                                         : 0;
}

CaptureView capture_view(const World *world, size_t index, double aspect)
{
    const Asset *asset = &world->placements->asset;
    const CaptureCamera *camera = &asset->cameras[index];
    double fov = 2 * angle_of(1, fmax(camera->half_height, camera->half_width / aspect));
    return (CaptureView){{camera->position, camera->look, camera->up},
                         clamp(fov, angle_from_degrees(SCRIPT_MIN_FOV_DEGREES),
                               angle_from_degrees(SCRIPT_MAX_FOV_DEGREES)),
                         asset_camera_name(asset, index)};
}

bool capture_view_find(const World *world, const char *word, size_t *index, Error *error)
{
    size_t count = capture_view_count(world);
    if (count == 0)
        return error_set(error, "only a COLMAP model has cameras to look through");
    const Asset *asset = &world->placements->asset;
    for (*index = 0; *index < count; ++*index)
        if (strcmp(asset_camera_name(asset, *index), word) == 0)
            return true;
    int number = 0;
    bool ok = text_parse_integer(word, 0, (int)count - 1, &number, error);
    *index = (size_t)number;
    return ok || error_set(error,
                           "there is no camera '%.100s': give a number from 0 to %zu, or an "
                           "image's name, from '%s' to '%s'",
                           word, count - 1, asset_camera_name(asset, 0),
                           asset_camera_name(asset, count - 1));
}
