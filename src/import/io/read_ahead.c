#include "import/io/read_ahead.h"

#include "base/input.h"
#include "import/reader.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct CachedInput {
    struct CachedInput *next;
    Buffer contents;
    bool ok;
    Error error;
    char path[];
} CachedInput;

/* Global, since a pipe can be read only once in the whole process. */
static CachedInput *cache;
static pthread_mutex_t cache_lock = PTHREAD_MUTEX_INITIALIZER;

static bool copy_padded(const Buffer *from, Buffer *to, Error *error)
{
    buffer_append(to, from->bytes, from->length + READER_PADDING);
    if (to->failed) {
        buffer_free(to);
        return error_out_of_memory(error);
    }
    to->length = from->length;
    return true;
}

bool read_ahead_peek(const char *path, Buffer *contents, Error *error)
{
    if (input_is_regular_file(path))
        return source_read(path, NULL, contents, error);
    CachedInput *cached = calloc(1, sizeof *cached + strlen(path) + 1);
    if (!cached)
        return error_out_of_memory(error);
    memcpy(cached->path, path, strlen(path) + 1);
    cached->ok = source_read(path, NULL, &cached->contents, &cached->error);
    *error = cached->error;
    bool ok = cached->ok && copy_padded(&cached->contents, contents, error);
    pthread_mutex_lock(&cache_lock);
    cached->next = cache;
    cache = cached;
    pthread_mutex_unlock(&cache_lock);
    return ok;
}

static CachedInput *remove_cached(const char *path)
{
    pthread_mutex_lock(&cache_lock);
    CachedInput **link = &cache;
    while (*link && strcmp((*link)->path, path) != 0)
        link = &(*link)->next;
    CachedInput *cached = *link;
    if (cached)
        *link = cached->next;
    pthread_mutex_unlock(&cache_lock);
    return cached;
}

bool read_ahead_take(const char *path, Progress *progress, Buffer *contents, Error *error)
{
    CachedInput *cached = remove_cached(path);
    if (!cached)
        return source_read(path, progress, contents, error);
    bool ok = cached->ok;
    *contents = cached->contents;
    if (!ok)
        *error = cached->error;
    free(cached);
    return ok;
}
