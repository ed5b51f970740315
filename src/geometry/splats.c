#include "geometry/splats.h"

#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>

SplatSet *splat_set_create(size_t capacity, int degree, Error *error)
{
    if (capacity > SPLAT_MAX_COUNT) {
        error_set(error, "more than the limit of %d splats", SPLAT_MAX_COUNT);
        return NULL;
    }
    size_t stride =
        sizeof(PackedSplat) + 16 * (size_t)int_divide_up(3 * splat_harmonic_count(degree), 16);
    SplatSet *set = calloc(1, sizeof *set);
    void *splats = malloc((capacity + 1) * stride);
    if (!set || !splats) {
        free(set);
        free(splats);
        error_out_of_memory(error);
        return NULL;
    }
    *set = (SplatSet){degree, stride, capacity, .levels = {{.splats = splats}}};
    return set;
}

void splat_set_destroy(SplatSet *set)
{
    for (int i = 0; set && i < SPLAT_MAX_LEVELS; i++) {
        free(set->levels[i].splats);
        free(set->levels[i].clusters);
    }
    free(set);
}

uint32_t splat_pack_color(const float color[3])
{
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++)
        packed |= (uint32_t)clamp((color[i] - SPLAT_LEAST_COLOR) / SPLAT_COLOR_STEP + 0.5, 0, 1023)
                  << 10 * i;
    return packed;
}

/* R diag(scale^2) R^T. A quaternion of no length is no rotation. */
static void find_covariance(const Splat *splat, float covariance[6])
{
    double w = splat->rotation[0], x = splat->rotation[1], y = splat->rotation[2],
           z = splat->rotation[3];
    double norm = w * w + x * x + y * y + z * z, s = norm > 0 ? 2 / norm : 0;
    const double rotation[3][3] = {
        {1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
        {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
        {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}};
    for (int row = 0, at = 0; row < 3; row++) {
        for (int column = row; column < 3; column++) {
            double sum = 0;
            for (int k = 0; k < 3; k++)
                sum += rotation[row][k] * rotation[column][k] * splat->scale[k] * splat->scale[k];
            covariance[at++] = (float)sum;
        }
    }
}

static bool is_in_range(const Splat *splat)
{
    bool ok = isfinite(splat->opacity) && isfinite(splat->rotation[3]);
    for (int i = 0; i < 3; i++)
        ok &= fabsf(splat->center[i]) < SPLAT_MAX_LENGTH &&
              fabsf(splat->scale[i]) < SPLAT_MAX_LENGTH && isfinite(splat->rotation[i]) &&
              isfinite(splat->color[i]);
    return ok;
}

bool splat_set_add(SplatSet *set, const Splat *splat)
{
    if (!is_in_range(splat))
        return false;
    if (splat->opacity < 1.0F / 255)
        return true;
    PackedSplat *packed = splat_at(set, 0, set->levels->count++);
    memset(packed, 0, set->stride);
    memcpy(packed->center, splat->center, sizeof packed->center);
    packed->opacity = fminf(splat->opacity, 1);
    packed->color = splat_pack_color(splat->color);
    find_covariance(splat, packed->covariance);
    for (int i = 0; i < 3 * splat_harmonic_count(set->degree); i++) {
        float steps = splat->harmonics[i / 3][i % 3] * (1 / SPLAT_HARMONIC_STEP);
        packed->harmonics[i] =
            (int8_t)((int)clamp(isnan(steps) ? 128 : steps + 128.5, 1, 255) - 128);
    }
    return true;
}
