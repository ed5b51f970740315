#include "model/load.h"

#include "base/input.h"
#include "model/finish.h"
#include "model/impostor.h"
#include "model/readers.h"
#include "model/source.h"

static bool read_contents(Reading *reading, const Buffer *contents, Error *error)
{
    const char *bytes = reading->bytes = contents->bytes;
    size_t size = reading->size = contents->length;
    const Reader *reader = readers_choose(reading->path, bytes, size);
    const char *impostor =
        impostor_describe(bytes, size, reader ? reader->match(bytes, size) : MATCH_NONE);
    if (impostor)
        return error_set(error, "%s", impostor);
    if (!reader)
        return error_set(error, "not a model in any format that termflight knows");
    Model *model = reading->model;
    model->format = reader->name;
    model->up = reader->up;
    if (!reader->read(reading, error))
        return false;
    reading->line = 0;
    return model->scene.instance_count > 0 || error_set(error, "it has no triangles or points");
}

bool model_load(Model *model, const char *path, Loading loading, Error *error)
{
    *model = model_empty();
    Buffer contents = {0};
    Reading reading = {.path = path,
                       .model = model,
                       .progress = loading.progress,
                       .threads = loading.threads > 1 ? loading.threads : 1};
    bool ok = source_read(path, loading.progress, &contents, error) &&
              read_contents(&reading, &contents, error);
    buffer_free(&contents);
    if (ok && model_finish(model, loading.progress, error))
        return true;
    model_free(model);
    if (reading.line > 0)
        return error_prefix(error, "%s:%zu: ", input_name(path), reading.line);
    return error_prefix(error, "%s: ", input_name(path));
}
