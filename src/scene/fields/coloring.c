#include "scene/fields/coloring.h"

#include "base/array.h"
#include "math/scalar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ColorScale *add_scale(Asset *asset, ScaleKind kind, const char *title, Error *error)
{
    ColorScale *scale = calloc(1, sizeof *scale + (kind == SCALE_GROUPS ? asset->node_count : 0));
    if (!scale) {
        error_out_of_memory(error);
        return NULL;
    }
    scale->kind = kind;
    snprintf(scale->title, sizeof scale->title, "%s", title);
    asset->color_scale = scale;
    return scale;
}

static Material material_of(const ColorScale *scale, Pixel color)
{
    Material material = {.color_scale = scale, .two_sided = true};
    for (int i = 0; i < 3; i++)
        material.color[i] = (float)pixel_channel(color, i) / 255;
    return material;
}

/* In place of all its own colours, textures and material. */
static void set_flat_color(Submesh *submesh, const ColorScale *scale, Pixel color)
{
    Mesh *mesh = &submesh->mesh;
    free(mesh->colors);
    free(mesh->face_colors);
    free(mesh->uvs);
    free(mesh->second_uvs);
    free(mesh->uv_indices);
    mesh->colors = mesh->face_colors = mesh->uv_indices = NULL;
    mesh->uvs = mesh->second_uvs = NULL;
    float point_size = submesh->material.point_size;
    submesh->material = material_of(scale, color);
    submesh->material.point_size = point_size;
}

static void set_range(ColorScale *scale, ColoringStyle style, const ValueSummary *summary)
{
    scale->low = style.has_range ? style.low : summary->has_values ? summary->low : 0;
    scale->high = style.has_range ? style.high : summary->has_values ? summary->high : 0;
    if (!style.has_range && colormap_diverges(style.colormap) && scale->low < 0 &&
        scale->high > 0) {
        scale->high = fmax(scale->high, -scale->low);
        scale->low = -scale->high;
    }
    scale->has_lower = summary->has_values && summary->min < scale->low;
    scale->has_higher = summary->has_values && summary->max > scale->high;
    for (int i = 0; i < SCALE_STEPS; i++)
        scale->colors[i] = colormap_color(style.colormap, i / (SCALE_STEPS - 1.0));
}

/* In steps, and not clamped, so that it can be interpolated. A constant lies in the middle. */
static double place_of(const ColorScale *scale, double value)
{
    const double FAR_BEYOND = 1e6;
    double span = scale->high - scale->low;
    return SCALE_STEPS *
           (span > 0 ? clamp((value - scale->low) / span, -FAR_BEYOND, FAR_BEYOND) : 0.5);
}

/* Many programs store labels as floats, so the name counts for more than the type. */
static bool is_named_as_labels(const Field *field)
{
    static const char *const WORDS[] = {"class", "label", "cluster", "segment"};
    for (size_t i = 0; i < ARRAY_LENGTH(WORDS); i++)
        if (strcasestr(field->name, WORDS[i]))
            return true;
    return field->classes.names != NULL;
}

static bool has_classes(const Field *field, ColoringStyle style, const ValueSummary *summary)
{
    if (style.has_range || style.has_colormap || summary->is_continuous || !summary->has_values)
        return false;
    return is_named_as_labels(field) ||
           (!field->is_quantity && summary->distinct_count <= COLORMAP_CLASS_COLORS);
}

/* A class's colour follows from its number, so that it is the same in other files. If that one is
 * taken, it gets the next that is free. */
static Pixel choose_class_color(double value, bool is_taken[COLORMAP_CLASS_COLORS])
{
    if (!memchr(is_taken, false, COLORMAP_CLASS_COLORS))
        memset(is_taken, false, COLORMAP_CLASS_COLORS);
    int index = (int)(fmod(value, COLORMAP_CLASS_COLORS) + COLORMAP_CLASS_COLORS);
    while (is_taken[index % COLORMAP_CLASS_COLORS])
        index++;
    is_taken[index % COLORMAP_CLASS_COLORS] = true;
    return colormap_class_color(index);
}

