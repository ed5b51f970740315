#include "model/load.h"

#include "base/input.h"
#include "model/readers.h"

#include <string.h>

static bool read_bytes(Reading *reading, Error *error)
{
    const Reader *reader = readers_choose(reading->path, reading->bytes, reading->size);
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

static bool read_contents(Reading *reading, Buffer *contents, Error *error)
{
    reading->size = contents->length;
    buffer_append(contents, (const char[READER_PADDING]){0}, READER_PADDING);
    reading->bytes = contents->bytes;
    if (contents->failed ? error_out_of_memory(error) : read_bytes(reading, error))
        return true;
    if (reading->line > 0)
        return error_prefix(error, "%s:%zu: ", input_name(reading->path), reading->line);
    return error_prefix(error, "%s: ", input_name(reading->path));
}

bool model_load(Model *model, const char *path, Loading loading, Error *error)
{
    *model = model_empty();
    Buffer contents = {0};
    Reading reading = {.path = path,
                       .model = model,
                       .progress = loading.progress,
                       .threads = loading.threads > 1 ? loading.threads : 1};
    bool ok = input_read_text(path, MODEL_MAX_BYTES, &contents, error) &&
              read_contents(&reading, &contents, error);
    buffer_free(&contents);
    if (!ok)
        model_free(model);
    return ok;
}
