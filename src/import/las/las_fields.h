/* The fields of a LAS file's points: the standard's attributes, named as in laspy, and the extra
 * bytes. */
#ifndef IMPORT_LAS_FIELDS_H
#define IMPORT_LAS_FIELDS_H

#include "import/reader.h"

/* Only those whose values are needed. Zero it first, and free() its `items`. */
typedef struct {
    struct LasField *items;
    size_t count, capacity;
} LasFields;

typedef struct {
    unsigned type;              /* from 0 to 10 */
    size_t standard_size, size; /* of a record, without and with its extra bytes */
} LasLayout;

bool las_fields_declare(LasFields *fields, const Reading *reading, LasLayout layout, Error *error);

/* The values of one point. */
void las_fields_add(const LasFields *fields, Model *model, const char *record);

#endif
