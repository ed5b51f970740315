#include "flight/standard_view.h"

const char *const VIEW_NAMES[VIEW_COUNT] = {"front", "back",   "left", "right",
                                            "top",   "bottom", "iso"};

static const Vec3 LOOKS[VIEW_COUNT] = {{0, 0, 1},  {0, 0, -1}, {1, 0, 0},          {-1, 0, 0},
                                       {0, -1, 0}, {0, 1, 0},  {-0.6, -0.48, 0.85}};

/* The share of the picture's width or height that the extreme points may fill. */
static const double FILLED = 0.88, FILLED_WITH_DIMENSIONS = 0.76;

double view_distance(const Camera *camera, Bounds bounds, const ExtremePoints *extremes, Lens lens)
{
    double filled = lens.has_dimensions ? FILLED_WITH_DIMENSIONS : FILLED;
    double slope = filled * angle_sin(lens.fov / 2) / angle_cos(lens.fov / 2), distance = 0;
    for (int i = 0; i < (lens.has_dimensions ? BOUNDS_CORNERS : EXTREME_POINT_COUNT); i++) {
        Vec3 point = lens.has_dimensions ? bounds_corner(bounds, i) : extremes->points[i];
        Vec3 offset = vec3_sub(point, bounds_center(bounds));
        double extent = fmax(fabs(vec3_dot(offset, camera->up)),
                             fabs(vec3_dot(offset, camera->right)) / lens.aspect);
        /* A line seen end on has no extent, and must still be in front of the eye. */
        double radius = bounds_radius(bounds), ahead = vec3_dot(offset, camera->look);
        distance = fmax(distance, lens.is_ortho ? fmax(extent / slope, radius / 100)
                                                : fmax(extent / slope, radius / 4) - ahead);
    }
    return distance;
}

void view_frame(Camera *camera, View view, Bounds bounds, const ExtremePoints *extremes, Lens lens)
{
    view_frame_along(camera, LOOKS[view], bounds, extremes, lens);
}

void view_frame_along(Camera *camera, Vec3 look, Bounds bounds, const ExtremePoints *extremes,
                      Lens lens)
{
    CameraType type = camera->type;
    *camera = camera_new();
    camera->type = type;
    camera_aim(camera, look);
    camera->target_distance = view_distance(camera, bounds, extremes, lens);
    camera->position = vec3_advance(bounds_center(bounds), camera->look, -camera->target_distance);
}