static void set_classes(ColorScale *scale, ClassNames known, const ValueSummary *summary)
{
    _Static_assert((int)SUMMARY_MAX_DISTINCT <= SCALE_STEPS, "each class has a step");
    bool is_taken[COLORMAP_CLASS_COLORS] = {false};
    scale->class_count = (size_t)summary->distinct_count;
    for (int i = 0; i < summary->distinct_count; i++) {
        double value = scale->classes[i].value = summary->distinct[i];
        const char *name = value >= 0 && value < known.count ? known.names[(int)value] : NULL;
        snprintf(scale->classes[i].name, SCALE_NAME_SIZE, "%s", name ? name : "");
        scale->colors[i] = name && known.colors ? pixel_from_hex(known.colors[(int)value])
                                                : choose_class_color(value, is_taken);
    }
}

/* The index of its colour. */
static int step_of(const ColorScale *scale, const ValueSummary *summary, double value)
{
    if (isnan(value))
        return SCALE_MISSING;
    if (scale->kind == SCALE_NUMBERS)
        return (int)clamp(place_of(scale, value), 0, SCALE_STEPS - 1);
    int place = value_summary_place(summary, value);
    return place < summary->distinct_count && summary->distinct[place] == value ? place
                                                                                : SCALE_MISSING;
}

static bool add_places(Mesh *mesh, const ColorScale *scale, const ValueSummary *summary)
{
    mesh->uvs = mesh_allocate_numbers(2 * (size_t)mesh->vertex_count);
    for (size_t i = 0; mesh->uvs && i < mesh->vertex_count; i++) {
        double value = mesh->values[i] + mesh->value_offset;
        if (scale->kind == SCALE_CLASSES) {
            mesh->uvs[2 * i] = (float)step_of(scale, summary, value);
        } else if (!isnan(value)) {
            mesh->uvs[2 * i] = (float)place_of(scale, value);
            mesh->uvs[2 * i + 1] = 1;
        }
    }
    return mesh->uvs;
}

/* False if memory runs out. */
static bool map_values(Submesh *submesh, const ColorScale *scale, const ValueSummary *summary)
{
    Mesh *mesh = &submesh->mesh;
    const float *values = mesh->values ? mesh->values : mesh->face_values;
    if (!values && mesh->kind == PRIMITIVE_LINES) /* such as the outlines of cameras */
        return true;
    set_flat_color(submesh, scale,
                   values ? pixel_rgb(255, 255, 255) : scale->colors[SCALE_MISSING]);
    if (!values)
        return true;
    if (mesh->values && mesh->kind != PRIMITIVE_POINTS)
        return add_places(mesh, scale, summary);
    Pixel *colors = mesh_allocate_numbers(mesh_primitive_count(mesh));
    for (size_t i = 0; colors && i < mesh_primitive_count(mesh); i++)
        colors[i] = scale->colors[step_of(scale, summary, values[i] + mesh->value_offset)];
    *(mesh->values ? &mesh->colors : &mesh->face_colors) = colors;
    return colors;
}

bool coloring_by_field(World *world, ColoringStyle style, const ValueSummary *summary, Error *error)
{
    Asset *asset = &world->placements->asset;
    const Field *field = &asset->fields.loaded;
    ColorScale *scale =
        add_scale(asset, has_classes(field, style, summary) ? SCALE_CLASSES : SCALE_NUMBERS,
                  field->name, error);
    if (!scale)
        return false;
    scale->has_missing = summary->has_missing;
    scale->colors[SCALE_MISSING] = colormap_missing(style.colormap);
    if (scale->kind == SCALE_CLASSES)
        set_classes(scale, field->classes, summary);
    else
        set_range(scale, style, summary);
    for (size_t i = 0; i < asset->submesh_count; i++)
        if (!map_values(&asset->submeshes[i], scale, summary))
            return error_out_of_memory(error);
    return world_update(world, error);
}

