/* A COLMAP file has the same values in the same order, whether it is binary or text. In text each
 * record is a line; in binary a count comes before the records, and before each list in one. */
#ifndef IMPORT_COLMAP_RECORDS_H
#define IMPORT_COLMAP_RECORDS_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* After a failure, which fills in `error` with the file's name and the place, every value is 0. */
typedef struct {
    const char *name, *start, *at, *end;
    bool is_text, has_failed;
    uint64_t left; /* of the records in a binary file */
    Error *error;
} Records;

/* The name's extension says which it is. A zero byte follows the `size` bytes. */
Records records_open(const char *name, const char *bytes, size_t size, Error *error);

/* Goes to the next record. False after the last, or after a failure. */
bool records_next(Records *records);

/* Returns false. Only the first failure is kept. */
bool records_fail(Records *records, const char *format, ...) PRINTF_LIKE(2);

/* `what` names the value in an error. `size` is its bytes in a binary file. */
uint64_t records_integer(Records *records, size_t size, const char *what);
double records_number(Records *records, const char *what);

/* A word of text. */
const char *records_word(Records *records, size_t *length);

/* Up to a zero byte, or the end of the line. */
const char *records_string(Records *records, size_t *length);

/* Passes over a list that ends the record, and returns its length. Each item has `words` numbers,
 * or `size` bytes. */
uint64_t records_skip_list(Records *records, size_t words, size_t size, const char *what);

/* The same for a list that has a line of its own in text, which some programs leave out. */
void records_skip_line_list(Records *records, size_t words, size_t size, const char *what);

#endif
