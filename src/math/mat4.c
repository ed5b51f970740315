#include "math/mat4.h"

Mat4 mat4_from_axes(Vec3 x, Vec3 y, Vec3 z, Vec3 origin)
{
    return (Mat4){{
        {x.x, x.y, x.z, 0},
        {y.x, y.y, y.z, 0},
        {z.x, z.y, z.z, 0},
        {origin.x, origin.y, origin.z, 1},
    }};
}

Mat4 mat4_identity(void)
{
    return mat4_translation(vec3(0, 0, 0));
}

Mat4 mat4_translation(Vec3 offset)
{
    return mat4_from_axes(vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), offset);
}

Mat4 mat4_scaling(Vec3 factors)
{
    return mat4_from_axes(vec3(factors.x, 0, 0), vec3(0, factors.y, 0), vec3(0, 0, factors.z),
                          vec3(0, 0, 0));
}

Mat4 mat4_rotation(Vec3 unit_axis, double angle)
{
    return mat4_from_axes(vec3_rotate(vec3(1, 0, 0), unit_axis, angle),
                          vec3_rotate(vec3(0, 1, 0), unit_axis, angle),
                          vec3_rotate(vec3(0, 0, 1), unit_axis, angle), vec3(0, 0, 0));
}

Mat4 mat4_multiply(Mat4 first, Mat4 second)
{
    Mat4 product = {0};
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.m[row][column] += first.m[row][k] * second.m[k][column];
    return product;
}

Vec3 mat4_row(const Mat4 *matrix, int row)
{
    return vec3(matrix->m[row][0], matrix->m[row][1], matrix->m[row][2]);
}

Vec3 mat4_column(const Mat4 *matrix, int column)
{
    return vec3(matrix->m[0][column], matrix->m[1][column], matrix->m[2][column]);
}

Vec3 mat4_transform_direction(const Mat4 *matrix, Vec3 direction)
{
    return vec3(vec3_dot(direction, mat4_column(matrix, 0)),
                vec3_dot(direction, mat4_column(matrix, 1)),
                vec3_dot(direction, mat4_column(matrix, 2)));
}

Vec3 mat4_transform_point(const Mat4 *matrix, Vec3 point)
{
    return vec3_add(mat4_transform_direction(matrix, point), mat4_row(matrix, 3));
}

double mat4_max_scale(const Mat4 *transform)
{
    double stretch = 0;
    for (int row = 0; row < 3; row++)
        stretch = fmax(stretch, vec3_length(mat4_row(transform, row)));
    return stretch;
}

Mat4 mat4_cofactors(const Mat4 *transform)
{
    Vec3 x = mat4_row(transform, 0), y = mat4_row(transform, 1), z = mat4_row(transform, 2);
    return mat4_from_axes(vec3_cross(y, z), vec3_cross(z, x), vec3_cross(x, y), vec3(0, 0, 0));
}

double mat4_determinant(const Mat4 *matrix)
{
    return vec3_dot(mat4_row(matrix, 0), vec3_cross(mat4_row(matrix, 1), mat4_row(matrix, 2)));
}

bool mat4_invert(const Mat4 *matrix, Mat4 *inverse)
{
    double scale = 1 / mat4_determinant(matrix);
    if (!isnormal(scale))
        return false;
    /* Each row of the inverse is at right angles to two of the columns. */
    Vec3 a = mat4_column(matrix, 0), b = mat4_column(matrix, 1), c = mat4_column(matrix, 2);
    Mat4 linear_inverse =
        mat4_from_axes(vec3_scale(vec3_cross(b, c), scale), vec3_scale(vec3_cross(c, a), scale),
                       vec3_scale(vec3_cross(a, b), scale), vec3(0, 0, 0));
    *inverse = mat4_multiply(mat4_translation(vec3_scale(mat4_row(matrix, 3), -1)), linear_inverse);
    return true;
}

bool mat4_is_finite(const Mat4 *matrix)
{
    for (int row = 0; row < 4; row++)
        if (!isfinite(vec3_length(mat4_row(matrix, row))))
            return false;
    return true;
}

bool mat4_are_equal(const Mat4 *a, const Mat4 *b)
{
    for (int i = 0; i < 16; i++)
        if (a->m[i / 4][i % 4] != b->m[i / 4][i % 4])
            return false;
    return true;
}
