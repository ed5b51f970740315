/* Every format's reader. */
#ifndef IMPORT_REGISTRY_H
#define IMPORT_REGISTRY_H

#include "import/reader.h"

/* The content decides where it can, and else the extension. NULL if neither does. */
const Reader *registry_choose(const char *path, const char *bytes, size_t size);

/* By the extension alone. */
const Reader *registry_choose_by_name(const char *path);

/* As registry_choose(), but `format` decides where the content does not. Without one, it also tells
 * a table of heights from one of points. */
const Reader *registry_choose_as(InputFormat format, const char *path, const char *bytes,
                                 size_t size);

/* Whether a file that starts like a byte order mark is binary all the same. `reader` is the one
 * chosen for these bytes, and may be NULL. */
bool registry_is_binary(const Reader *reader, const char *bytes, size_t size);

/* In any letter case, and before any ".gz". `extensions` are listed as a Reader's are. */
bool registry_has_extension(const char *path, const char *extensions);

#endif
