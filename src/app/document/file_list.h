/* Which files make each document. */
#ifndef APP_DOCUMENT_FILE_LIST_H
#define APP_DOCUMENT_FILE_LIST_H

#include "app/cli/options.h"
#include "app/document/shared_space.h"
#include "flight/script/script.h"

/* The documents that the command line asks for, counted from 0. There is at least one. A
 * sequence counts as one, though its index is the step that it is at. */
typedef struct {
    const Options *options;
    const Script *script;
    bool is_for_viewer;
    const SharedSpace *shared_space; /* of the files that share a space, or NULL */
} FileList;

/* The files that make a document: none for a built-in scene, several with --together or
 * --compare. */
typedef struct {
    char *const *paths;
    size_t count;
} Sources;

size_t file_list_count(const FileList *files);
Sources file_list_sources(const FileList *files, size_t index);

LoadOptions file_list_loading(const FileList *files, Progress *progress);

/* The same as Document.name. */
const char *file_list_name(const FileList *files, size_t index);

/* Whether a model that has clips starts by playing one. */
bool file_list_plays_clip(const FileList *files);

#endif
