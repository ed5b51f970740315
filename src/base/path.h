/* The parts of a path. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <string.h>

/* What follows the last slash, or all of `path`. */
static inline const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The last `letter` among the first `length` bytes, or NULL. */
static inline const char *path_find_last(const char *path, char letter, size_t length)
{
    while (length > 0)
        if (path[--length] == letter)
            return path + length;
    return NULL;
}

#endif
