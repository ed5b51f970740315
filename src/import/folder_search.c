#include "import/folder_search.h"

#include "base/file_set.h"
#include "base/input.h"
#include "base/path.h"
#include "import/load.h"
#include "import/model_folder.h"
#include "import/registry.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Files of other kinds have these extensions too. The start of a text tells which it is. */
#define SHARED_TEXT ".txt .csv .tsv .asc .json .ac "
#define SHARED_BINARY ".bin "

/* Whether a reader knows the start of the file. It is true of one that cannot be examined, so that
 * loading it reports why. */
static bool starts_like_model(const char *path)
{
    enum { START_SIZE = 1 << 16 };
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return true;
    Buffer start = {0};
    Error ignored;
    char *end = input_read_fd(fd, START_SIZE, SIZE_MAX, NULL, &start, &ignored) &&
                        input_decode_text(&start, &ignored)
                    ? buffer_reserve(&start, READER_PADDING)
                    : NULL;
    if (end)
        memset(end, 0, READER_PADDING);
    bool is_model = !end || memcmp(start.bytes, "\x1f\x8b", 2) == 0 ||
                    registry_choose("", start.bytes, start.length);
    buffer_free(&start);
    close(fd);
    return is_model;
}

/* Many data sets have a meta.json that is not a SOG's. */
static bool is_one_model(const char *folder)
{
    char first[PATH_MAX];
    return model_folder_find(folder, first) &&
           (!registry_has_extension(first, ".json ") || starts_like_model(first));
}

bool folder_search_applies(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           !is_one_model(path);
}

static bool is_model_file(const FolderSearch *search, const char *path)
{
    if (!registry_choose_by_name(path) ||
        (search->skips_data && registry_has_extension(path, SHARED_TEXT SHARED_BINARY)) ||
        !input_is_regular_file(path))
        return false;
    return !registry_has_extension(path, SHARED_TEXT) || starts_like_model(path);
}

static bool search_folder(FolderSearch *search, const char *path, int depth);

static bool search_entry(FolderSearch *search, const char *path, int depth)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISDIR(status.st_mode))
        return !is_model_file(search, path) || search->visit(search->context, path);
    if (is_one_model(path))
        return search->visit(search->context, path);
    return search_folder(search, path, depth + 1);
}

static bool search_folder(FolderSearch *search, const char *path, int depth)
{
    DIR *folder = depth > search->max_depth ? NULL : opendir(path);
    if (!folder)
        return search->visit(search->context, path);
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    bool goes_on = true;
    for (const struct dirent *entry; goes_on && (entry = readdir(folder));) {
        char inner[PATH_MAX];
        goes_on = --search->entries_left >= 0 &&
                  (entry->d_name[0] == '.' ||
                   snprintf(inner, PATH_MAX, "%s%s%s", path, slash, entry->d_name) >= PATH_MAX ||
                   search_entry(search, inner, depth));
    }
    closedir(folder);
    return goes_on;
}

bool folder_search_run(FolderSearch *search, const char *folder)
{
    return search_folder(search, folder, 0);
}

typedef struct {
    PathList found;
    FileSet named;     /* by one of those */
    const char *model; /* whose files are being listed */
    bool ok;
    Error *error;
} Listing;

static bool add_found(void *context, const char *path)
{
    Listing *listing = context;
    return listing->ok = path_list_add(&listing->found, path, listing->error);
}

static void add_named(void *context, const char *path)
{
    Listing *listing = context;
    if (listing->ok && strcmp(path, listing->model) != 0)
        listing->ok = file_set_add(&listing->named, path, listing->error);
}

/* With what comes before any ".gz". */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    const char *inner =
        dot && strcasecmp(dot, ".gz") == 0 ? path_find_last(path, '.', (size_t)(dot - path)) : NULL;
    return inner ? inner : dot ? dot : "";
}

/* This reads the models, so it is spared where all have one extension, as a sequence's have. */
static void find_named(Listing *listing)
{
    const PathList *found = &listing->found;
    bool is_mixed = false;
    for (size_t i = 1; i < found->count; i++)
        is_mixed |= strcmp(extension_of(found->paths[i]), extension_of(found->paths[0])) != 0;
    for (size_t i = 0; is_mixed && listing->ok && i < found->count; i++) {
        listing->model = found->paths[i];
        const Reader *reader = registry_choose_by_name(listing->model);
        if (reader && reader->list_files)
            model_list_files(listing->model, &(NamedFileVisitor){add_named, listing});
    }
}

bool folder_search_list(PathList *list, const char *folder, Error *error)
{
    Listing listing = {.ok = true, .error = error};
    FolderSearch search = {add_found, &listing, FOLDER_MAX_DEPTH, FOLDER_MAX_ENTRIES, false};
    if (!folder_search_run(&search, folder) && listing.ok)
        listing.ok = error_set(error, "%s: more than the limit of %d files in and below a folder",
                               folder, FOLDER_MAX_ENTRIES);
    find_named(&listing);
    path_list_sort(&listing.found);
    for (size_t i = 0; listing.ok && i < listing.found.count; i++)
        if (!file_set_has_path(&listing.named, listing.found.paths[i]))
            listing.ok = path_list_add(list, listing.found.paths[i], error);
    file_set_free(&listing.named);
    path_list_free(&listing.found);
    return listing.ok;
}
