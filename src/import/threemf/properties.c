#include "import/threemf/properties.h"

#include "base/array.h"
#include "base/tree.h"
#include "import/io/scan.h"
#include "import/threemf/color.h"
#include "import/threemf/resource.h"
#include "import/threemf/texture.h"
#include "math/scalar.h"

#include <stdlib.h>

enum { MAX_LIST = 16 }; /* of layers, or of a composite's materials */

typedef enum {
    GROUP_BASE_MATERIALS,
    GROUP_COMPOSITES,
    GROUP_COLORS,
    GROUP_COORDINATES,
    GROUP_LAYERS,
    GROUP_TEXTURE, /* no group, but it has an id among them */
} GroupKind;

typedef union {
    struct {
        Pixel color;
        bool has_color;
    };
    float uv[2];
    uint32_t index; /* in the group of one layer */
} Property;

typedef struct PropertyGroup {
    uint32_t id; /* first, as the key of its tree */
    GroupKind kind;
    Property *items; /* for each <multi>, there are `list_size` */
    size_t count, capacity;

    uint32_t source;         /* the id of a composite's materials, or of the coordinates' texture */
    uint32_t list[MAX_LIST]; /* a composite's indices there, or the ids of the layers' groups */
    bool multiplies[MAX_LIST]; /* for each layer: otherwise it is mixed in by its alpha */
    size_t list_size;
    PackageTexture texture;
} PropertyGroup;

/* NULL if there is none. */
static const Property *item_of(const PropertyGroup *group, size_t index)
{
    return group && index < group->count ? &group->items[index] : NULL;
}

static bool is_material(const PropertyGroup *group)
{
    return group->kind == GROUP_BASE_MATERIALS || group->kind == GROUP_COMPOSITES;
}

/* With its alpha as the file gives it. */
static bool find_color(const PropertyGroup *group, size_t index, Pixel *color)
{
    const Property *item = item_of(group, index);
    if (!group || !item || !(is_material(group) || group->kind == GROUP_COLORS) || !item->has_color)
        return false;
    *color = item->color;
    return true;
}

/* Only a material can be translucent. Writers that do not use its alpha leave it zero. */
static Pixel surface_color(const PropertyGroup *group, size_t index)
{
    Pixel color;
    if (!find_color(group, index, &color))
        return 0;
    return is_material(group) && pixel_alpha(color) > 0 ? color : threemf_color_opaque(color);
}

/* Returns how many there are, up to MAX_LIST. */
static size_t read_indices(const Element *element, const char *name, uint32_t indices[MAX_LIST])
{
    const char *at = element_text(element, name);
    size_t count = 0;
    for (int64_t index; at && count < MAX_LIST && (at = scan_integer(at, &index));)
        indices[count++] = index >= 0 && index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
    return count;
}

static bool start_group(Properties *properties, GroupKind kind, const Element *element,
                        Error *error)
{
    if (++properties->group_count > MODEL_MAX_INSTANCES)
        return model_refuse_count(MODEL_MAX_INSTANCES, "groups of properties", error);
    PropertyGroup *group = resource_add(&properties->groups, sizeof *group, element, error);
    properties->group = group;
    if (!group)
        return false;
    group->kind = kind;
    if (kind == GROUP_TEXTURE)
        group->texture = package_texture_read(element, properties->package, properties->model);
    group->list_size =
        read_indices(element, kind == GROUP_LAYERS ? "pids" : "matindices", group->list);
    if (group->list_size == MAX_LIST)
        model_warn(properties->model, "only the first %d layers or mixed materials are used",
                   MAX_LIST);
    const char *method = element_text(element, "blendmethods");
    for (size_t i = 1; method && i < group->list_size; i++, method = scan_word(scan_blanks(method)))
        group->multiplies[i] = scan_keyword(method, "multiply");
    group->source = UINT32_MAX;
    return element_optional_index(element, kind == GROUP_COORDINATES ? "texid" : "matid",
                                  &group->source, error);
}

static bool append(PropertyGroup *group, Property item, Error *error)
{
    if (!ARRAY_RESERVE(group->items, group->capacity, group->count + 1))
        return error_out_of_memory(error);
    group->items[group->count++] = item;
    return true;
}

