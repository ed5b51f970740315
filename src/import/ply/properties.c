#include "import/ply/properties.h"

#include "import/fields.h"

#include <stdlib.h>

bool ply_fields_declare(PlyFields *fields, const PlyElement *element, Model *model, Error *error)
{
    if (!element)
        return true;
    fields->fields = calloc(element->property_count + 1, sizeof *fields->fields);
    fields->values = calloc(element->property_count + 1, sizeof *fields->values);
    if (!fields->fields || !fields->values)
        return error_out_of_memory(error);
    for (size_t i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        FieldSpec spec = {property->name, .is_of_faces = element->kind != PLY_VERTICES};
        fields->fields[i] = FIELD_IGNORED;
        if (property->role == PLY_UNUSED && !property->is_list &&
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

void ply_fields_add(const PlyFields *fields, Model *model)
{
    for (size_t i = 0; i < fields->count; i++)
        fields_add(model, fields->fields[i], fields->values[i]);
}
