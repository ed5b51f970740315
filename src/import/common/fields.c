#include "import/common/fields.h"

#include "base/array.h"
#include "math/scalar.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WHOLE_VALUE = -1, NO_COMPONENT = -2, SUFFIX_ROOM = 12, OFFSET_SAMPLE = 255 };

static bool is_taken(const FieldList *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return true;
    return false;
}

static void choose_name(const FieldList *list, const char *given, char name[FIELD_NAME_SIZE])
{
    int length = snprintf(name, FIELD_NAME_SIZE, "%.*s", FIELD_NAME_SIZE - 2 * SUFFIX_ROOM,
                          given[0] ? given : "unnamed");
    /* After the first try, numbers that are sure to be new keep many equal names quick. */
    for (size_t number = 2; is_taken(list, name);
         number = number > list->count ? number + 1 : list->count + 1)
        snprintf(name + length, SUFFIX_ROOM, "_%u", (unsigned)number);
}

/* What follows a field's name: nothing, ".x", ".y", ".z", or a dot and a number from 0. */
static int parse_component(const char *suffix, int components)
{
    if (!suffix[0])
        return WHOLE_VALUE;
    if (suffix[0] != '.' || !suffix[1] || components < 2)
        return NO_COMPONENT;
    const char *axes = "xyzXYZ", *axis = suffix[2] ? NULL : strchr(axes, suffix[1]);
    bool is_number = !suffix[1 + strspn(suffix + 1, "0123456789")];
    long component = axis        ? (axis - axes) % 3
                     : is_number ? strtol(suffix + 1, NULL, 10)
                                 : components;
    return component < components ? (int)component : NO_COMPONENT;
}

/* What `wanted` asks of the field, in any letter case. */
static int match(const Field *field, const char *wanted)
{
    size_t length = strlen(field->name);
    return strncasecmp(wanted, field->name, length) == 0
               ? parse_component(wanted + length, field->components)
               : NO_COMPONENT;
}

bool fields_would_load(const FieldList *fields, const char *wanted)
{
    int matches = 0;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        if (match(field, wanted) == NO_COMPONENT)
            continue;
        if (strncmp(wanted, field->name, strlen(field->name)) == 0)
            return true;
        matches++;
    }
    return matches == 1;
}

/* Makes it the field to load if its name is the best match so far. */
static void load_if_best_match(Model *model, int index, bool is_of_faces)
{
    FieldLoading *loading = &model->fields;
    const Field *field = &model->asset.fields.items[index];
    size_t length = strlen(field->name);
    int component =
        loading->wanted && !loading->is_exact ? match(field, loading->wanted) : NO_COMPONENT;
    if (component == NO_COMPONENT)
        return;
    loading->is_exact = strncmp(loading->wanted, field->name, length) == 0;
    loading->is_found = loading->is_exact || loading->match_count == 0;
    loading->match_count++;
    loading->field = index;
    loading->component = component;
    loading->is_of_faces = is_of_faces;
    loading->count = 0;
    Field *loaded = &model->asset.fields.loaded;
    *loaded = *field;
    loaded->components = 1;
    snprintf(loaded->name + length, SUFFIX_ROOM, "%s", loading->wanted + length);
}

static bool is_loaded(const FieldLoading *loading, int field)
{
    return loading->is_found && loading->field == field;
}

bool fields_declare(Model *model, FieldSpec spec, int *field, Error *error)
{
    FieldList *list = &model->asset.fields;
    *field = FIELD_IGNORED;
    if (list->count == FIELD_MAX_COUNT) {
        if (model->fields.wanted || !model->fields.skips_ranges)
            model_warn(model, "left out the fields after the first %d", FIELD_MAX_COUNT);
        return true;
    }
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1))
        return error_out_of_memory(error);
    Field *added = &list->items[list->count];
    *added = (Field){.components = spec.components > 1 ? spec.components : 1,
                     .min = INFINITY,
                     .max = -INFINITY,
                     .is_quantity = spec.is_quantity || spec.components > 1,
                     .classes = spec.classes};
    choose_name(list, spec.name, added->name);
    int index = (int)list->count++;
    load_if_best_match(model, index, spec.is_of_faces);
    if (!model->fields.skips_ranges || is_loaded(&model->fields, index))
        *field = index;
    return true;
}

