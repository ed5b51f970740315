/* Models that are a folder of files: SOG and COLMAP. */
#ifndef IMPORT_MODEL_FOLDER_H
#define IMPORT_MODEL_FOLDER_H

#include <limits.h>
#include <stdbool.h>

#include "import/model.h"

/* Whether `path` is a folder that is one model. It then gives the file that is read first. */
bool model_folder_find(const char *path, char file[PATH_MAX]);

/* The same, for such a folder or for a file that opens the whole of it. */
bool model_folder_find_from(const char *path, char file[PATH_MAX]);

/* Warns if the folder `path` holds other models than the one that is read. */
void model_folder_warn_of_others(Model *model, const char *path);

#endif
