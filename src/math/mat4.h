/* Matrices for row vectors: v' = v * M. The translation is the last row, and A * B applies A
 * first. */
#ifndef MATH_MAT4_H
#define MATH_MAT4_H

#include "math/vec3.h"

#include <stdbool.h>

typedef struct {
    double m[4][4]; /* [row][column] */
} Mat4;

/* The matrix that takes the three axes to x, y and z, and the origin to `origin`. */
Mat4 mat4_from_axes(Vec3 x, Vec3 y, Vec3 z, Vec3 origin);
Mat4 mat4_identity(void);
Mat4 mat4_translation(Vec3 offset);
Mat4 mat4_scaling(Vec3 factors);

/* Looking back along the axis toward the origin, a positive angle turns clockwise. */
Mat4 mat4_rotation(Vec3 unit_axis, double angle);

Mat4 mat4_multiply(Mat4 first, Mat4 second);
bool mat4_are_equal(const Mat4 *a, const Mat4 *b);

/* The first three numbers of a row or a column. */
Vec3 mat4_row(const Mat4 *matrix, int row);
Vec3 mat4_column(const Mat4 *matrix, int column);

/* The rest take the last column to be (0, 0, 0, 1): no perspective. */
Vec3 mat4_transform_point(const Mat4 *matrix, Vec3 point);
Vec3 mat4_transform_direction(const Mat4 *matrix, Vec3 direction);

/* The greatest factor by which the transform stretches one of the axes. */
double mat4_max_scale(const Mat4 *transform);

/* Carries a face's normal, and with it its area, as the transform carries its corners. */
Mat4 mat4_cofactors(const Mat4 *transform);

/* Negative for a mirror. */
double mat4_determinant(const Mat4 *matrix);

/* False if the matrix is singular, and so has no inverse. */
bool mat4_invert(const Mat4 *matrix, Mat4 *inverse);

bool mat4_is_finite(const Mat4 *matrix);

#endif
