/* Finding the models in and below a folder. A file counts by its extension, so pictures do not.
 * Hidden files are left out, and links to folders are not followed. */
#ifndef IMPORT_FOLDER_SEARCH_H
#define IMPORT_FOLDER_SEARCH_H

#include "base/path_list.h"

enum { FOLDER_MAX_DEPTH = 64, FOLDER_MAX_ENTRIES = 2 * 1000 * 1000 };

/* Whether `path` is a folder, and not one that is a model itself. */
bool folder_search_applies(const char *path);

typedef struct {
    /* Is given each model, which may be a folder, and each folder that cannot be read or lies too
     * deep. They come in no order. False ends the search. */
    bool (*visit)(void *context, const char *path);
    void *context;
    int max_depth;    /* of folders below the first */
    int entries_left; /* the search counts them down, and ends below 0 */
    bool skips_data;  /* files such as .csv and .bin, which only their contents show to be models */
} FolderSearch;

/* False if it ended early. */
bool folder_search_run(FolderSearch *search, const char *folder);

/* Adds the folder's models in natural order, without the files that one of them names. */
bool folder_search_list(PathList *list, const char *folder, Error *error);

#endif
