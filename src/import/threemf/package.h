/* A 3MF file's container: a zip archive of XML parts, which are parsed as they are unpacked. */
#ifndef IMPORT_THREEMF_PACKAGE_H
#define IMPORT_THREEMF_PACKAGE_H

#include "import/io/archive.h"

typedef struct {
    const char *name;        /* without its namespace's prefix */
    const char **attributes; /* NULL at the element's end */
    size_t line;
    const struct Namespaces *namespaces;
} Element;

/* Is called at the start and the end of each element, except those in a foreign namespace and all
 * that they contain. A namespace is foreign unless it is 3MF's or the root element's. */
typedef bool ElementHandler(void *context, const Element *element, Error *error);

/* Counts triangles that the reader makes towards the package's limit, as if they were in its XML.
 */
bool package_count_triangles(Archive *package, size_t count, Error *error);

/* An error starts with the part's name and the line. */
bool package_parse(Archive *package, size_t part, ElementHandler *handle, void *context,
                   Error *error);

/* Puts the part's name and the line in front of an error. */
bool package_locate_error(const Archive *package, size_t part, size_t line, Error *error);

bool element_starts(const Element *element, const char *name);
bool element_ends(const Element *element, const char *name);

/* The attribute with that name, unless its namespace is foreign; or NULL. */
const char *element_text(const Element *element, const char *name);
bool element_has(const Element *element, const char *name, const char *value);

/* The same in any namespace, for the attributes of slicers. */
const char *element_vendor_text(const Element *element, const char *name);

/* An id or an index, which is below 2^31. The attribute must be there. */
bool element_index(const Element *element, const char *name, uint32_t *index, Error *error);

/* Leaves `index` as it is if the attribute is missing or empty. */
bool element_optional_index(const Element *element, const char *name, uint32_t *index,
                            Error *error);

/* Exactly `count` numbers. The attribute must be there. */
bool element_numbers(const Element *element, const char *name, double *numbers, int count,
                     Error *error);

#endif
