#include "import/obj/mtl.h"

#include "base/array.h"
#include "base/path.h"
#include "import/io/named_file.h"
#include "import/io/scan.h"
#include "import/io/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct MtlFile {
    char *path;
    Buffer text;
    dev_t device;
    ino_t inode;
} File;

/* A newmtl statement. What follows it is read only if a face uses it. */
typedef struct MtlEntry {
    MtlName name;
    size_t file;
} Entry;

static int compare_names(const void *a, const void *b)
{
    MtlName first = ((const Entry *)a)->name, second = ((const Entry *)b)->name;
    if (first.length != second.length)
        return first.length < second.length ? -1 : 1;
    return memcmp(first.start, second.start, first.length);
}

static int compare_entries(const void *a, const void *b)
{
    const Entry *first = a, *second = b;
    int order = compare_names(a, b);
    if (order != 0)
        return order;
    if (first->file != second->file)
        return first->file < second->file ? -1 : 1;
    return (first->name.start > second->name.start) - (first->name.start < second->name.start);
}

/* Of several with one name the first is kept, as libraries are searched in order. */
static void sort_entries(MtlLibrary *library)
{
    if (library->count == 0)
        return;
    Entry *entries = library->entries;
    qsort(entries, library->count, sizeof *entries, compare_entries);
    size_t kept = 1;
    for (size_t i = 1; i < library->count; i++)
        if (compare_names(&entries[i], &entries[kept - 1]) != 0)
            entries[kept++] = entries[i];
    library->count = kept;
}

static bool list_entries(MtlLibrary *library, size_t file)
{
    for (const char *at = library->files[file].text.bytes; *at; at = scan_line(at)) {
        const char *name = scan_keyword(at, "newmtl");
        if (!name)
            continue;
        if (!ARRAY_RESERVE(library->entries, library->capacity, library->count + 1))
            return false;
        library->entries[library->count++] = (Entry){mtl_rest_of_line(name), file};
    }
    return true;
}

static bool add_file(MtlLibrary *library, const char *path)
{
    struct stat status = {0};
    if (stat(path, &status) == 0)
        for (size_t i = 0; i < library->file_count; i++)
            if (library->files[i].device == status.st_dev &&
                library->files[i].inode == status.st_ino)
                return true;
    if (!ARRAY_RESERVE(library->files, library->file_capacity, library->file_count + 1))
        return false;
    File *file = &library->files[library->file_count++];
    *file = (File){.path = strdup(path), .device = status.st_dev, .inode = status.st_ino};
    Error error;
    if (source_read_text(strcmp(path, "-") == 0 ? "./-" : path, &file->text, &error))
        return file->path && list_entries(library, library->file_count - 1);
    model_warn(library->textures.model, "left out the material library %s: %s", path, error.text);
    library->is_incomplete = true;
    return true;
}

static bool find_file(const MtlLibrary *library, MtlName name, char path[PATH_MAX])
{
    char text[PATH_MAX];
    return named_file_find(library->beside, mtl_name_text(name, text), path);
}

/* Names in a list are separated by spaces, but may contain spaces too. So a name runs to the next
 * ".mtl" or, if there is none, is one word. */
static const char *end_of_file_name(const char *start, const char *end)
{
    static const char EXTENSION[] = ".mtl";
    const ptrdiff_t length = sizeof EXTENSION - 1;
    for (const char *at = start; at < end && at - start < PATH_MAX;) {
        at = scan_word(scan_blanks(at));
        const char *last = at - (at[-1] == '"');
        if (last - start >= length && strncasecmp(last - length, EXTENSION, (size_t)length) == 0)
            return at;
    }
    return scan_word(scan_blanks(start));
}

/* Finds NAME.mtl beside NAME.obj or NAME.obj.gz, or else NAME.obj.mtl, as MeshLab calls it. */
static bool find_same_name(const char *obj_path, char path[PATH_MAX])
{
    const char *slash = strrchr(obj_path, '/'), *name = slash ? slash + 1 : obj_path;
    size_t length = strlen(name);
    if (length > strlen(".gz") && strcasecmp(name + length - strlen(".gz"), ".gz") == 0)
        length -= strlen(".gz");
    const char *dot = path_find_last(name, '.', length);
    const size_t stems[] = {dot ? (size_t)(dot - name) : length, length};
    for (size_t i = 0; i < ARRAY_LENGTH(stems); i++) {
        char wanted[PATH_MAX];
        snprintf(wanted, sizeof wanted, "%.*s.mtl", (int)stems[i], name);
        if (named_file_find(obj_path, wanted, path))
            return true;
    }
    return false;
}

