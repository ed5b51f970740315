#include "app/document/file_watch.h"

#include "app/document/newest_model.h"
#include "base/array.h"
#include "base/platform/file_status.h"
#include "import/load.h"
#include "import/model_folder.h"

#include <string.h>
#include <sys/stat.h>

static const double POLL_PERIOD = 0.2;

/* An FNV-1a hash, taking 64 bits at a time. A missing file, or a pipe, counts as all zeros. */
static void hash_file(void *context, const char *path)
{
    uint64_t *hash = context;
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        file = (struct stat){0};
    struct timespec changed = file_status_changed(&file), modified = file_status_modified(&file);
    const uint64_t facts[] = {file.st_ino,
                              (uint64_t)file.st_size,
                              (uint64_t)changed.tv_sec,
                              (uint64_t)changed.tv_nsec,
                              (uint64_t)modified.tv_sec,
                              (uint64_t)modified.tv_nsec};
    for (size_t i = 0; i < ARRAY_LENGTH(facts); i++)
        *hash = (*hash ^ facts[i]) * 0x100000001b3;
}

/* A model that is a folder has its data in several files, which are quick to list. */
static uint64_t fingerprint(Sources sources)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < sources.count; i++) {
        char room[PATH_MAX], first[PATH_MAX];
        const char *path = newest_model_file(sources.paths[i], room);
        hash_file(&hash, path);
        if (model_folder_find_from(path, first))
            model_list_files(path, &(NamedFileVisitor){hash_file, &hash});
    }
    return hash;
}

bool file_watch_is_piped(Sources sources)
{
    struct stat file;
    for (size_t i = 0; i < sources.count; i++)
        if (strcmp(sources.paths[i], "-") == 0 ||
            (stat(sources.paths[i], &file) == 0 && !S_ISREG(file.st_mode) &&
             !S_ISDIR(file.st_mode)))
            return true;
    return false;
}

FileWatch file_watch_start(Sources sources, double now)
{
    uint64_t first = fingerprint(sources);
    return (FileWatch){sources, first, first, now + POLL_PERIOD};
}

bool file_watch_sees_change(const FileWatch *watch)
{
    return fingerprint(watch->sources) != watch->first;
}

bool file_watch_sees_save(FileWatch *watch, double now)
{
    if (now < watch->next_poll)
        return false;
    uint64_t previous = watch->latest;
    watch->latest = fingerprint(watch->sources);
    watch->next_poll = now + POLL_PERIOD;
    return watch->latest != watch->first && watch->latest == previous;
}
