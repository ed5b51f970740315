/* The variable length records of a LAS file, which describe its points. */
#ifndef IMPORT_LAS_RECORDS_H
#define IMPORT_LAS_RECORDS_H

#include "import/reader.h"

typedef struct {
    const char *data; /* NULL if there is no such record */
    size_t size;
} LasRecord;

/* The last with that user and id, extended records included. The file has a whole header. Records
 * that are cut short are ignored. */
LasRecord las_record_find(const Reading *reading, const char *user, unsigned id);

#endif
