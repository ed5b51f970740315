/* How a surface looks: glTF's metal-roughness model. A zeroed Material is black and matte. */
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include "scene/texture.h"

#include <math.h>

/* Red, green and blue. Unless it is said to be linear, a colour is gamma-encoded as the screen's
 * are, and runs from 0 to 1. */
typedef float Color[3];

/* What the alpha of a texture or of a mesh's colours means. */
typedef enum {
    ALPHA_OPAQUE,
    ALPHA_MASK,  /* there is a hole where it is below `cutoff` */
    ALPHA_BLEND, /* the surface is see-through */
} AlphaMode;

/* The textures that vary a material, besides its base colour's. Each multiplies the material's own
 * value. Those that files pack into one image are listed together. */
typedef enum {
    MAP_OCCLUSION, /* how much ambient and reflected light reaches the surface */
    MAP_METALLIC,
    MAP_ROUGHNESS,
    MAP_SMOOTHNESS, /* in place of that */
    MAP_SPECULAR,   /* a colour, for `reflectance` */
    MAP_TRANSMISSION,
    MAP_NORMAL, /* in tangent space: red is toward the image's right, and green toward its top */
    MAP_EMISSION,
    MAP_COUNT,
} MapKind;

/* The new u and v are the dot products of these with (u, v, 1). */
typedef struct {
    float u[3], v[3];
} UvTransform;

#define UV_IDENTITY ((UvTransform){{1, 0, 0}, {0, 1, 0}})

typedef struct {
    const Texture *texture; /* or NULL */
    UvTransform transform;  /* of the mesh's coordinates */
    float strength;         /* of an occlusion or normal map; 1 takes it as it is */
    uint8_t channel;        /* PIXEL_RED or another, for a map of one number */
    bool uses_second_uvs;
    bool is_nearest; /* magnified texels are sharp squares */
} MaterialMap;

typedef struct {
    Color color;            /* the base colour */
    float metallic;         /* from 0 to 1 */
    float smoothness;       /* one less the roughness. At 0 there is no specular term. */
    float reflectance;      /* head on, of what is not metal, if more than the usual 0.04 */
    Color emission;         /* linear, and may be over 1 */
    float transmission;     /* the share of diffuse light that passes through, as through glass */
    const Texture *texture; /* of the base colour; optional, and the mesh needs uvs */
    bool is_nearest;        /* as in a map, for that */
    MaterialMap maps[MAP_COUNT];
    AlphaMode alpha_mode;
    float transparency; /* alpha is multiplied by one less this */
    float cutoff;
    float point_size;                   /* the diameter of a cloud's points, in the mesh's units */
    const struct TerrainPatch *terrain; /* for a terrain's tile, whose texels are its surface */
    const struct ColorScale *color_scale; /* if its colours stand for data */
    bool is_water;                        /* see Water */
    bool is_unlit;
    bool two_sided; /* otherwise the backs of faces are not drawn */
} Material;

static inline bool material_emits(const Material *material)
{
    return material->emission[0] > 0 || material->emission[1] > 0 || material->emission[2] > 0;
}

static inline bool material_has_maps(const Material *material)
{
    for (int kind = 0; kind < MAP_COUNT; kind++)
        if (material->maps[kind].texture)
            return true;
    return false;
}

static inline bool material_needs_uvs(const Material *material)
{
    return material->texture || material_has_maps(material);
}

static inline bool material_is_see_through(const Material *material)
{
    return material->alpha_mode == ALPHA_BLEND || material->transmission > 0;
}

/* A Blinn-Phong lobe of that specular power is as wide as GGX's where roughness^4 = 2 / (power +
 * 2). */
static inline float material_smoothness_of_power(float power)
{
    return power >= 2 ? 1 - sqrtf(sqrtf(2 / (power + 2))) : 0;
}

/* At full strength, in the mesh's first coordinates as they are. */
static inline MaterialMap material_map(const Texture *texture, int channel)
{
    return (MaterialMap){texture, UV_IDENTITY, .strength = 1, .channel = (uint8_t)channel};
}

/* For a map that a file names, but that cannot be used. Files set its factor to 1 and leave the
 * rest to the map, so the surface stops being metal, glowing or glass as a whole. */
void material_drop_map(Material *material, MapKind kind);

/* To `count` pairs of coordinates. */
void uv_transform_apply(const UvTransform *transform, float *uvs, size_t count);

bool uv_transforms_are_equal(const UvTransform *a, const UvTransform *b);

/* What takes coordinates that have been through `applied` to where `wanted` would have put them.
 * False if nothing finite does. */
bool uv_transform_after(UvTransform applied, UvTransform wanted, UvTransform *result);

#endif
