#include "flight/rig.h"

#include "camera/projection.h"

static double distance_ahead(const Camera *camera, Vec3 point)
{
    return vec3_dot(vec3_sub(point, camera->position), camera->look);
}

static void choose_orbit_target(Rig *rig)
{
    double radius = bounds_radius(rig->scene_bounds);
    double distance = rig->has_target ? distance_ahead(&rig->camera, rig->target) : 0;
    if (!(distance > 0))
        distance = distance_ahead(&rig->camera, bounds_center(rig->scene_bounds));
    /* With the centre beside or behind the camera, any point a little way ahead will do. */
    rig->camera.target_distance = distance > radius * 1e-6 ? distance : radius / 4;
}

Rig rig_at_home(const Scene *scene)
{
    Rig rig = {.camera = camera_new(),
               .fov = angle_from_degrees(PROJECTION_DEFAULT_FOV_DEGREES),
               .scene_bounds = scene->bounds};
    rig.camera.position = scene->home;
    rig_set_camera_type(&rig, CAMERA_LAND);
    return rig;
}

void rig_set_camera_type(Rig *rig, CameraType type)
{
    if (type == CAMERA_ORBIT && rig->camera.type != CAMERA_ORBIT)
        choose_orbit_target(rig);
    rig->camera.type = type;
}

void rig_look_at(Rig *rig, Vec3 target)
{
    camera_aim(&rig->camera, vec3_sub(target, rig->camera.position));
    rig->target = target;
    rig->has_target = true;
    choose_orbit_target(rig);
}

Mat4 rig_projection_matrix(const Rig *rig, const Scene *scene, double aspect)
{
    return projection_matrix(rig->fov, aspect, scene->near, scene->far);
}
