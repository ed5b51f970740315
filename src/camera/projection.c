#include "camera/projection.h"

double projection_zoom(double fov)
{
    return angle_cos(fov / 2) / angle_sin(fov / 2);
}

/* The last column copies z into w, so dividing by w makes far things small. */
Mat4 projection_matrix(double fov, double aspect, double near, double far)
{
    double zoom = projection_zoom(fov);
    double depth_scale = far / (far - near);
    return (Mat4){{
        {zoom / aspect, 0, 0, 0},
        {0, zoom, 0, 0},
        {0, 0, depth_scale, 1},
        {0, 0, -depth_scale * near, 0},
    }};
}

Mat4 projection_ortho_matrix(double fov, double aspect, double focus, double near, double far)
{
    double scale = projection_zoom(fov) / focus;
    return (Mat4){{
        {scale / aspect, 0, 0, 0},
        {0, scale, 0, 0},
        {0, 0, 1 / (far - near), 0},
        {0, 0, -near / (far - near), 1},
    }};
}
