#include "app/document/newest_model.h"

#include "import/model_folder.h"
#include "import/registry.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* The folder is searched several times a second. */
enum { MOST_DEPTH = 6, MOST_ENTRIES = 50000 };

/* Not tables or images, as a run also writes logs and renderings. */
static const char EXTENSIONS[] = ".ply .splat .spz .sog .obj .stl .off .glb .gltf .3mf .pcd .las ";

typedef struct {
    char path[PATH_MAX]; /* empty if there is none */
    struct timespec time;
} Found;

typedef struct {
    Found newest, previous;
    int entries;
} Search;

bool newest_model_is_folder(const char *path)
{
    char first[PATH_MAX];
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) && !model_folder_find(path, first);
}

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

static void consider(Search *search, Found *file)
{
    struct stat status;
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return;
    file->time = status.st_mtim;
    if (is_newer(file, &search->newest)) {
        search->previous = search->newest;
        search->newest = *file;
    } else if (is_newer(file, &search->previous)) {
        search->previous = *file;
    }
}

/* Links to folders are not followed, and hidden files are left out. */
static void search_folder(Search *search, const char *path, int depth)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry;
         search->entries++ < MOST_ENTRIES && (entry = readdir(folder));) {
        Found file;
        if (entry->d_name[0] == '.' ||
            snprintf(file.path, PATH_MAX, "%s/%s", path, entry->d_name) >= PATH_MAX)
            continue;
        struct stat status;
        if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && depth < MOST_DEPTH)
            search_folder(search, file.path, depth + 1);
        else if (registry_has_extension(file.path, EXTENSIONS) ||
                 strcmp(entry->d_name, "meta.json") == 0)
            consider(search, &file);
    }
    closedir(folder);
}

const char *newest_model_file(const char *path, char room[PATH_MAX])
{
    if (!newest_model_is_folder(path))
        return path;
    Search search = {0};
    search_folder(&search, path, 0);
    return memcpy(room, search.newest.path, PATH_MAX);
}

bool newest_model_load(Model *model, const char *folder, LoadOptions loading, Error *error)
{
    Search search = {0};
    search_folder(&search, folder, 0);
    *model = model_empty();
    if (!search.newest.path[0])
        return error_set(error, "%s: the folder has no model yet", folder);
    return model_load(model, search.newest.path, loading, error) ||
           (search.previous.path[0] &&
            model_load(model, search.previous.path, loading, &(Error){0}));
}
