/* The newest model in and below a folder, such as a training run's last checkpoint. */
#ifndef APP_DOCUMENT_NEWEST_MODEL_H
#define APP_DOCUMENT_NEWEST_MODEL_H

#include "import/load.h"

#include <limits.h>

/* Whether `path` is a folder whose newest model is to be followed. */
bool newest_model_applies(const char *path);

/* The model to watch for `path`: a folder's newest, which is empty if it has none, or else `path`.
 * The result may lie in `room`. */
const char *newest_model_file(const char *path, char room[PATH_MAX]);

/* As model_load(), for a folder of models, and gives the path of the one that it loads. If the
 * newest cannot be read, as when it is half written, it takes the one before. */
bool newest_model_load(Model *model, const char *folder, LoadOptions loading, char path[PATH_MAX],
                       Error *error);

#endif
