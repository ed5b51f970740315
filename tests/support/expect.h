/* Assertions about vectors, matrices and text. */
#ifndef TESTS_SUPPORT_EXPECT_H
#define TESTS_SUPPORT_EXPECT_H

#include "math/mat4.h"

#include <check.h>
#include <string.h>

#define EXPECT_VEC3(actual, expected, tolerance)                                                   \
    expect_vec3(actual, expected, tolerance, #actual, __LINE__)
#define EXPECT_MAT4(actual, expected, tolerance)                                                   \
    expect_mat4(actual, expected, tolerance, #actual, __LINE__)
#define EXPECT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%.900s\" lacks \"%s\"", text, part)

static inline void expect_vec3(Vec3 actual, Vec3 expected, double tolerance, const char *name,
                               int line)
{
    ck_assert_msg(vec3_distance(actual, expected) <= tolerance,
                  "line %d: %s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g)", line, name, actual.x,
                  actual.y, actual.z, expected.x, expected.y, expected.z);
}

static inline void expect_mat4(Mat4 actual, Mat4 expected, double tolerance, const char *name,
                               int line)
{
    for (int i = 0; i < 16; i++) {
        double is = actual.m[i / 4][i % 4], should_be = expected.m[i / 4][i % 4];
        ck_assert_msg(fabs(is - should_be) <= tolerance, "line %d: %s[%d][%d] is %.9g, not %.9g",
                      line, name, i / 4, i % 4, is, should_be);
    }
}

#endif
