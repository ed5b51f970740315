#include "import/threemf/part.h"

#include "base/array.h"
#include "base/text.h"
#include "base/tree.h"
#include "import/threemf/paint.h"
#include "import/threemf/properties.h"
#include "import/threemf/resource.h"

#include <stdlib.h>

typedef struct {
    Part *part;
    Archive *package;
    size_t number, resource_count;
    const SlicerSettings *settings;
    Model *model;
    Properties properties;

    PartObject *object; /* the one being read, if any; the rest is about it */
    bool is_printed;
    uint32_t default_group, default_index, triangles_seen, components_seen;
    Pixel default_color;
    Origin origin;
    PaintDecoder paint;
} PartReader;

static bool count_resource(PartReader *reader, Error *error)
{
    return ++reader->resource_count <= 2 * (size_t)MODEL_MAX_INSTANCES ||
           error_set(error, "more objects than the limit of %d instances", MODEL_MAX_INSTANCES);
}

static bool start_model(PartReader *reader, const Element *element, Error *error)
{
    static const char *const NAMES[] = {"micron", "millimeter", "centimeter",
                                        "inch",   "foot",       "meter"};
    static const double METRES[] = {1e-6, 1e-3, 1e-2, 0.0254, 0.3048, 1};
    (void)error;
    const char *name = element_text(element, "unit");
    int unit = text_find_name(name ? name : "millimeter", NAMES, ARRAY_LENGTH(NAMES));
    if (unit < 0)
        model_warn(reader->model, "\"%s\" is not one of 3MF's units", name);
    reader->part->unit = unit < 0 ? 0 : METRES[unit];
    return true;
}

static bool start_object(PartReader *reader, const Element *element, Error *error)
{
    PartObject *object = resource_add(&reader->part->objects, sizeof *object, element, error);
    reader->object = object;
    reader->is_printed = !element_has(element, "type", "other") &&
                         !element_has(element, "type", "support") &&
                         !element_has(element, "type", "solidsupport");
    reader->default_group = UINT32_MAX;
    reader->default_index = reader->triangles_seen = reader->components_seen = 0;
    if (!object || !count_resource(reader, error) ||
        !asset_add_name(&reader->model->asset, element_text(element, "name"), &object->name,
                        error) ||
        !element_optional_index(element, "pid", &reader->default_group, error) ||
        !element_optional_index(element, "pindex", &reader->default_index, error))
        return false;
    reader->default_color =
        properties_color(&reader->properties, reader->default_group, reader->default_index);
    reader->origin = (Origin){0};
    paint_reset(&reader->paint);
    reader->paint.draft = &object->draft;
    return true;
}

static bool end_object(PartReader *reader, Error *error)
{
    bool ok = !reader->object || paint_finish(&reader->paint, error);
    reader->object = NULL;
    return ok;
}

static bool start_vertex(PartReader *reader, const Element *element, Error *error)
{
    /* Midpoints follow the file's vertices, whose numbers must not change. */
    if (reader->object && reader->paint.midpoint_count > 0)
        return error_set(error, "a <vertex> comes after the triangles");
    Vec3 position = {0};
    return !reader->object ||
           (element_numbers(element, "x", &position.x, 1, error) &&
            element_numbers(element, "y", &position.y, 1, error) &&
            element_numbers(element, "z", &position.z, 1, error) &&
            draft_add_vertex(&reader->object->draft, &reader->origin, position, error));
}

/* A triangle's group and first index default to the object's, and the others to the first. */
static bool read_style(PartReader *reader, const Element *element, FaceStyle *style, Error *error)
{
    uint32_t id = reader->default_group, indices[3] = {reader->default_index};
    if (!element_optional_index(element, "pid", &id, error))
        return false;
    if (id == UINT32_MAX)
        return true;
    if (!element_optional_index(element, "p1", &indices[0], error))
        return false;
    indices[1] = indices[2] = indices[0];
    if (!element_optional_index(element, "p2", &indices[1], error) ||
        !element_optional_index(element, "p3", &indices[2], error))
        return false;
    *style = properties_style(&reader->properties, id, indices, reader->default_color);
    return true;
}

static bool read_corners(PartReader *reader, const Element *element, uint32_t corners[3],
                         Error *error)
{
    static const char *const NAMES[] = {"v1", "v2", "v3"};
    size_t count = reader->object->draft.vertex_count - reader->paint.midpoint_count;
    for (int i = 0; i < 3; i++) {
        if (!element_index(element, NAMES[i], &corners[i], error))
            return false;
        if (corners[i] >= count)
            return error_set(error, "vertex index %u is out of range: there are %zu vertices",
                             corners[i], count);
    }
    return true;
}

static bool leave_out(PartReader *reader)
{
    model_warn(reader->model, "left out its modifier, negative and support volumes");
    return true;
}

