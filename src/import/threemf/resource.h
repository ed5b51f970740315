/* A 3MF part's resources, such as objects and colour groups, in a search tree by their ids. A
 * resource is a struct whose first member is its `uint32_t id`. A NULL tree is empty, and
 * tree_free() frees one. */
#ifndef IMPORT_THREEMF_RESOURCE_H
#define IMPORT_THREEMF_RESOURCE_H

#include "import/threemf/package.h"

/* Zeroed but for the element's id, and owned by the tree. NULL on failure. */
void *resource_add(void **tree, size_t size, const Element *element, Error *error);

/* NULL if there is none. */
void *resource_find(void *const *tree, uint32_t id);

#endif
