/* The properties of a PLY element that have no other use, as fields. */
#ifndef IMPORT_PLY_PROPERTIES_H
#define IMPORT_PLY_PROPERTIES_H

#include "import/ply/records.h"

/* Both arrays have an item for each property. A zeroed one has no fields whose values are needed.
 */
typedef struct {
    int *fields;
    double *values;
    size_t count;
} PlyFields;

/* `element` may be NULL. Call ply_fields_free() either way. */
bool ply_fields_declare(PlyFields *fields, const PlyHeader *header, const PlyElement *element,
                        Model *model, Error *error);
void ply_fields_free(PlyFields *fields);

/* Call it after each ply_records_begin() of the element. */
void ply_fields_begin(const PlyFields *fields, PlyRecords *records);

/* The values of the last record: once for a vertex, and for a face once for each triangle. */
void ply_fields_add(const PlyFields *fields, const PlyRecords *records);

#endif
