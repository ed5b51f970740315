/* A 3MF file's container: a zip archive of XML parts, which are parsed as they are unpacked. */
#ifndef MODEL_THREEMF_PACKAGE_H
#define MODEL_THREEMF_PACKAGE_H

#include "model/reader.h"

typedef struct {
    struct zip *archive;
    Progress *progress;
    size_t part_count;
    size_t limit, unpacked; /* bytes, of all parts together */
} Package;

typedef struct {
    const char *name;        /* without its namespace's prefix */
    const char **attributes; /* NULL at the element's end */
    size_t line;
} Element;

/* Hears the start and the end of each element. */
typedef bool ElementHandler(void *context, const Element *element, Error *error);

bool package_open(Package *package, const Reading *reading, Error *error);
void package_close(Package *package);

/* Finds a part's number, which is below `part_count`. */
bool package_find(const Package *package, const char *name, size_t *part);

/* An error starts with the part's name and the line. */
bool package_parse(Package *package, size_t part, ElementHandler *handle, void *context,
                   Error *error);

/* Puts the part's name and the line in front of an error. */
bool package_blame(const Package *package, size_t part, size_t line, Error *error);

bool element_starts(const Element *element, const char *name);
bool element_ends(const Element *element, const char *name);

/* The attribute with that name, whatever its prefix, or NULL. */
const char *element_text(const Element *element, const char *name);
bool element_has(const Element *element, const char *name, const char *value);

/* An id or an index, which is below 2^31. The attribute must be there. */
bool element_index(const Element *element, const char *name, uint32_t *index, Error *error);

#endif
