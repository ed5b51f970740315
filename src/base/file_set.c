#include "base/file_set.h"

#include "base/tree.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t device, inode;
} FileId;

typedef struct {
    FileId id; /* first, so that it can be compared alone */
    char path[];
} Member;

static FileId id_of(const struct stat *file)
{
    return (FileId){(uint64_t)file->st_dev, (uint64_t)file->st_ino};
}

static int compare_ids(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(FileId));
}

bool file_set_add(FileSet *set, const char *path, Error *error)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file_set_find(set, &file))
        return true;
    size_t size = strlen(path) + 1;
    Member *member = malloc(sizeof *member + size);
    if (!member)
        return error_out_of_memory(error);
    member->id = id_of(&file);
    memcpy(member->path, path, size);
    if (tsearch(member, &set->tree, compare_ids))
        return true;
    free(member);
    return error_out_of_memory(error);
}

const char *file_set_find(const FileSet *set, const struct stat *file)
{
    FileId id = id_of(file);
    Member *const *found = tfind(&id, &set->tree, compare_ids);
    return found ? (*found)->path : NULL;
}

bool file_set_has_path(const FileSet *set, const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && file_set_find(set, &file);
}

bool file_set_is_empty(const FileSet *set)
{
    return !set->tree;
}

void file_set_free(FileSet *set)
{
    tree_free(&set->tree, free);
}
