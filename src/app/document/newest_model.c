#include "app/document/newest_model.h"

#include "base/platform/file_status.h"
#include "import/folder_search.h"
#include "import/model_folder.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* The folder is searched several times a second. */
enum { MOST_DEPTH = 6, MOST_ENTRIES = 50000 };

typedef struct {
    char path[PATH_MAX]; /* empty if there is none */
    struct timespec time;
} Found;

typedef struct {
    Found newest, previous;
} Search;

/* Among equal times the longer name wins, so that iteration_30000 comes after iteration_7000. */
static bool is_newer(const Found *one, const Found *other)
{
    if (!other->path[0])
        return true;
    if (one->time.tv_sec != other->time.tv_sec)
        return one->time.tv_sec > other->time.tv_sec;
    if (one->time.tv_nsec != other->time.tv_nsec)
        return one->time.tv_nsec > other->time.tv_nsec;
    size_t length = strlen(one->path), other_length = strlen(other->path);
    return length != other_length ? length > other_length : strcmp(one->path, other->path) > 0;
}

static bool consider(void *context, const char *path)
{
    Search *search = context;
    char first[PATH_MAX];
    struct stat status;
    if (stat(model_folder_find(path, first) ? first : path, &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    Found file = {.time = file_status_modified(&status)};
    snprintf(file.path, sizeof file.path, "%s", path);
    if (is_newer(&file, &search->newest)) {
        search->previous = search->newest;
        search->newest = file;
    } else if (is_newer(&file, &search->previous)) {
        search->previous = file;
    }
    return true;
}

/* It skips plain data, as a run also writes logs and weights. */
static Search search_folder(const char *folder)
{
    Search search = {0};
    folder_search_run(&(FolderSearch){consider, &search, MOST_DEPTH, MOST_ENTRIES, true}, folder);
    return search;
}

/* A project's folder gets checkpoints too, beside the COLMAP model that lies below it. */
bool newest_model_applies(const char *path)
{
    char first[PATH_MAX];
    return folder_search_applies(path) ||
           (model_folder_find(path, first) && strchr(first + strlen(path) + 1, '/'));
}

const char *newest_model_file(const char *path, char room[PATH_MAX])
{
    if (!newest_model_applies(path))
        return path;
    Search search = search_folder(path);
    return memcpy(room, search.newest.path, PATH_MAX);
}

bool newest_model_load(Model *model, const char *folder, LoadOptions loading, char path[PATH_MAX],
                       Error *error)
{
    Search search = search_folder(folder);
    *model = model_empty();
    if (!search.newest.path[0])
        return error_set(error, "%s: the folder has no model yet", folder);
    return model_load(model, memcpy(path, search.newest.path, PATH_MAX), loading, error) ||
           (search.previous.path[0] &&
            model_load(model, memcpy(path, search.previous.path, PATH_MAX), loading, &(Error){0}));
}
