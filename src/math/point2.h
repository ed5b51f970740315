/* A point in a plane. */
#ifndef MATH_POINT2_H
#define MATH_POINT2_H

typedef struct {
    double x, y;
} Point2;

#endif
