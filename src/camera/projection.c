#include "camera/projection.h"

/* The last column copies z into w, so dividing by w makes far things small. */
Mat4 projection_matrix(double fov, double aspect, double near, double far)
{
    double zoom = angle_cos(fov / 2) / angle_sin(fov / 2); /* takes the top of the view to y = 1 */
    double depth_scale = far / (far - near);
    return (Mat4){{
        {zoom / aspect, 0, 0, 0},
        {0, zoom, 0, 0},
        {0, 0, depth_scale, 1},
        {0, 0, -depth_scale * near, 0},
    }};
}
