#include "import/numpy/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool locate_error(const NpyFile *file, size_t part, Error *error)
{
    return file->parts && error_prefix(error, "%s: ", archive_name(&file->archive, part));
}

static bool read_header_of(Archive *archive, size_t part, Buffer *start, Error *error)
{
    enum { USUAL_SIZE = 128 };
    if (!archive_read_start(archive, part, USUAL_SIZE, start, error))
        return false;
    if (start->length < USUAL_SIZE || !npy_has_signature(start->bytes, start->length))
        return true;
    size_t end = npy_header_end(start->bytes);
    if (end <= start->length || end > NPY_MAX_HEADER)
        return true;
    buffer_clear(start);
    return archive_read_start(archive, part, end, start, error);
}

static bool list_part(NpyFile *file, size_t part, Error *error)
{
    const char *path = archive_name(&file->archive, part), *extension = strrchr(path, '.');
    if (!extension || strcmp(extension, ".npy") != 0)
        return true;
    char name[NPY_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(extension - path), path);
    Buffer start = {0};
    bool ok = read_header_of(&file->archive, part, &start, error) &&
              npy_read_header(&file->arrays, start.bytes, start.length, name, part, error);
    buffer_free(&start);
    return ok || locate_error(file, part, error);
}

bool npy_file_open(NpyFile *file, Error *error)
{
    const Reading *reading = file->reading;
    if (strncmp(reading->bytes, "PK", 2) != 0)
        return npy_read_header(&file->arrays, reading->bytes, reading->size, "", 0, error);
    reading->model->format = "npz";
    if (!archive_open(&file->archive, reading, error))
        return false;
    if (file->archive.part_count > NPY_MAX_ARRAYS)
        return model_refuse_count(NPY_MAX_ARRAYS, "arrays", error);
    file->parts = calloc(file->archive.part_count + 1, sizeof *file->parts);
    bool ok = file->parts || error_out_of_memory(error);
    for (size_t part = 0; ok && part < file->archive.part_count; part++)
        ok = list_part(file, part, error);
    return ok;
}

void npy_file_close(NpyFile *file)
{
    for (size_t part = 0; file->parts && part < file->archive.part_count; part++)
        buffer_free(&file->parts[part]);
    free(file->parts);
    free(file->arrays.items);
    archive_close(&file->archive);
}

bool npy_file_load(NpyFile *file, const NpyArray *array, int column_axis, NpyTable *table,
                   Error *error)
{
    Buffer *part = file->parts ? &file->parts[array->file] : NULL;
    bool ok =
        !part || part->bytes || archive_read(&file->archive, array->file, SIZE_MAX, part, error);
    size_t size = part ? part->length : file->reading->size;
    *table = npy_table(array, part ? part->bytes : file->reading->bytes, column_axis);
    if (ok && size < array->end)
        ok = error_set(error, "truncated: it ends at offset %zu, and its shape %s needs %zu bytes",
                       size, npy_shape_text(array).text, array->end);
    return ok || locate_error(file, array->file, error);
}

void npy_file_release(NpyFile *file, const NpyArray *array)
{
    if (file->parts && !array->is_member)
        buffer_free(&file->parts[array->file]);
}
