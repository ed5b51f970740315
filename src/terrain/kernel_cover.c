/* What covers the ground, by its height and slope: lake, sand, meadow, forest, scree, rock or snow.
 * Noise moves the borders, which stay sharp. */
#include "math/triples.h"
#include "terrain/kernel_noise.h"

/* Gamma-encoded, from 0 to 255. */
static const float MEADOW[] = {84, 116, 46}, DRY_MEADOW[] = {116, 128, 56}, FOREST[] = {38, 66, 38};
static const float SCREE[] = {118, 112, 94}, ROCK[] = {78, 80, 86}, PALE_ROCK[] = {128, 122, 114};
static const float SNOW[] = {214, 222, 238}, SAND[] = {158, 150, 118};
static const float SHALLOWS[] = {48, 108, 98}, DEEP_WATER[] = {10, 42, 62};

void KERNEL(kernel_forest)(const Terrain *terrain, GroundPoints *points)
{
    const Layer woods = layer_of(terrain, points, 950), glades = layer_of(terrain, points, 210);
    for (int i = 0; i < points->count; i += LANES) {
        Floats x = floats_load(points->x + i), z = floats_load(points->z + i);
        Floats height = floats_load(points->height + i), slope = floats_load(points->slope + i);
        Floats patch = layer_detail(&woods, x, z) + 0.45F * layer_detail(&glades, x, z);
        Floats suits = ramp(height - terrain->water_level, 2.5F, 6) * ramp(slope, 1.15F, 0.85F) *
                       ramp(height - terrain->tree_line - 260 * patch, 60, -90);
        /* Valley floors are more open than slopes, and any meadow has a few trees. */
        Floats density = ramp(patch + 0.5F * floats_min(slope, floats_all(0.5F)), -0.02F, 0.16F);
        floats_store(points->forest + i,
                     suits * floats_lerp(floats_all(0.012F), floats_all(1), density));
    }
}

LANES_INLINE Triples mix(Triples color, const float other[3], Floats share)
{
    return triples_lerp(color, triples_all(other), share);
}

typedef struct {
    Floats height, upward, crease, forest;
    Floats broad, medium, fine; /* noise */
} CoverInputs;

LANES_INLINE Triples land_color(const Terrain *terrain, const CoverInputs *ground)
{
    Floats ragged = ground->medium + 0.7F * ground->fine,
           altitude = ground->height + 130 * ground->broad + 60 * ragged;
    Triples color =
        mix(triples_all(MEADOW), DRY_MEADOW, ramp(ground->broad + 0.8F * ragged, -0.5F, 0.8F));
    color = mix(color, SCREE, ramp(altitude + 160 * ground->crease - terrain->tree_line, 130, 380));
    color = mix(color, FOREST, ground->forest);
    Triples rock = mix(triples_all(ROCK), PALE_ROCK,
                       ramp(ground->crease + ragged + ground->broad, -0.7F, 0.8F));
    color = triples_lerp(
        color, rock, ramp(ground->upward + 0.07F * ragged + 0.12F * ground->forest, 0.76F, 0.68F));
    color = triples_scale(color, 1 + 0.13F * ground->fine + 0.14F * ground->crease);
    /* Snow lies lower in gullies, and slides off cliffs. */
    Floats snow =
        altitude - terrain->snow_line - 330 * ground->crease + 1100 * (ground->upward - 0.72F);
    return mix(color, SNOW, ramp(snow, -25, 25));
}

LANES_INLINE Ints to_byte(Floats value)
{
    return ints_round(floats_clamp(value, 0, 255));
}

void KERNEL(kernel_cover)(const Terrain *terrain, const GroundPoints *points, const float *upward,
                          TerrainTexel *texels)
{
    const Layer broad = layer_of(terrain, points, 620), medium = layer_of(terrain, points, 130),
                fine = layer_of(terrain, points, 31), finest = layer_of(terrain, points, 7);
    for (int i = 0; i < points->count; i += LANES) {
        Floats x = floats_load(points->x + i), z = floats_load(points->z + i);
        CoverInputs ground = {floats_load(points->height + i),
                              floats_load(upward + i),
                              floats_load(points->crease + i),
                              floats_load(points->forest + i),
                              layer_detail(&broad, x, z),
                              layer_detail(&medium, x, z),
                              layer_detail(&fine, x, z) + 0.7F * layer_detail(&finest, x, z)};
        Floats depth = terrain->water_level - ground.height;
        Triples color = mix(land_color(terrain, &ground), SAND,
                            ramp(depth + 0.35F * ground.fine, -1.1F, -0.6F));
        color = mix(color, SHALLOWS, ramp(depth, -0.1F, 0.7F));
        color = mix(color, DEEP_WATER, ramp(depth, -1, 6));
        /* A signed distance, so that filtering leaves the shore where it is. */
        Ints wetness = to_byte(128 + depth * (400 / points->footprint));
        Ints red = to_byte(color.x), green = to_byte(color.y), blue = to_byte(color.z);
        for (int lane = 0; lane < LANES && i + lane < points->count; lane++) {
            TerrainTexel *texel = &texels[i + lane];
            texel->color[0] = (uint8_t)red[lane];
            texel->color[1] = (uint8_t)green[lane];
            texel->color[2] = (uint8_t)blue[lane];
            texel->wetness = (uint8_t)wetness[lane];
        }
    }
}