static double height_at(const World *world, double y)
{
    Vec3 up = vec3_normalize(model_space_direction_from_world(&world->space, vec3(0, 1, 0)));
    return vec3_dot(model_space_point_from_world(&world->space, vec3(0, y, 0)), up);
}

/* A grid takes its colours from an image that lies over it. */
static bool drape_heights(HeightGrid *grid, const ColorScale *scale, Error *error)
{
    enum { MAX_SIDE = 4096 };
    const HeightLevel *level = grid->levels;
    GridPlace place = grid->place;
    for (; level->columns > MAX_SIDE || level->rows > MAX_SIDE; level++) {
        place.x += place.step_x / 2;
        place.y -= place.step_y / 2;
        place.step_x *= 2;
        place.step_y *= 2;
    }
    Texture *texture = texture_create(level->columns, level->rows, error);
    if (!texture)
        return false;
    for (int y = 0; y < level->rows; y++)
        for (int x = 0; x < level->columns; x++)
            texture_row(texture, 0, y)[x] = scale->colors[(int)clamp(
                place_of(scale, height_level_row(level, y)[x]), 0, SCALE_STEPS - 1)];
    texture_finish(texture, WRAP_CLAMP, WRAP_CLAMP);
    texture_destroy(grid->drape.texture);
    grid->drape = (Drape){texture, place};
    return true;
}

bool coloring_by_height(World *world, ColoringStyle style, Error *error)
{
    Asset *asset = &world->placements->asset;
    ColorScale *scale = add_scale(asset, SCALE_HEIGHT, "height", error);
    if (!scale)
        return false;
    double bottom = world->bounds.min.y, top = world->bounds.max.y;
    double low = height_at(world, bottom), high = height_at(world, top);
    set_range(scale, style,
              &(ValueSummary){true, .min = low, .max = high, .low = low, .high = high});
    if (top > bottom)
        scale->steps_per_y = (place_of(scale, high) - place_of(scale, low)) / (top - bottom);
    scale->steps_at_zero = place_of(scale, low) - scale->steps_per_y * bottom;
    for (size_t i = 0; i < asset->submesh_count; i++)
        set_flat_color(&asset->submeshes[i], scale, pixel_rgb(255, 255, 255));
    return (!asset->grid || drape_heights(asset->grid, scale, error)) && world_update(world, error);
}

bool coloring_by_groups(World *world, NodeGroups groups, Error *error)
{
    Asset *asset = &world->placements->asset;
    ColorScale *scale = add_scale(asset, SCALE_GROUPS, groups.title, error);
    if (!scale)
        return false;
    scale->class_count = groups.count;
    for (int i = 0; i < SCALE_STEPS && (size_t)i < groups.count; i++) {
        snprintf(scale->classes[i].name, SCALE_NAME_SIZE, "%s", groups.names[i]);
        scale->colors[i] = colormap_class_color(i);
    }
    for (int i = 0; i < COLORMAP_CLASS_COLORS; i++)
        scale->materials[i] = material_of(scale, colormap_class_color(i));
    for (size_t i = 0; i < asset->submesh_count; i++)
        set_flat_color(&asset->submeshes[i], scale, colormap_class_color(0));
    for (size_t i = 0; i < asset->node_count; i++) {
        const Node *node = &asset->nodes[i];
        if (node->submesh_count > 0)
            scale->node_materials[i] = (uint8_t)(groups.of_nodes[i] % COLORMAP_CLASS_COLORS);
        /* A cloud keeps its own material, for the size of its points. */
        for (uint32_t k = 0; k < node->submesh_count; k++)
            memcpy(asset->submeshes[node->first_submesh + k].material.color,
                   scale->materials[scale->node_materials[i]].color, sizeof(Color));
    }
    return world_update(world, error);
}
