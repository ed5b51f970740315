/* A list of paths that owns them, and their natural order. */
#ifndef BASE_PATH_LIST_H
#define BASE_PATH_LIST_H

#include "base/error.h"

#include <stddef.h>

/* A zeroed PathList is empty. */
typedef struct {
    char **paths;
    size_t count, capacity;
} PathList;

/* Adds a copy. */
bool path_list_add(PathList *list, const char *path, Error *error);
void path_list_free(PathList *list);

/* Natural order: a run of digits counts as one number, so step_9 comes before step_10. Letter
 * case and leading zeros only break ties, and what is in one folder stays together. */
int path_compare(const char *first, const char *second);

/* Into that order. */
void path_list_sort(PathList *list);

/* The length of the longest folder that all the paths start with, with its slash. */
size_t path_list_common_folder(const PathList *list);

#endif