/* Renaming an OBJ file and its library leaves the old name in the mtllib line. */
static void warn_of_missing(MtlLibrary *library, MtlName name)
{
    char text[PATH_MAX], path[PATH_MAX];
    library->lacks_file = true;
    if (find_same_name(library->beside, path)) {
        model_warn(library->textures.model, "cannot find the material library %s: using %s",
                   mtl_name_text(name, text), path);
        return;
    }
    model_warn(library->textures.model, "cannot find the material library %s",
               mtl_name_text(name, text));
    library->is_incomplete = true;
}

static bool add_files(MtlLibrary *library, MtlName list)
{
    char path[PATH_MAX];
    if (find_file(library, list, path))
        return add_file(library, path);
    for (const char *at = list.start, *end = at + list.length; at < end;) {
        const char *next = end_of_file_name(at, end);
        MtlName name = mtl_trim(at, next);
        at = next;
        if (!find_file(library, name, path))
            warn_of_missing(library, name);
        else if (!add_file(library, path))
            return false;
    }
    return true;
}

bool mtl_open(MtlLibrary *library, const char *const *lines, size_t line_count, Error *error)
{
    Entry previous = {.name = {"", 0}};
    for (size_t i = 0; i < line_count; i++) {
        Entry list = {.name = mtl_rest_of_line(lines[i])};
        if (compare_names(&list, &previous) != 0 && !add_files(library, list.name))
            return error_out_of_memory(error);
        previous = list;
    }
    char path[PATH_MAX]; /* last, so that the libraries that are named take precedence */
    if (library->lacks_file && find_same_name(library->beside, path) && !add_file(library, path))
        return error_out_of_memory(error);
    sort_entries(library);
    return true;
}

void mtl_close(MtlLibrary *library)
{
    for (size_t i = 0; i < library->file_count; i++) {
        free(library->files[i].path);
        buffer_free(&library->files[i].text);
    }
    free(library->files);
    free(library->entries);
    texture_files_free(&library->textures);
}

size_t mtl_find(MtlLibrary *library, const char *line)
{
    Entry wanted = {.name = mtl_rest_of_line(line)};
    const Entry *found = library->count > 0 ? bsearch(&wanted, library->entries, library->count,
                                                      sizeof wanted, compare_names)
                                            : NULL;
    if (found)
        return (size_t)(found - library->entries);
    bool means_none = wanted.name.length == 0 || scan_keyword(line, "(null)") ||
                      scan_keyword(line, "none") || scan_keyword(line, "default");
    char text[PATH_MAX];
    if (!means_none && !library->is_incomplete)
        model_warn(library->textures.model, "no library has the material %s",
                   mtl_name_text(wanted.name, text));
    return library->count;
}

static bool is_map_statement(const char *at)
{
    static const char *const OTHERS[] = {"bump", "decal", "disp", "norm", "refl"};
    for (size_t i = 0; i < ARRAY_LENGTH(OTHERS); i++)
        if (scan_keyword(at, OTHERS[i]))
            return true;
    return strncasecmp(at, "map_", strlen("map_")) == 0;
}

static void list_maps(const File *file, const NamedFileVisitor *visitor)
{
    for (const char *at = file->text.bytes; *at; at = scan_line(at)) {
        at = scan_blanks(at);
        if (!is_map_statement(at))
            continue;
        MtlName name = mtl_scan_map(scan_word(at)).file;
        char text[PATH_MAX];
        named_file_visit(visitor, file->path, mtl_name_text(name, text));
        /* Exporters also write options that are unknown here, and options after the name. */
        for (const char *word = name.start; word < name.start + name.length;) {
            const char *end = scan_word(word);
            if (memchr(word, '.', (size_t)(end - word)) && (size_t)(end - word) < name.length)
                named_file_visit(visitor, file->path, mtl_name_text(mtl_trim(word, end), text));
            word = scan_blanks(end);
        }
    }
}

void mtl_list_files(const MtlLibrary *library, const NamedFileVisitor *visitor)
{
    for (size_t i = 0; i < library->file_count; i++) {
        const File *file = &library->files[i];
        if (!file->path)
            continue;
        visitor->visit(visitor->context, file->path);
        if (file->text.bytes)
            list_maps(file, visitor);
    }
}

MtlMaterial mtl_read(MtlLibrary *library, size_t number, bool has_uvs)
{
    const Entry *entry = &library->entries[number];
    return mtl_material_read(entry->name.start, &library->textures,
                             library->files[entry->file].path, has_uvs);
}