/* Painted colours override the triangle's own property, which overrides its volume's filament. */
static bool start_triangle(PartReader *reader, const Element *element, Error *error)
{
    PartObject *object = reader->object;
    if (!object)
        return true;
    VolumeSettings volume = slicer_triangle(reader->settings, object->id, reader->triangles_seen++);
    if (!reader->is_printed || volume.is_hidden)
        return leave_out(reader);
    uint32_t corners[3];
    Pixel filament = slicer_filament_color(reader->settings, volume.filament);
    FaceStyle style = {.colors = {filament, filament, filament}};
    if (!read_corners(reader, element, corners, error) ||
        !read_style(reader, element, &style, error))
        return false;
    const char *paint = element_text(element, "paint_color");
    if (!paint)
        paint = element_vendor_text(element, "mmu_segmentation");
    return paint && *paint ? paint_add_triangle(&reader->paint, corners, &style, paint, error)
                           : draft_add_triangle(&object->draft, corners, &style, error);
}

/* 3MF's matrices are for row vectors too. */
static bool read_transform(const Element *element, Mat4 *transform, Error *error)
{
    const char *text = element_text(element, "transform");
    double numbers[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (text && *text && !element_numbers(element, "transform", numbers, 12, error))
        return false;
    *transform = mat4_identity();
    for (int i = 0; i < 12; i++)
        transform->m[i / 3][i % 3] = numbers[i];
    return true;
}

static bool start_link(PartReader *reader, const Element *element, Error *error)
{
    PartObject *owner = reader->object ? reader->object : &reader->part->build;
    PartLink link = {.part = reader->number, .line = element->line};
    const char *path = element_text(element, "path");
    if (path && *path && !archive_find(reader->package, path, &link.part))
        return error_set(error, "the part %s is missing", path);
    if (!element_index(element, "objectid", &link.id, error) ||
        !read_transform(element, &link.transform, error) || !count_resource(reader, error))
        return false;
    /* An item whose object has a mesh, and no components, is its own only part. */
    const SlicerSettings *settings = reader->settings;
    VolumeSettings volume =
        reader->object ? slicer_component(settings, owner->id, link.id, reader->components_seen++)
                       : slicer_component(settings, link.id, link.id, 0);
    if (reader->object && volume.is_hidden)
        return leave_out(reader);
    link.filament = volume.filament;
    link.name = reader->object ? NODE_UNNAMED : slicer_object(settings, link.id).name;
    /* PrusaSlicer's further instances of an object have it as a component. */
    if (link.filament == 0 && (!reader->object || settings->is_prusa))
        link.filament = slicer_object(settings, link.id).filament;
    if (!ARRAY_RESERVE(owner->links, owner->link_capacity, owner->link_count + 1))
        return error_out_of_memory(error);
    owner->links[owner->link_count++] = link;
    return true;
}

static bool on_element(void *context, const Element *element, Error *error)
{
    static const struct {
        const char *name;
        bool (*start)(PartReader *reader, const Element *element, Error *error);
    } ELEMENTS[] = {
        {"triangle", start_triangle}, {"vertex", start_vertex}, {"component", start_link},
        {"item", start_link},         {"object", start_object}, {"model", start_model},
    };
    PartReader *reader = context;
    if (!element->attributes)
        return !element_ends(element, "object") || end_object(reader, error);
    for (size_t i = 0; i < ARRAY_LENGTH(ELEMENTS); i++)
        if (element_starts(element, ELEMENTS[i].name))
            return ELEMENTS[i].start(reader, element, error);
    if (element_starts(element, "beamlattice") || element_starts(element, "booleanshape"))
        model_warn(reader->model, "left out its <%s>, which is not drawn", element->name);
    return reader->object || properties_read_element(&reader->properties, element, error);
}

bool part_read(Part *part, Archive *package, size_t number, const SlicerSettings *settings,
               Model *model, Error *error)
{
    PartReader reader = {.part = part,
                         .package = package,
                         .number = number,
                         .settings = settings,
                         .model = model,
                         .properties = {.package = package, .model = model},
                         .paint = {.package = package, .settings = settings, .model = model}};
    part->is_read = true;
    bool ok = package_parse(package, number, on_element, &reader, error);
    properties_free(&reader.properties);
    paint_reset(&reader.paint);
    return ok;
}

static void free_object(void *resource)
{
    PartObject *object = resource;
    draft_free(&object->draft);
    free(object->variants);
    free(object->links);
    free(object);
}

void part_free(Part *part)
{
    tree_free(&part->objects, free_object);
    free(part->build.links);
}

PartObject *part_find_object(const Part *part, uint32_t id)
{
    return resource_find(&part->objects, id);
}
