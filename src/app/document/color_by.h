/* What --color-by does to a model. */
#ifndef APP_DOCUMENT_COLOR_BY_H
#define APP_DOCUMENT_COLOR_BY_H

#include "app/cli/input_options.h"

/* The files that a model was made of, in the order of their nodes. A zeroed one is empty. */
typedef struct {
    struct FileNodes {
        const char *path; /* borrowed */
        size_t end;       /* one past its last node */
    } * items;
    size_t count, capacity;
} ModelFiles;

/* Notes that the nodes that the asset has gained are from that file. The caller frees `items`. */
bool color_by_note_file(ModelFiles *files, const char *path, const Asset *asset, Error *error);

/* For a world that has just been made of a model. A file's own field comes before height, part and
 * file. A wrong name is an error that lists the right ones. */
bool color_by_apply(World *world, const InputOptions *input, const ModelFiles *files, Error *error);

/* Whether that would succeed if the model on show were loaded again. */
bool color_by_check(const World *world, const InputOptions *input, Error *error);

#endif
