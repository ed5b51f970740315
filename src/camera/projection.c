#include "camera/projection.h"

Mat4 projection_matrix(double fov, double aspect, double near, double far)
{
    double h = angle_cos(fov / 2) / angle_sin(fov / 2);
    double q = far / (far - near);
    return (Mat4){{
        {h / aspect, 0, 0, 0},
        {0, h, 0, 0},
        {0, 0, q, 1},
        {0, 0, -q * near, 0},
    }};
}
