/* From a file to a model, whatever its format. */
#ifndef IMPORT_LOAD_H
#define IMPORT_LOAD_H

#include "base/progress.h"
#include "import/reader.h"

typedef struct {
    Progress *progress; /* may be NULL */
    int threads;        /* 0 or 1: only the caller's */
    InputFormat format;
    double cell_size; /* for a grid of heights that does not say; 0 if not given */

    /* The field whose values to load, or NULL. A vector gives its length, or with .x, .y, .z or .N
     * after its name, one component. Letter case matters only if it has to. A name that matches
     * nothing is no error: the asset's `fields.loaded` then has no name. */
    const char *field;
    bool skips_field_ranges; /* the other fields get only their names, which is quicker */
} LoadOptions;

/* "-" is standard input. An error starts with the file's name. On success the model has at least
 * one triangle or point, or a grid; on failure it is empty. Safe on any bytes, and on any thread.
 */
bool model_load(Model *model, const char *path, LoadOptions loading, Error *error);

/* The same, but quicker: textures are only checked, so the model cannot be drawn. */
bool model_inspect(Model *model, const char *path, LoadOptions loading, Error *error);

/* Visits the existing files that the model at `path` names, without loading it. A pipe's bytes are
 * kept for model_load(). */
void model_list_files(const char *path, const NamedFileVisitor *visitor);

#endif
