#include "scene/animation/channel.h"

/* A time, as a share of the way from one key to the next. Past either end they are the same key. */
typedef struct {
    const float *from, *to; /* their values */
    size_t width;           /* of a value */
    double share, seconds;
} KeyInterval;

static KeyInterval find_interval(const Channel *channel, double seconds)
{
    size_t key = 0;
    for (size_t count = channel->key_count; count > 1; count -= count / 2)
        key += channel->times[key + count / 2] <= seconds ? count / 2 : 0;
    size_t stride = channel->value_count / channel->key_count;
    size_t width = stride / channel_values_per_key(channel);
    const float *value = channel->values + key * stride + (stride > width ? width : 0);
    if (key + 1 == channel->key_count || seconds <= channel->times[key] ||
        channel->interpolation == INTERPOLATION_STEP)
        return (KeyInterval){value, value, width, 0, 0};
    double length = (double)channel->times[key + 1] - channel->times[key];
    return (KeyInterval){value, value + stride, width, (seconds - channel->times[key]) / length,
                         length};
}

static double interpolate(const Channel *channel, const KeyInterval *keys, size_t component)
{
    double t = keys->share, s = 1 - t, from = keys->from[component], to = keys->to[component];
    if (channel->interpolation != INTERPOLATION_CUBIC_SPLINE)
        return s * from + t * to;
    double leaving = (keys->from + keys->width)[component];
    double arriving = (keys->to - keys->width)[component];
    return s * s * (1 + 2 * t) * from + t * t * (1 + 2 * s) * to +
           keys->seconds * s * t * (s * leaving - t * arriving);
}

static Quaternion quaternion_at(const float *xyzw)
{
    return (Quaternion){vec3_from_floats(xyzw), xyzw[3]};
}

void channel_sample(const Channel *channel, double seconds, Trs *trs, float *weights)
{
    KeyInterval keys = find_interval(channel, seconds);
    if (channel->path == CHANNEL_WEIGHTS) {
        for (size_t i = 0; i < keys.width; i++)
            weights[i] = (float)interpolate(channel, &keys, i);
        return;
    }
    Vec3 xyz = vec3(interpolate(channel, &keys, 0), interpolate(channel, &keys, 1),
                    interpolate(channel, &keys, 2));
    if (channel->path != CHANNEL_ROTATION)
        *(channel->path == CHANNEL_SCALE ? &trs->scale : &trs->translation) = xyz;
    else if (channel->interpolation == INTERPOLATION_LINEAR)
        trs->rotation =
            quaternion_slerp(quaternion_at(keys.from), quaternion_at(keys.to), keys.share);
    else
        trs->rotation = (Quaternion){xyz, interpolate(channel, &keys, 3)};
}
