#include "import/precision.h"

#include "base/array.h"

#include <float.h>

enum { SAMPLES = 512 };

/* Nearer the origin, floats are less than 0.01 apart. */
static const double FAR = 1e5;

/* The ratio of distance to size at which the model has lost two of a float's seven digits. */
static const double FAR_RATIO = 100;

/* Evenly over the instances, and over the vertices of each. Returns the count. */
static size_t sample_vertices(const DrawList *list, double axes[3][SAMPLES])
{
    size_t count = 0;
    for (size_t i = 0; i < SAMPLES && list->count > 0; i++) {
        size_t place = i * list->count;
        const DrawItem *item = &list->items[place / SAMPLES];
        const Mesh *mesh = item->mesh;
        size_t vertex = (size_t)((uint64_t)(place % SAMPLES) * mesh->vertex_count / SAMPLES);
        Vec3 point =
            mat4_transform_point(&item->transform, vec3_from_floats(mesh->positions + 3 * vertex));
        axes[0][count] = point.x;
        axes[1][count] = point.y;
        axes[2][count++] = point.z;
    }
    return count;
}

/* Position and size are the median and the interquartile range, so that outliers do not count. */
double precision_lost(const DrawList *list)
{
    double axes[3][SAMPLES], distance = 0, size = 0;
    size_t count = sample_vertices(list, axes);
    for (int i = 0; i < 3 && count > 0; i++) {
        array_sort_numbers(axes[i], count);
        distance = fmax(distance, fabs(axes[i][count / 2]));
        size = fmax(size, axes[i][count * 3 / 4] - axes[i][count / 4]);
    }
    return distance >= FAR && distance > FAR_RATIO * size ? ldexp(FLT_EPSILON, ilogb(distance)) : 0;
}
