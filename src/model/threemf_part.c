#include "model/threemf_part.h"

#include "base/array.h"
#include "base/text.h"
#include "model/scan.h"
#include "model/threemf_mesh.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Base materials, or a colour group. */
typedef struct {
    uint32_t id; /* first, as the key of its tree */
    Pixel *colors;
    size_t count, capacity;
} ColorGroup;

typedef struct {
    Part *part;
    const Package *package;
    size_t number, resource_count;
    const HiddenVolumes *hidden;
    Model *model;
    void *groups;
    ColorGroup *group; /* the one being read, if any */

    PartObject *object; /* likewise; the rest is about it */
    bool is_printed;
    uint32_t default_group, default_index, triangles_seen;
    MeshDraft draft;
} PartReader;

static int compare_ids(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void *find_resource(void *const *tree, uint32_t id)
{
    void **node = tfind(&id, tree, compare_ids);
    return node ? *node : NULL;
}

static bool count_resource(PartReader *reader, Error *error)
{
    return ++reader->resource_count <= 2 * (size_t)MODEL_MAX_INSTANCES ||
           error_set(error, "more objects than the limit of %d instances", MODEL_MAX_INSTANCES);
}

/* Zeroed but for its id, and owned by the tree. */
static void *add_resource(void **tree, size_t size, const Element *element, Error *error)
{
    uint32_t id;
    if (!element_index(element, "id", &id, error))
        return NULL;
    if (find_resource(tree, id)) {
        error_set(error, "id %u is used twice", id);
        return NULL;
    }
    uint32_t *resource = calloc(1, size);
    if (resource)
        *resource = id;
    if (resource && tsearch(resource, tree, compare_ids))
        return resource;
    free(resource);
    error_out_of_memory(error);
    return NULL;
}

static bool optional_index(const Element *element, const char *name, uint32_t *index, Error *error)
{
    const char *text = element_text(element, name);
    return !text || !*text || element_index(element, name, index, error);
}

static bool read_numbers(const Element *element, const char *name, double *numbers, int count,
                         Error *error)
{
    const char *text = element_text(element, name), *at = text;
    if (!text)
        return error_set(error, "<%s> has no %s", element->name, name);
    for (int i = 0; at && i < count; i++)
        at = scan_number(at, true, &numbers[i]);
    return (at && !*scan_blanks(at)) || error_set(error, "%s=\"%.200s\" is not %d number%s", name,
                                                  text, count, count == 1 ? "" : "s");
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

static bool start_group(PartReader *reader, const Element *element, Error *error)
{
    reader->group = add_resource(&reader->groups, sizeof(ColorGroup), element, error);
    return reader->group && count_resource(reader, error);
}

/* "#RRGGBB" or "#RRGGBBAA", or else 0. Writers that mean nothing by alpha leave it zero. */
static Pixel parse_color(const char *text)
{
    size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits != 6 && digits != 8)
        return 0;
    uint32_t rgba = (uint32_t)strtoul(text + 1, NULL, 16) << (digits == 6 ? 8 : 0);
    return __builtin_bswap32(rgba & 255 ? rgba : rgba | 255);
}

static bool start_color(PartReader *reader, const Element *element, Error *error)
{
    ColorGroup *group = reader->group;
    if (!group)
        return true;
    if (!ARRAY_RESERVE(group->colors, group->capacity, group->count + 1))
        return error_out_of_memory(error);
    const char *text = element_text(element, "displaycolor");
    group->colors[group->count++] = parse_color(text ? text : element_text(element, "color"));
    return true;
}

static bool start_object(PartReader *reader, const Element *element, Error *error)
{
    draft_free(&reader->draft);
    reader->object = add_resource(&reader->part->objects, sizeof(PartObject), element, error);
    reader->is_printed = !element_has(element, "type", "other") &&
                         !element_has(element, "type", "support") &&
                         !element_has(element, "type", "solidsupport");
    reader->default_group = UINT32_MAX;
    reader->default_index = reader->triangles_seen = 0;
    return reader->object && count_resource(reader, error) &&
           optional_index(element, "pid", &reader->default_group, error) &&
           optional_index(element, "pindex", &reader->default_index, error);
}

static bool end_object(PartReader *reader, Error *error)
{
    PartObject *object = reader->object;
    reader->object = NULL;
    if (!object || reader->draft.triangle_count == 0)
        return true;
    object->has_shape = true;
    object->shape = reader->model->scene.shape_count;
    object->origin = reader->draft.origin.at;
    return draft_add_to_model(&reader->draft, reader->model, error);
}

static bool start_vertex(PartReader *reader, const Element *element, Error *error)
{
    Vec3 position = {0};
    return !reader->object || (read_numbers(element, "x", &position.x, 1, error) &&
                               read_numbers(element, "y", &position.y, 1, error) &&
                               read_numbers(element, "z", &position.z, 1, error) &&
                               draft_add_vertex(&reader->draft, position, error));
}

/* A triangle's group and first index default to the object's, and the others to the first. */
static bool read_corner_colors(PartReader *reader, const Element *element, Pixel colors[3],
                               Error *error)
{
    static const char *const NAMES[] = {"p1", "p2", "p3"};
    uint32_t id = reader->default_group, first = reader->default_index;
    if (!optional_index(element, "pid", &id, error))
        return false;
    if (id == UINT32_MAX)
        return true;
    const ColorGroup *group = find_resource(&reader->groups, id);
    for (int i = 0; i < 3; i++) {
        uint32_t index = first;
        if (!optional_index(element, NAMES[i], &index, error))
            return false;
        first = i == 0 ? index : first;
        colors[i] = group && index < group->count ? group->colors[index] : 0;
    }
    if (!colors[0] || !colors[1] || !colors[2])
        model_warn(reader->model,
                   "some faces are grey: their material is missing, or is not a plain colour");
    return true;
}

static bool leave_out(PartReader *reader)
{
    model_warn(reader->model, "left out its modifier, negative and support volumes");
    return true;
}

static bool start_triangle(PartReader *reader, const Element *element, Error *error)
{
    if (!reader->object)
        return true;
    if (!reader->is_printed || slicer_hides(reader->hidden, VOLUME_OF_TRIANGLES, reader->object->id,
                                            reader->triangles_seen++))
        return leave_out(reader);
    uint32_t corners[3];
    Pixel colors[3] = {0};
    return element_index(element, "v1", &corners[0], error) &&
           element_index(element, "v2", &corners[1], error) &&
           element_index(element, "v3", &corners[2], error) &&
           read_corner_colors(reader, element, colors, error) &&
           draft_add_triangle(&reader->draft, corners, colors, error);
}

/* 3MF's matrices are for row vectors too. */
static bool read_transform(const Element *element, Mat4 *transform, Error *error)
{
    const char *text = element_text(element, "transform");
    double numbers[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (text && *text && !read_numbers(element, "transform", numbers, 12, error))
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
    if (path && *path && !package_find(reader->package, path, &link.part))
        return error_set(error, "the part %s is missing", path);
    if (!element_index(element, "objectid", &link.id, error) ||
        !read_transform(element, &link.transform, error) || !count_resource(reader, error))
        return false;
    if (reader->object && slicer_hides(reader->hidden, VOLUME_OF_COMPONENTS, owner->id, link.id))
        return leave_out(reader);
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
        {"triangle", start_triangle}, {"vertex", start_vertex},    {"color", start_color},
        {"base", start_color},        {"colorgroup", start_group}, {"basematerials", start_group},
        {"component", start_link},    {"item", start_link},        {"object", start_object},
        {"model", start_model},
    };
    PartReader *reader = context;
    if (!element->attributes)
        return !element_ends(element, "object") || end_object(reader, error);
    for (size_t i = 0; i < ARRAY_LENGTH(ELEMENTS); i++)
        if (element_starts(element, ELEMENTS[i].name))
            return ELEMENTS[i].start(reader, element, error);
    if (element_starts(element, "beamlattice") || element_starts(element, "booleanshape"))
        model_warn(reader->model, "left out its <%s>, which is not drawn", element->name);
    return true;
}

static void free_group(void *group)
{
    free(((ColorGroup *)group)->colors);
    free(group);
}

bool part_read(Part *part, Package *package, size_t number, const HiddenVolumes *hidden,
               Model *model, Error *error)
{
    PartReader reader = {
        .part = part, .package = package, .number = number, .hidden = hidden, .model = model};
    part->is_read = true;
    bool ok = package_parse(package, number, on_element, &reader, error);
    tdestroy(reader.groups, free_group);
    draft_free(&reader.draft);
    return ok;
}

static void free_object(void *object)
{
    free(((PartObject *)object)->links);
    free(object);
}

void part_free(Part *part)
{
    tdestroy(part->objects, free_object);
    free(part->build.links);
}

PartObject *part_find_object(const Part *part, uint32_t id)
{
    return find_resource(&part->objects, id);
}
