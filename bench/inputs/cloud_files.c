#include "cloud_files.h"

#include "config.h"

#include "base/buffer.h"
#include "base/output.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#ifdef HAVE_LASZIP
#include <laszip/laszip_api.h>
#endif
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
    bool ok = output_save(path, bytes, error);
    buffer_free(bytes);
    return ok;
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

#ifdef HAVE_LASZIP
bool cloud_files_save_laz(const char *path, uint32_t count, Error *error)
{
    laszip_POINTER writer;
    laszip_header_struct *header;
    laszip_point_struct *record;
    if (laszip_create(&writer) || laszip_get_header_pointer(writer, &header) ||
        laszip_get_point_pointer(writer, &record))
        return error_out_of_memory(error);
    header->number_of_point_records = count;
    bool ok = laszip_open_writer(writer, path, true) == 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        Point point = point_of(i, count);
        record->intensity = (laszip_U16)(100 * point.values[INTENSITY]);
        ok = laszip_set_coordinates(
                 writer, (double[]){point.values[X], point.values[Y], point.values[Z]}) == 0 &&
             laszip_write_point(writer) == 0;
    }
    ok = ok && laszip_close_writer(writer) == 0;
    laszip_destroy(writer);
    return ok || error_set(error, "cannot write %s", path);
}
#endif

typedef struct {
    const char *folder;
    bool is_text;
    Buffer bytes; /* of the file that is being made */
} Colmap;

/* A letter for each value: f for a double, or else the size of an integer. In text, a count, n, is
 * left out. */
static void put_values(Colmap *model, const char *types, const double *values)
{
    for (; *types; types++, values++) {
        uint64_t integer = *types == 'f' ? 0 : (uint64_t)*values;
        if (model->is_text && *types != 'n')
            buffer_printf(&model->bytes, "%.9g ", *values);
        else if (*types == 'f')
            buffer_append(&model->bytes, values, sizeof *values);
        else if (!model->is_text)
            buffer_append(&model->bytes, &integer, *types == 'n' ? 8 : (size_t)(*types - '0'));
    }
}

static void put_text(Colmap *model, const char *text)
{
    buffer_append_text(&model->bytes, model->is_text ? text : "");
}

static bool save_part(Colmap *model, const char *stem, Error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.%s", model->folder, stem, model->is_text ? "txt" : "bin");
    return cloud_files_write(path, &model->bytes, error);
}

static bool save_cameras(Colmap *model, Error *error)
{
    put_values(model, "n4", (double[]){1, 1});
    put_text(model, "SIMPLE_PINHOLE ");
    put_values(model, model->is_text ? "n88fff" : "488fff", (double[]){0, 640, 480, 500, 320, 240});
    return save_part(model, "cameras", error);
}

enum { POINTS_PER_IMAGE = 1000 };

static bool save_images(Colmap *model, uint32_t count, Error *error)
{
    put_values(model, "n", (double[]){count});
    for (uint32_t i = 0; i < count; i++) {
        Point at = point_of(i, count);
        put_values(model, "4fffffff4",
                   (double[]){i, 0, 1, 0, 0, at.values[X], at.values[Y], 30, 1});
        buffer_printf(&model->bytes, "%u.jpg%c", i, model->is_text ? '\n' : '\0');
        put_values(model, "n", (double[]){POINTS_PER_IMAGE});
        for (int key = 0; key < POINTS_PER_IMAGE; key++)
            put_values(model, "ff8", (double[]){key / 2.0, key / 4.0, i * POINTS_PER_IMAGE + key});
        put_text(model, "\n");
    }
    return save_part(model, "images", error);
}

static bool save_colmap(Colmap *model, uint32_t count, Error *error)
{
    mkdir(model->folder, S_IRWXU);
    put_values(model, "n", (double[]){count});
    for (uint32_t i = 0; i < count; i++) {
        Point at = point_of(i, count);
        uint32_t image = i / POINTS_PER_IMAGE;
        put_values(model, "8fff111fn44",
                   (double[]){i, at.values[X], at.values[Y], at.values[Z], i % 256, 99, 99,
                              at.values[INTENSITY], 1, image, i % POINTS_PER_IMAGE});
        put_text(model, "\n");
    }
    return save_part(model, "points3D", error) && save_cameras(model, error) &&
           save_images(model, count / POINTS_PER_IMAGE, error);
}

bool cloud_files_save_colmap_binary(const char *path, uint32_t count, Error *error)
{
    return save_colmap(&(Colmap){.folder = path}, count, error);
}

bool cloud_files_save_colmap_text(const char *path, uint32_t count, Error *error)
{
    return save_colmap(&(Colmap){.folder = path, .is_text = true}, count, error);
}
