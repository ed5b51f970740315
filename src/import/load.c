#include "import/load.h"

#include "base/input.h"
#include "import/colmap/folder.h"
#include "import/common/fields.h"
#include "import/finish.h"
#include "import/folder_search.h"
#include "import/grid/grid.h"
#include "import/io/read_ahead.h"
#include "import/io/source.h"
#include "import/io/stream.h"
#include "import/model_folder.h"
#include "import/registry.h"
#include "import/unsupported.h"
#include "import/wrong_file_type.h"

/* What a file seems to be. */
typedef struct {
    const Reader *reader; /* may be NULL */
    Match match;          /* the reader's */
    Match unsupported;    /* how surely it is in a format or version that no reader supports */
    Error advice;         /* on converting it, in that case */
} FileType;

static void identify(FileType *type, Reading *reading, const Buffer *contents)
{
    const char *bytes = reading->bytes = contents->bytes;
    size_t size = reading->size = contents->length;
    type->reader = registry_choose_as(reading->input_format, reading->path, bytes, size);
    type->match = type->reader ? type->reader->match(bytes, size) : MATCH_NONE;
    type->unsupported = unsupported_match(reading, type->match, &type->advice);
}

/* Readers get text only as plain UTF-8, and this is the one place that makes it so. */
static bool identify_and_decode(FileType *type, Reading *reading, Buffer *contents, Error *error)
{
    identify(type, reading, contents);
    if (!input_has_bom(contents) || type->unsupported == MATCH_CERTAIN ||
        registry_is_binary(type->reader, reading->bytes, reading->size))
        return true;
    if (!source_decode_text(contents, error))
        return false;
    identify(type, reading, contents);
    return true;
}

static bool run_reader(const Reader *reader, Reading *reading, Error *error)
{
    if (!reader)
        return error_set(error, "not a model in any format that termflight knows");
    Model *model = reading->model;
    model->format = reader->name;
    model->up = reader->up;
    if (!reader->read(reading, error))
        return false;
    reading->line = 0;
    return !asset_is_empty(&model->asset) || error_set(error, "it has no triangles or points");
}

static bool read_contents(Reading *reading, Buffer *contents, Error *error)
{
    FileType type;
    if (!identify_and_decode(&type, reading, contents, error))
        return false;
    if (type.unsupported != MATCH_CERTAIN) {
        const char *wrong_type =
            wrong_file_type_describe(reading->bytes, reading->size, type.match);
        if (wrong_type)
            return error_set(error, "%s", wrong_type);
        unsupported_warn(reading);
        if (run_reader(type.reader, reading, error))
            return true;
    }
    bool is_cancelled = reading->progress && reading->progress->is_cancelled;
    if (type.unsupported != MATCH_NONE && !is_cancelled) {
        *error = type.advice;
        reading->line = 0;
    }
    return false;
}

/* Returns the reader, with the stream open, if it can take this file as a stream. */
static const Reader *open_stream(Reading *reading, Stream *stream)
{
    if (!stream_open(stream, reading->path))
        return NULL;
    const Buffer *start = &stream->contents;
    const Reader *reader = registry_choose(reading->path, start->bytes, start->length);
    Reading streamed = *reading;
    streamed.bytes = start->bytes;
    streamed.size = stream->size;
    streamed.stream = stream;
    if (reader && reader->can_stream && reader->can_stream(&streamed)) {
        *reading = streamed;
        return reader;
    }
    stream_close(stream);
    return NULL;
}

static bool read_file(Reading *reading, Error *error)
{
    Stream stream;
    const Reader *reader = open_stream(reading, &stream);
    Buffer contents = {0};
    bool ok = reader ? run_reader(reader, reading, error)
                     : read_ahead_take(reading->path, reading->progress, &contents, error) &&
                           read_contents(reading, &contents, error);
    if (reader)
        stream_close(&stream);
    reading->stream = NULL;
    buffer_free(&contents);
    return ok;
}

static bool stop_at_model(void *context, const char *path)
{
    (void)context, (void)path;
    return false;
}

/* Anything else that is wrong with a folder shows in reading it. */
static bool is_folder_without_models(const char *path)
{
    FolderSearch search = {stop_at_model, NULL, FOLDER_MAX_DEPTH, FOLDER_MAX_ENTRIES, false};
    return folder_search_applies(path) && folder_search_run(&search, path);
}

/* `model` is empty. */
static bool load(Model *model, const char *path, LoadOptions loading, Error *error)
{
    char first[PATH_MAX];
    Reading reading = {.path = model_folder_find_from(path, first) ? first : path,
                       .model = model,
                       .input_format = loading.format,
                       .progress = loading.progress,
                       .threads = loading.threads > 1 ? loading.threads : 1};
    model->fields =
        (FieldLoading){.wanted = loading.field, .skips_ranges = loading.skips_field_ranges};
    model_folder_warn_of_others(model, path);
    bool ok = read_file(&reading, error);
    if (!ok && reading.path == path && is_folder_without_models(path))
        error_set(error, "there are no models in or below this directory");
    fields_finish(model);
    if (ok && (model->asset.grid ? grid_finish(model, loading.cell_size, error)
                                 : model_finish(model, loading.progress, error)))
        return true;
    model_free(model);
    if (reading.line > 0)
        return error_prefix(error, "%s:%zu: ", input_name(path), reading.line);
    return error_prefix(error, "%s: ", input_name(path));
}

bool model_load(Model *model, const char *path, LoadOptions loading, Error *error)
{
    *model = model_empty();
    return load(model, path, loading, error);
}

bool model_inspect(Model *model, const char *path, LoadOptions loading, Error *error)
{
    *model = model_empty();
    model->only_checks_textures = true;
    return load(model, path, loading, error);
}

void model_list_files(const char *path, const NamedFileVisitor *visitor)
{
    char first[PATH_MAX];
    if (model_folder_find_from(path, first)) {
        path = first;
        visitor->visit(visitor->context, first);
    }
    if (colmap_is_points_file(path)) {
        colmap_list_files(path, visitor);
        return;
    }
    Model model = model_empty(); /* takes the warnings, which the load will give */
    Buffer contents = {0};
    Reading reading = {.path = path, .model = &model, .threads = 1, .named = visitor};
    Stream stream;
    FileType type = {.reader = open_stream(&reading, &stream)};
    Error ignored;
    bool ok = type.reader || (read_ahead_peek(path, &contents, &ignored) &&
                              identify_and_decode(&type, &reading, &contents, &ignored));
    if (ok && type.reader && type.reader->list_files)
        type.reader->list_files(&reading);
    if (reading.stream)
        stream_close(&stream);
    buffer_free(&contents);
    model_free(&model);
}
