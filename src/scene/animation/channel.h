/* Keyframes: the values of one property over time, and interpolating between them. */
#ifndef SCENE_ANIMATION_CHANNEL_H
#define SCENE_ANIMATION_CHANNEL_H

#include "math/trs.h"

#include <stddef.h>
#include <stdint.h>

typedef enum {
    CHANNEL_TRANSLATION, /* x, y, z */
    CHANNEL_ROTATION,    /* a quaternion: x, y, z, w */
    CHANNEL_SCALE,       /* x, y, z */
    CHANNEL_WEIGHTS,     /* one for each of the node's morph weights */
} ChannelPath;

typedef enum {
    INTERPOLATION_STEP,
    INTERPOLATION_LINEAR,       /* spherical, for a rotation */
    INTERPOLATION_CUBIC_SPLINE, /* Hermite. A key is an in-tangent, a value and an out-tangent. */
} Interpolation;

/* The keys of one property of one node. Outside their times, the nearest key holds. */
typedef struct {
    uint32_t node;
    ChannelPath path;
    Interpolation interpolation;
    size_t key_count;
    float *times; /* in seconds; they never decrease */
    float *values;
    size_t value_count; /* of numbers, in all keys */
} Channel;

static inline size_t channel_values_per_key(const Channel *channel)
{
    return channel->interpolation == INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
}

/* Writes the channel's value at that time to `trs` or, for morph weights, to `weights`. */
void channel_sample(const Channel *channel, double seconds, Trs *trs, float *weights);

#endif