static bool add_color(Properties *properties, const Element *element, Error *error)
{
    const char *text = element_text(element, "displaycolor");
    Property item = {0};
    item.has_color = threemf_color_parse(text ? text : element_text(element, "color"), &item.color);
    return append(properties->group, item, error);
}

/* The weighted mean of its materials' colours. Weights that are all zero are equal. */
static bool add_composite(Properties *properties, const Element *element, Error *error)
{
    PropertyGroup *group = properties->group;
    const PropertyGroup *materials = resource_find(&properties->groups, group->source);
    const char *at = element_text(element, "values");
    double weights[MAX_LIST] = {0}, total = 0, sums[3] = {0};
    for (size_t i = 0; at && i < group->list_size && (at = scan_number(at, true, &weights[i]));
         i++) {
        weights[i] = clamp(weights[i], 0, 1);
        total += weights[i];
    }
    Property item = {.has_color = group->list_size > 0};
    for (size_t i = 0; i < group->list_size; i++) {
        Pixel color = 0;
        item.has_color &= find_color(materials, group->list[i], &color);
        for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
            sums[channel] += pixel_channel(color, channel) *
                             (total > 0 ? weights[i] / total : 1 / (double)group->list_size);
    }
    item.color = pixel_rgb((int)lrint(sums[0]), (int)lrint(sums[1]), (int)lrint(sums[2]));
    return append(group, item, error);
}

/* 3MF's v runs upward. */
static bool add_coordinates(Properties *properties, const Element *element, Error *error)
{
    double u = 0, v = 0;
    if (!element_numbers(element, "u", &u, 1, error) ||
        !element_numbers(element, "v", &v, 1, error))
        return false;
    bool is_finite = isfinite((float)u) && isfinite((float)v);
    Property item = {.uv = {is_finite ? (float)u : 0, is_finite ? (float)(1 - v) : 0}};
    return append(properties->group, item, error);
}

/* Indices that are left out are zero. */
static bool add_layers(Properties *properties, const Element *element, Error *error)
{
    uint32_t indices[MAX_LIST] = {0};
    if (!element_text(element, "pindices"))
        return error_set(error, "<multi> has no pindices");
    read_indices(element, "pindices", indices);
    for (size_t i = 0; i < properties->group->list_size; i++)
        if (!append(properties->group, (Property){.index = indices[i]}, error))
            return false;
    return true;
}

bool properties_read_element(Properties *properties, const Element *element, Error *error)
{
    static const struct {
        const char *name, *item;
        bool (*add)(Properties *properties, const Element *element, Error *error);
    } KINDS[] = {
        [GROUP_BASE_MATERIALS] = {"basematerials", "base", add_color},
        [GROUP_COMPOSITES] = {"compositematerials", "composite", add_composite},
        [GROUP_COLORS] = {"colorgroup", "color", add_color},
        [GROUP_COORDINATES] = {"texture2dgroup", "tex2coord", add_coordinates},
        [GROUP_LAYERS] = {"multiproperties", "multi", add_layers},
        [GROUP_TEXTURE] = {"texture2d", NULL, NULL},
    };
    const PropertyGroup *group = properties->group;
    if (group && KINDS[group->kind].item && element_starts(element, KINDS[group->kind].item))
        return KINDS[group->kind].add(properties, element, error);
    for (GroupKind kind = 0; kind < ARRAY_LENGTH(KINDS); kind++)
        if (element_starts(element, KINDS[kind].name))
            return start_group(properties, kind, element, error);
    return true;
}

static void free_group(void *resource)
{
    PropertyGroup *group = resource;
    package_texture_free(&group->texture);
    free(group->items);
    free(group);
}

void properties_free(Properties *properties)
{
    tree_free(&properties->groups, free_group);
}

/* The properties of a triangle's corners in one group. */
typedef struct {
    const PropertyGroup *group;
    uint32_t indices[3];
} Layer;

typedef enum { BLEND_REPLACE, BLEND_MIX, BLEND_MULTIPLY } Blend;

/* These three return false, and leave the style as it is, if the layer is missing. */

