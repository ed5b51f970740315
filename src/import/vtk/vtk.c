#include "import/vtk/vtk.h"

#include "base/array.h"
#include "base/file_set.h"
#include "base/missing_library.h"
#include "config.h"
#include "import/io/scan.h"
#include "import/io/source.h"
#include "import/vtk/legacy.h"
#include "import/vtk/piece.h"
#include "import/vtk/xml.h"

#include <string.h>

/* A file of blocks may name a parallel file, which names its pieces. */
enum { MAX_LINK_DEPTH = 2, HEAD_BYTES = 4096 };

typedef struct {
    Reading *reading;
    FieldTable fields;
    FileSet linked; /* each is read once, so that a few small files cannot make a huge model */
} Loading;

static bool has_tag(const char *bytes, size_t size, const char *tag)
{
    return *scan_whitespace(bytes) == '<' &&
           memmem(bytes, size < HEAD_BYTES ? size : HEAD_BYTES, tag, strlen(tag));
}

static Match match(const char *bytes, size_t size)
{
    return vtk_is_legacy(bytes) || has_tag(bytes, size, "<VTKFile") ? MATCH_CERTAIN : MATCH_NONE;
}

static Match match_index(const char *bytes, size_t size)
{
    static const char *const TAGS[] = {"<PPolyData",       "<PUnstructuredGrid",
                                       "<PStructuredGrid", "<PRectilinearGrid",
                                       "<PImageData",      "<vtkMultiBlockDataSet"};
    for (size_t i = 0; i < ARRAY_LENGTH(TAGS); i++)
        if (has_tag(bytes, size, TAGS[i]))
            return match(bytes, size);
    return MATCH_NONE;
}

static bool parse(VtkFile *file, Error *error)
{
    if (vtk_is_legacy(file->bytes))
        return vtk_parse_legacy(file, error);
    if (*scan_whitespace(file->bytes) != '<')
        return error_set(error, "it is not a VTK file: it starts with neither \"# vtk DataFile\" "
                                "nor <VTKFile>");
#ifdef HAVE_EXPAT
    return vtk_parse_xml(file, error);
#else
    return error_missing_library(error, "VTK XML", "expat", "save it as legacy .vtk");
#endif
}

/* Returns the line of an error in text. Otherwise it returns 0, and the error gets its offset. */
static size_t locate_error(const VtkFile *file, Error *error)
{
    if (!file->at)
        return 0;
    size_t offset = (size_t)(file->at - file->bytes);
    if (offset <= file->text_size)
        return scan_line_number(file->bytes, file->at);
    error_prefix(error, "at byte %zu: ", offset);
    return 0;
}

static bool add_link(Loading *loading, const char *beside, const VtkLink *link, uint32_t name,
                     int depth, Error *error);

static bool add_file(Loading *loading, VtkFile *file, const char *path, uint32_t name, int depth,
                     Error *error)
{
    bool ok = parse(file, error);
    if (ok)
        file->at = NULL;
    for (size_t i = 0; ok && i < file->piece_count; i++)
        ok = vtk_add_piece(loading->reading->model, &loading->fields, file, &file->pieces[i], name,
                           error);
    for (size_t i = 0; ok && i < file->link_count; i++)
        ok = add_link(loading, path, &file->links[i], name, depth + 1, error);
    return ok;
}

static bool add_link(Loading *loading, const char *beside, const VtkLink *link, uint32_t name,
                     int depth, Error *error)
{
    Model *model = loading->reading->model;
    char path[PATH_MAX];
    if (!named_file_find(beside, link->path, path))
        return error_set(error, "its piece %s is missing, or is not a regular file", link->path);
    if (file_set_has_path(&loading->linked, path))
        return true;
    if (depth > MAX_LINK_DEPTH)
        return error_set(error, "files name one another deeper than the limit of %d",
                         MAX_LINK_DEPTH);
    Buffer contents = {0};
    bool ok = file_set_add(&loading->linked, path, error) &&
              (!*link->name || asset_add_name(&model->asset, link->name, &name, error)) &&
              source_read_regular(path, &contents, error);
    VtkFile file = {
        .progress = loading->reading->progress, .bytes = contents.bytes, .size = contents.length};
    ok = ok && add_file(loading, &file, path, name, depth, error);
    size_t line = ok ? 0 : locate_error(&file, error);
    vtk_file_free(&file);
    buffer_free(&contents);
    return ok || (line > 0 ? error_prefix(error, "%s:%zu: ", link->path, line)
                           : error_prefix(error, "%s: ", link->path));
}

/* A simulation in two dimensions is meant to be seen face on. */
static bool is_flat_in_z(const Asset *asset)
{
    for (size_t i = 0; i < asset->submesh_count; i++)
        if (bounds_size(asset->submeshes[i].mesh.bounds).z > 0)
            return false;
    return true;
}

static bool read_vtk(Reading *reading, Error *error)
{
    Loading loading = {.reading = reading};
    VtkFile file = {.progress = reading->progress, .bytes = reading->bytes, .size = reading->size};
    Model *model = reading->model;
    bool ok = add_file(&loading, &file, reading->path, NODE_UNNAMED, 0, error);
    if (ok) {
        model->format = file.format;
        model->up = is_flat_in_z(&model->asset) ? AXIS_Y : AXIS_Z;
    } else {
        reading->line = locate_error(&file, error);
    }
    if (ok && asset_is_empty(&model->asset) && model->warning_count > 0)
        ok = error_set(error, "nothing is left to draw: %s", model->warnings[0]);
    vtk_file_free(&file);
    field_table_free(&loading.fields);
    file_set_free(&loading.linked);
    return ok;
}

/* Only the files that it names itself: to follow a block's own pieces, all would have to be read.
 */
static void list_files(Reading *reading)
{
    VtkFile file = {.bytes = reading->bytes, .size = reading->size};
    parse(&file, &(Error){0});
    for (size_t i = 0; i < file.link_count; i++)
        if (file.links[i].path)
            named_file_visit(reading->named, reading->path, file.links[i].path);
    vtk_file_free(&file);
}

const Reader VTK_READER = {.name = "vtk",
                           .extensions = ".vtk .vtp .vtu .vts .vtr .vti ",
                           .up = AXIS_Z,
                           .match = match,
                           .read = read_vtk};

const Reader VTK_INDEX_READER = {.name = "vtm",
                                 .extensions = ".vtm .pvtp .pvtu .pvts .pvtr .pvti ",
                                 .up = AXIS_Z,
                                 .match = match_index,
                                 .read = read_vtk,
                                 .list_files = list_files};