static void widen(Field *field, double value)
{
    if (!isfinite(value))
        return;
    field->min = value < field->min ? value : field->min;
    field->max = value > field->max ? value : field->max;
}

static void keep(Model *model, double value)
{
    FieldLoading *loading = &model->fields;
    widen(&model->asset.fields.loaded, value);
    if (ARRAY_RESERVE(loading->values, loading->capacity, loading->count + 1))
        loading->values[loading->count++] = value;
    else
        loading->failed = true;
}

void fields_add(Model *model, int field, double value)
{
    if (field == FIELD_IGNORED)
        return;
    widen(&model->asset.fields.items[field], value);
    if (is_loaded(&model->fields, field))
        keep(model, value);
}

void fields_add_vector(Model *model, int field, const double *components)
{
    if (field == FIELD_IGNORED)
        return;
    Field *described = &model->asset.fields.items[field];
    double square = 0;
    for (int i = 0; i < described->components; i++)
        square += components[i] * components[i];
    double value = described->components == 1 ? components[0] : sqrt(square);
    widen(described, value);
    int component = model->fields.component;
    if (is_loaded(&model->fields, field))
        keep(model, component == WHOLE_VALUE ? value : components[component]);
}

void fields_rewind(Model *model, int field)
{
    if (is_loaded(&model->fields, field))
        model->fields.count = 0;
}

/* The median of a sample, if most values are close to it for their size, as times are. */
static double choose_offset(const double *values, size_t count)
{
    const double MAX_SPREAD = 1.0 / 64;
    double sample[OFFSET_SAMPLE];
    size_t taken = 0;
    for (size_t i = 0; i < count; i += count / OFFSET_SAMPLE + 1)
        if (isfinite(values[i]))
            sample[taken++] = values[i];
    if (taken == 0)
        return 0;
    array_sort_numbers(sample, taken);
    double median = sample[taken / 2], spread = sample[taken - 1 - taken / 8] - sample[taken / 8];
    /* A value that most share may only stand for "no data". */
    bool is_placeholder = spread == 0 && sample[0] != sample[taken - 1];
    return !is_placeholder && spread < MAX_SPREAD * fabs(median) ? median : 0;
}

bool fields_attach(Model *model, Mesh *mesh, const uint32_t *vertex_sources,
                   const uint32_t *face_sources, Error *error)
{
    const FieldLoading *loading = &model->fields;
    if (!loading->is_found)
        return true;
    size_t count = loading->is_of_faces ? mesh_primitive_count(mesh) : mesh->vertex_count;
    const uint32_t *sources = loading->is_of_faces ? face_sources : vertex_sources;
    float *values = loading->failed ? NULL : mesh_allocate_numbers(count);
    if (!values) {
        mesh_free(mesh);
        return error_out_of_memory(error);
    }
    mesh->value_offset = choose_offset(loading->values, loading->count);
    for (size_t i = 0; i < count; i++) {
        size_t source = sources ? sources[i] : i;
        double value = source < loading->count ? loading->values[source] : NAN;
        values[i] =
            isfinite(value) ? (float)clamp(value - mesh->value_offset, -FLT_MAX, FLT_MAX) : NAN;
    }
    *(loading->is_of_faces && mesh->kind != PRIMITIVE_POINTS ? &mesh->face_values : &mesh->values) =
        values;
    return true;
}

void fields_finish(Model *model)
{
    if (!model->fields.is_found)
        model->asset.fields.loaded = (Field){0};
    free(model->fields.values);
    model->fields = (FieldLoading){0};
}
