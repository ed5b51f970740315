#include "import/ply/properties.h"

#include "import/common/fields.h"

#include <stdlib.h>

/* Without a texture, u and v may be a velocity and t a time. */
static bool is_data(const PlyHeader *header, const PlyElement *element, const PlyProperty *property)
{
    PlyRole role = property->role;
    if (role == PLY_U || role == PLY_V)
        return header->texture_count == 0;
    if (role >= PLY_RED && role <= PLY_BLUE)
        return !ply_has(element, PLY_RED, 3);
    return role == PLY_UNUSED && !property->is_list;
}

bool ply_fields_declare(PlyFields *fields, const PlyHeader *header, const PlyElement *element,
                        Model *model, Error *error)
{
    if (!element)
        return true;
    fields->fields = calloc(element->property_count + 1, sizeof *fields->fields);
    fields->values = calloc(element->property_count + 1, sizeof *fields->values);
    if (!fields->fields || !fields->values)
        return error_out_of_memory(error);
    for (size_t i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        FieldSpec spec = {property->name, .is_of_faces = element->kind != PLY_VERTICES,
                          .is_quantity = property->type >= PLY_FLOAT32};
        fields->fields[i] = FIELD_IGNORED;
        if (is_data(header, element, property) &&
            !fields_declare(model, spec, &fields->fields[i], error))
            return false;
        if (fields->fields[i] != FIELD_IGNORED)
            fields->count = element->property_count;
    }
    return true;
}

void ply_fields_free(PlyFields *fields)
{
    free(fields->fields);
    free(fields->values);
}

void ply_fields_begin(const PlyFields *fields, PlyRecords *records)
{
    records->unused = fields->count > 0 ? fields->values : NULL;
    for (size_t i = 0; i < fields->count; i++)
        fields_rewind(records->reading->model, fields->fields[i]);
}

void ply_fields_add(const PlyFields *fields, const PlyRecords *records)
{
    for (size_t i = 0; i < fields->count; i++) {
        PlyRole role = records->element->properties[i].role;
        fields_add(records->reading->model, fields->fields[i],
                   role == PLY_UNUSED ? fields->values[i] : records->values[role]);
    }
}
