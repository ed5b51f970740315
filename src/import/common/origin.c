#include "import/common/origin.h"

#include "base/array.h"

typedef struct {
    Vec3 median, deviation; /* the median absolute deviation, on each axis */
} Spread;

static Vec3 median_of(const Vec3 *points, int count)
{
    double axes[3][ORIGIN_SAMPLE];
    for (int i = 0; i < count; i++) {
        axes[0][i] = points[i].x;
        axes[1][i] = points[i].y;
        axes[2][i] = points[i].z;
    }
    for (int axis = 0; axis < 3; axis++)
        array_sort_numbers(axes[axis], (size_t)count);
    return vec3(axes[0][count / 2], axes[1][count / 2], axes[2][count / 2]);
}

static Spread spread_of(const Vec3 *points, int count)
{
    Vec3 median = median_of(points, count), deviations[ORIGIN_SAMPLE];
    for (int i = 0; i < count; i++) {
        Vec3 offset = vec3_sub(points[i], median);
        deviations[i] = vec3(fabs(offset.x), fabs(offset.y), fabs(offset.z));
    }
    return (Spread){median, median_of(deviations, count)};
}

/* Whether x and y vary so little, compared with their size or with z, that they may be degrees. */
static bool may_be_degrees(Spread spread)
{
    const double MAX_DEGREES = 360, MAX_RELATIVE_WIDTH = 2e-5, MIN_HEIGHT_RATIO = 100;
    double size = fmax(fabs(spread.median.x), fabs(spread.median.y));
    double width = fmax(spread.deviation.x, spread.deviation.y);
    return size > 1 && size <= MAX_DEGREES && width > 0 &&
           (width < MAX_RELATIVE_WIDTH * size || spread.deviation.z > MIN_HEIGHT_RATIO * width);
}

/* To some 30 m, which a float holds exactly, so that a zero stays a zero. */
static double round_degrees(double degrees)
{
    const double STEPS = 4096;
    return round(degrees * STEPS) / STEPS;
}

static Vec3 choose(const Origin *origin)
{
    const double OUTLIER_DEVIATIONS = 100;
    Spread spread = spread_of(origin->sample, origin->sample_count);
    if (origin->is_in_degrees || may_be_degrees(spread))
        return vec3(round_degrees(spread.median.x), round_degrees(spread.median.y),
                    origin_along(spread.median.z));
    Vec3 first = origin->sample[0];
    bool is_outlier =
        origin->sample_count > 2 &&
        vec3_distance(first, spread.median) > OUTLIER_DEVIATIONS * vec3_length(spread.deviation);
    return origin_near(is_outlier ? spread.median : first);
}

void origin_observe(Origin *origin, Vec3 point)
{
    size_t index = origin->observed++;
    int count = origin->sample_count;
    if (origin->is_chosen || !isfinite(vec3_length(point)) ||
        (count > 0 && vec3_distance(point, origin->sample[count - 1]) == 0))
        return;
    origin->sample[count] = point;
    origin->starts[count] = index;
    origin->is_chosen = ++origin->sample_count == ORIGIN_SAMPLE;
    origin->at = choose(origin);
}

void origin_update(Origin *origin, Vec3 point, float *position)
{
    Vec3 before = origin->at;
    size_t end = origin->observed;
    float *positions = position - 3 * end;
    origin_observe(origin, point);
    if (vec3_distance(before, origin->at) == 0)
        return;
    for (int i = origin->sample_count - 1; i >= 0; end = origin->starts[i--])
        for (float *stored = positions + 3 * origin->starts[i]; stored < positions + 3 * end;
             stored += 3)
            if (isfinite(vec3_length(vec3_from_floats(stored))))
                vec3_to_floats(vec3_sub(origin->sample[i], origin->at), stored);
}
