#include "raster/clip.h"

#include "math/scalar.h"

#include <math.h>
#include <string.h>

/* Positive inside the plane, and in proportion to the distance from it. */
static inline double signed_distance(const Frustum *frustum, int plane, ClipPoint p)
{
    const double distances[CLIP_PLANES] = {p.z, p.x - frustum->min_x * p.w,
                                           frustum->max_x * p.w - p.x, p.y - frustum->min_y * p.w,
                                           frustum->max_y * p.w - p.y};
    return distances[plane];
}

static inline ClipPoint lerp_point(ClipPoint a, ClipPoint b, double t)
{
    return (ClipPoint){lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t), lerp(a.w, b.w, t)};
}

static bool is_finite(ClipPoint p)
{
    return isfinite(p.x + p.y + p.z + p.w);
}

/* Bit i is set if the point is outside plane i. */
static inline unsigned outcode(const Frustum *frustum, ClipPoint p)
{
    unsigned code = 0;
#pragma GCC unroll 5
    for (int plane = 0; plane < CLIP_PLANES; plane++)
        code |= (unsigned)(signed_distance(frustum, plane, p) < 0) << plane;
    return code;
}

/* The Sutherland-Hodgman algorithm. */
Polygon clip_triangle(const Frustum *frustum, const ClipPoint *corners)
{
    Polygon polygon;
    polygon.count = 0;
    /* Most triangles that come here are wholly behind the eye. */
    if ((corners[0].z < 0 && corners[1].z < 0 && corners[2].z < 0) || !is_finite(corners[0]) ||
        !is_finite(corners[1]) || !is_finite(corners[2]) ||
        outcode(frustum, corners[0]) & outcode(frustum, corners[1]) & outcode(frustum, corners[2]))
        return polygon;
    memcpy(polygon.corners, corners, 3 * sizeof *corners);
    polygon.count = 3;
#pragma GCC unroll 5
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        ClipPoint kept[CLIP_MAX_CORNERS];
        int count = 0;
        for (int i = 0; i < polygon.count; i++) {
            ClipPoint a = polygon.corners[i],
                      b = polygon.corners[i + 1 < polygon.count ? i + 1 : 0];
            double da = signed_distance(frustum, plane, a), db = signed_distance(frustum, plane, b);
            if (da >= 0 && count < CLIP_MAX_CORNERS)
                kept[count++] = a;
            /* Always from the inside end, whichever way the edge runs in this polygon. */
            if ((da >= 0) != (db >= 0) && count < CLIP_MAX_CORNERS)
                kept[count++] =
                    da >= 0 ? lerp_point(a, b, da / (da - db)) : lerp_point(b, a, db / (db - da));
        }
        memcpy(polygon.corners, kept, (size_t)count * sizeof *kept);
        polygon.count = count;
    }
    return polygon;
}

/* The Liang-Barsky algorithm: each plane narrows the range of t in a + t (b - a). */
bool clip_segment(const Frustum *frustum, ClipPoint ends[2])
{
    ClipPoint a = ends[0], b = ends[1];
    double enter = 0, leave = 1;
#pragma GCC unroll 5
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        double da = signed_distance(frustum, plane, a), db = signed_distance(frustum, plane, b);
        if (da < 0 && db < 0)
            return false;
        enter = da < 0 ? fmax(enter, da / (da - db)) : enter;
        leave = db < 0 ? fmin(leave, da / (da - db)) : leave;
    }
    ends[0] = lerp_point(a, b, enter);
    ends[1] = lerp_point(a, b, leave);
    return enter <= leave && is_finite(a) && is_finite(b);
}
