#include "cloud_files.h"

#include "config.h"

#include "base/buffer.h"

#include <math.h>
#include <stdio.h>

#ifdef HAVE_ZIP
#include <zip.h>
#endif

enum { X, Y, Z, INTENSITY, RING, COLUMNS };

typedef struct {
    float values[COLUMNS];
} Point;

/* A sunflower spiral covers a disc evenly. */
static Point point_of(uint32_t index, uint32_t count)
{
    const double GOLDEN_ANGLE = 2.399963229728653, RADIUS = 80;
    double radius = RADIUS * sqrt((double)index / count);
    double x = radius * cos(index * GOLDEN_ANGLE), y = radius * sin(index * GOLDEN_ANGLE);
    return (Point){{(float)x, (float)y, (float)(3 * sin(x / 9) * cos(y / 7)),
                    (float)(index % 100) / 100, (float)(index % 32)}};
}

static void append_floats(Buffer *bytes, uint32_t count, size_t columns)
{
    for (uint32_t i = 0; i < count; i++) {
        Point point = point_of(i, count);
        buffer_append(bytes, point.values, columns * sizeof(float));
    }
}

bool cloud_files_write(const char *path, Buffer *bytes, Error *error)
{
    FILE *file = bytes->failed ? NULL : fopen(path, "wb");
    bool ok = file && fwrite(bytes->bytes, 1, bytes->length, file) == bytes->length;
    buffer_free(bytes);
    return (file && fclose(file) == 0 && ok) || error_set(error, "cannot write %s", path);
}

static Buffer npy_of(uint32_t count)
{
    Buffer bytes = {0};
    buffer_append(&bytes, "\x93NUMPY\1\0\x76\0", 10);
    buffer_printf(&bytes, "{'descr': '<f4', 'fortran_order': False, 'shape': (%10u, 4), }%49s\n",
                  count, "");
    append_floats(&bytes, count, RING);
    return bytes;
}

bool cloud_files_save_npy(const char *path, uint32_t count, Error *error)
{
    Buffer bytes = npy_of(count);
    return cloud_files_write(path, &bytes, error);
}

#ifdef HAVE_ZIP
bool cloud_files_save_npz(const char *path, uint32_t count, Error *error)
{
    Buffer bytes = npy_of(count);
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    bool ok = archive &&
              zip_file_add(archive, "points.npy",
                           zip_source_buffer(archive, bytes.bytes, bytes.length, 0), 0) == 0 &&
              zip_set_file_compression(archive, 0, ZIP_CM_DEFLATE, 1) == 0 &&
              zip_close(archive) == 0;
    buffer_free(&bytes);
    return ok || error_set(error, "cannot write %s", path);
}
#endif

bool cloud_files_save_kitti(const char *path, uint32_t count, Error *error)
{
    Buffer bytes = {0};
    append_floats(&bytes, count, RING);
    return cloud_files_write(path, &bytes, error);
}

bool cloud_files_save_nuscenes(const char *path, uint32_t count, Error *error)
{
    Buffer bytes = {0};
    append_floats(&bytes, count, COLUMNS);
    return cloud_files_write(path, &bytes, error);
}