static bool apply_texture(Properties *properties, Layer layer, Blend blend, Pixel backdrop,
                          FaceStyle *style)
{
    const Pixel WHITE = pixel_rgb(255, 255, 255);
    PropertyGroup *source = resource_find(&properties->groups, layer.group->source);
    for (int i = 0; i < 3; i++)
        if (!source || !item_of(layer.group, layer.indices[i]))
            return false;
    if (style->texture != 0) {
        model_warn(properties->model, "only the lowest of several layered textures is drawn");
        return true;
    }
    const BakedTexture *copy = package_texture_bake(
        &source->texture, blend == BLEND_MULTIPLY ? WHITE : threemf_color_opaque(backdrop),
        blend == BLEND_MIX, properties->package, properties->model);
    if (!copy)
        return false;
    style->texture = copy->texture;
    for (int i = 0; i < 3; i++) {
        const float *uv = layer.group->items[layer.indices[i]].uv;
        for (int axis = 0; axis < 2; axis++)
            style->uvs[i][axis] = uv[axis] * copy->uv_scale[axis] + copy->uv_offset[axis];
        style->colors[i] = blend == BLEND_MULTIPLY ? style->colors[i] : WHITE;
    }
    return true;
}

static bool apply_colors(Properties *properties, Layer layer, Blend blend, FaceStyle *style)
{
    Pixel colors[3];
    bool covers = blend != BLEND_MULTIPLY, shows = false;
    for (int i = 0; i < 3; i++) {
        if (!find_color(layer.group, layer.indices[i], &colors[i]))
            return false;
        covers &= blend == BLEND_REPLACE || pixel_alpha(colors[i]) == 255;
        shows |= pixel_alpha(colors[i]) > 0;
    }
    if (covers)
        style->texture = 0;
    else if (style->texture != 0 && blend == BLEND_MIX && shows)
        model_warn(properties->model, "a see-through colour over a texture is drawn as a tint");
    for (int i = 0; i < 3; i++)
        style->colors[i] = blend == BLEND_REPLACE ? surface_color(layer.group, layer.indices[i])
                           : blend == BLEND_MIX
                               ? threemf_color_mix(style->colors[i], colors[i])
                               : threemf_color_multiply(style->colors[i], colors[i]);
    return true;
}

static bool apply_layer(Properties *properties, Layer layer, Blend blend, Pixel object_color,
                        FaceStyle *style)
{
    if (!layer.group || layer.group->kind != GROUP_COORDINATES)
        return apply_colors(properties, layer, blend, style);
    Pixel backdrop = style->colors[0] != 0 ? style->colors[0] : object_color;
    return apply_texture(properties, layer, blend, backdrop != 0 ? backdrop : MODEL_UNCOLORED,
                         style);
}

/* The lowest layer is opaque. A material is only a base to lay colours on, so a layer that would
 * multiply it replaces it. */
static bool apply_layers(Properties *properties, Layer whole, Pixel object_color, FaceStyle *style)
{
    const PropertyGroup *group = whole.group;
    bool is_complete = group->list_size > 0, is_on_material = false;
    for (size_t i = 0; i < group->list_size; i++) {
        Layer layer = {.group = resource_find(&properties->groups, group->list[i])};
        for (int corner = 0; corner < 3; corner++) {
            const Property *item = item_of(group, whole.indices[corner] * group->list_size + i);
            layer.indices[corner] = item ? item->index : UINT32_MAX;
        }
        Blend blend = group->multiplies[i] ? BLEND_MULTIPLY : BLEND_MIX;
        if (style->colors[0] == 0 || (is_on_material && blend == BLEND_MULTIPLY))
            blend = BLEND_REPLACE;
        is_complete &= apply_layer(properties, layer, blend, object_color, style);
        is_on_material = layer.group && is_material(layer.group);
    }
    return is_complete;
}

FaceStyle properties_style(Properties *properties, uint32_t id, const uint32_t indices[3],
                           Pixel object_color)
{
    Layer layer = {resource_find(&properties->groups, id), {indices[0], indices[1], indices[2]}};
    FaceStyle style = {0};
    bool is_complete = layer.group && layer.group->kind == GROUP_LAYERS
                           ? apply_layers(properties, layer, object_color, &style)
                           : apply_layer(properties, layer, BLEND_REPLACE, object_color, &style);
    if (!is_complete)
        model_warn(
            properties->model,
            "some faces are grey, or lack a layer: their material, colour or texture is missing");
    return style;
}

Pixel properties_color(const Properties *properties, uint32_t id, uint32_t index)
{
    return surface_color(resource_find(&properties->groups, id), index);
}
