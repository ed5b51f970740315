#include "import/splats/sog.h"

#include "base/input.h"
#include "base/missing_library.h"
#include "base/path.h"
#include "config.h"
#include "import/image/decode.h"
#include "import/io/archive.h"
#include "import/io/scan.h"
#include "import/io/source.h"
#include "import/splats/builder.h"
#include "import/splats/encoding.h"

#include <stdio.h>
#include <string.h>

#define META_NAME "meta.json"

static Match match(const char *bytes, size_t size)
{
    const size_t SEARCHED = 1 << 16;
    size_t length = size < SEARCHED ? size : SEARCHED;
    bool is_sog = archive_has_signature(bytes)
                      ? archive_lists(bytes, size, META_NAME) && archive_lists(bytes, size, "means")
                      : *scan_whitespace(bytes) == '{' &&
                            memmem(bytes, length, "\"means\"", strlen("\"means\"")) &&
                            memmem(bytes, length, "\"mins\"", strlen("\"mins\""));
    return is_sog ? MATCH_CERTAIN : MATCH_NONE;
}

bool sog_find_in_folder(const char *path, char meta[PATH_MAX])
{
    return *path && strcmp(path, "-") != 0 &&
           snprintf(meta, PATH_MAX, "%s/" META_NAME, path) < PATH_MAX &&
           input_is_regular_file(meta);
}

bool sog_has_separate_files(const char *path)
{
    char meta[PATH_MAX];
    return sog_find_in_folder(path, meta) ||
           (strcmp(path_file_name(path), META_NAME) == 0 && input_is_regular_file(path));
}

#ifdef HAVE_JANSSON
#include <jansson.h>

enum { CODEBOOK_SIZE = 256, CENTROIDS_IN_ROW = 64, FIRST_QUATERNION_TAG = 252 };
enum { MAX_META_BYTES = 16 << 20, MAX_PLANE_BYTES = 1 << 30 };

typedef enum { MEANS_LOW, MEANS_HIGH, SCALES, QUATS, SH0, LABELS, CENTROIDS, PLANE_COUNT } Plane;

/* Where meta.json names each. */
static const struct {
    const char *entry;
    size_t index;
} PLANES[PLANE_COUNT] = {{"means", 0}, {"means", 1}, {"scales", 0}, {"quats", 0},
                         {"sh0", 0},   {"shN", 1},   {"shN", 0}};

typedef struct {
    Reading *reading;
    Archive archive; /* unless it is open, the planes lie beside the file */
    json_t *meta;
    size_t count, texel_count, packed_size;
    int degree;
    double mins[3], maxs[3];
    double scales[CODEBOOK_SIZE], colors[CODEBOOK_SIZE], harmonics[CODEBOOK_SIZE];
    Texture *planes[PLANE_COUNT];
} Sog;

static json_t *member(const json_t *meta, const char *entry, const char *key)
{
    return json_object_get(json_object_get(meta, entry), key);
}

static const char *plane_name(const json_t *meta, Plane plane)
{
    return json_string_value(
        json_array_get(member(meta, PLANES[plane].entry, "files"), PLANES[plane].index));
}

static bool read_file(Sog *sog, const char *name, size_t most, Buffer *contents, Error *error)
{
    size_t part;
    if (sog->archive.zip)
        return archive_find(&sog->archive, name, &part)
                   ? archive_read(&sog->archive, part, most, contents, error)
                   : error_set(error, "the archive has no %s", name);
    char path[PATH_MAX];
    if (!named_file_find(sog->reading->path, name, path))
        return error_set(error, "cannot find %s beside it", name);
    return source_read_regular(path, contents, error) || error_prefix(error, "%s: ", name);
}

static bool parse_meta(Sog *sog, const char *bytes, size_t size, Error *error)
{
    if (size > MAX_META_BYTES)
        return model_refuse_count(MAX_META_BYTES, "bytes of JSON", error);
    json_error_t cause;
    sog->meta = json_loadb(bytes, size, JSON_DECODE_INT_AS_REAL, &cause);
    return sog->meta || error_set(error, "broken JSON in line %d: %s", cause.line, cause.text);
}

static bool open_meta(Sog *sog, Error *error)
{
    const Reading *reading = sog->reading;
    if (!archive_has_signature(reading->bytes))
        return parse_meta(sog, reading->bytes, reading->size, error);
    Buffer text = {0};
    bool ok = archive_open(&sog->archive, reading, error) &&
              read_file(sog, META_NAME, MAX_META_BYTES, &text, error) &&
              parse_meta(sog, text.bytes, text.length, error);
    buffer_free(&text);
    return ok;
}

/* Writers leave null in a codebook's unused places. */
static bool read_numbers(const Sog *sog, const char *entry, const char *key, double *numbers,
                         size_t count, Error *error)
{
    const json_t *array = member(sog->meta, entry, key);
    bool ok = json_array_size(array) == count;
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *item = json_array_get(array, i);
        ok = json_is_number(item) || (count == CODEBOOK_SIZE && json_is_null(item));
        numbers[i] = json_number_value(item);
    }
    return ok || error_set(error, "%s.%s is not a list of %zu numbers", entry, key, count);
}

static bool read_meta(Sog *sog, Error *error)
{
    if (json_number_value(json_object_get(sog->meta, "version")) != 2)
        return error_set(error, "only version 2 of SOG is read: convert it with `splat-transform "
                                "meta.json OUT.sog`");
    double count = json_number_value(json_object_get(sog->meta, "count"));
    if (count > SPLAT_MAX_COUNT)
        return model_refuse_count(SPLAT_MAX_COUNT, "splats", error);
    if (count < 1)
        return error_set(error, "it has no splats");
    sog->count = (size_t)count;
    if (json_object_get(sog->meta, "shN")) {
        double bands = json_number_value(member(sog->meta, "shN", "bands"));
        if (bands < 1 || bands > SPLAT_MAX_DEGREE)
            return error_set(error, "shN.bands is not from 1 to %d", SPLAT_MAX_DEGREE);
        sog->degree = (int)bands;
    }
    if (!read_numbers(sog, "means", "mins", sog->mins, 3, error) ||
        !read_numbers(sog, "means", "maxs", sog->maxs, 3, error) ||
        !read_numbers(sog, "scales", "codebook", sog->scales, CODEBOOK_SIZE, error) ||
        !read_numbers(sog, "sh0", "codebook", sog->colors, CODEBOOK_SIZE, error))
        return false;
    for (int i = 0; i < CODEBOOK_SIZE; i++)
        sog->scales[i] = splat_exp(sog->scales[i]);
    return sog->degree == 0 ||
           read_numbers(sog, "shN", "codebook", sog->harmonics, CODEBOOK_SIZE, error);
}

static bool read_plane(Sog *sog, Plane plane, Error *error)
{
    const char *name = plane_name(sog->meta, plane);
    if (!name)
        return error_set(error, "%s.files lacks a name", PLANES[plane].entry);
    Buffer file = {0};
    bool ok = read_file(sog, name, MAX_PLANE_BYTES, &file, error);
    if (ok) {
        DecodeRequest request = {.bytes = (const uint8_t *)file.bytes,
                                 .size = file.length,
                                 .mode = DECODE_LEVEL_0,
                                 .progress = sog->reading->progress,
                                 .texel_count = sog->texel_count};
        sog->planes[plane] = decode_image(&request, error);
        sog->texel_count = request.texel_count;
        sog->packed_size += file.length;
        ok = sog->planes[plane] || error_prefix(error, "%s: ", name);
    }
    buffer_free(&file);
    if (!ok || !sog->planes[plane])
        return false;
    size_t pixels = texture_level_texels(sog->planes[plane], 0);
    return plane == CENTROIDS || pixels >= sog->count ||
           error_set(error, "truncated: it counts %zu splats, but %s has only %zu pixels",
                     sog->count, name, pixels);
}

static bool read_planes(Sog *sog, Error *error)
{
    for (Plane plane = 0; plane < (sog->degree > 0 ? PLANE_COUNT : LABELS); plane++)
        if (!read_plane(sog, plane, error))
            return false;
    return splat_builder_check_packing(sog->count, sog->packed_size, error);
}

static Pixel pixel_of(const Sog *sog, Plane plane, size_t splat)
{
    uint32_t width = (uint32_t)sog->planes[plane]->levels->width, index = (uint32_t)splat;
    return texture_row(sog->planes[plane], 0, (int)(index / width))[index % width];
}

static Vec3 decode_center(const Sog *sog, size_t index)
{
    Pixel low = pixel_of(sog, MEANS_LOW, index), high = pixel_of(sog, MEANS_HIGH, index);
    double center[3];
    for (int i = 0; i < 3; i++) {
        double fraction = (256 * pixel_channel(high, i) + pixel_channel(low, i)) / 65535.0;
        double logarithm = sog->mins[i] + (sog->maxs[i] - sog->mins[i]) * fraction;
        center[i] = copysign(splat_exp(fabs(logarithm)) - 1, logarithm);
    }
    return vec3(center[0], center[1], center[2]);
}

static bool decode_harmonics(const Sog *sog, size_t index, Splat *splat, Error *error)
{
    int count = splat_harmonic_count(sog->degree);
    int label = (int)(pixel_of(sog, LABELS, index) & UINT16_MAX);
    int x = label % CENTROIDS_IN_ROW * count, y = label / CENTROIDS_IN_ROW;
    Texture *centroids = sog->planes[CENTROIDS];
    if (x + count > centroids->levels->width || y >= centroids->levels->height)
        return error_set(error, "splat %zu has the label %d, which is outside %s", index + 1, label,
                         plane_name(sog->meta, CENTROIDS));
    const Pixel *pixels = texture_row(centroids, 0, y) + x;
    for (int k = 0; k < count; k++)
        for (int i = 0; i < 3; i++)
            splat->harmonics[k][i] = (float)sog->harmonics[pixel_channel(pixels[k], i)];
    return true;
}

static bool decode_splat(const Sog *sog, size_t index, Splat *splat, Error *error)
{
    Pixel scale = pixel_of(sog, SCALES, index), rotation = pixel_of(sog, QUATS, index),
          color = pixel_of(sog, SH0, index);
    double kept[3];
    for (int i = 0; i < 3; i++) {
        splat->scale[i] = (float)sog->scales[pixel_channel(scale, i)];
        splat->color[i] = splat_base_color(sog->colors[pixel_channel(color, i)]);
        kept[i] = pixel_channel(rotation, i) / 127.5 - 1;
    }
    splat->opacity = (float)pixel_alpha(color) / 255;
    if (pixel_alpha(rotation) < FIRST_QUATERNION_TAG)
        return error_set(error, "splat %zu has no valid rotation in %s", index + 1,
                         plane_name(sog->meta, QUATS));
    splat_complete_quaternion(kept, (unsigned)(pixel_alpha(rotation) - FIRST_QUATERNION_TAG),
                              splat->rotation);
    return sog->degree == 0 || decode_harmonics(sog, index, splat, error);
}

static void close_sog(Sog *sog)
{
    for (int i = 0; i < PLANE_COUNT; i++)
        texture_destroy(sog->planes[i]);
    json_decref(sog->meta);
    archive_close(&sog->archive);
}

static bool read_sog(Reading *reading, Error *error)
{
    Sog sog = {.reading = reading};
    SplatBuilder builder = {0};
    Splat splat = {0};
    bool ok = open_meta(&sog, error) && read_meta(&sog, error) && read_planes(&sog, error) &&
              splat_builder_begin(&builder, reading, sog.count, sog.degree, error);
    for (size_t i = 0; ok && i < sog.count; i++)
        ok = decode_splat(&sog, i, &splat, error) &&
             splat_builder_add(&builder, decode_center(&sog, i), &splat, error);
    close_sog(&sog);
    return splat_builder_finish(&builder, ok, error);
}

static void list_files(Reading *reading)
{
    Sog sog = {.reading = reading};
    Error ignored;
    if (archive_has_signature(reading->bytes) ||
        !parse_meta(&sog, reading->bytes, reading->size, &ignored))
        return;
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        if (plane_name(sog.meta, plane))
            named_file_visit(reading->named, reading->path, plane_name(sog.meta, plane));
    close_sog(&sog);
}
#else
static bool read_sog(Reading *reading, Error *error)
{
    (void)reading;
    return error_missing_library(error, "SOG", "jansson", "convert it to PLY");
}

static void list_files(Reading *reading)
{
    (void)reading;
}
#endif

const Reader SOG_READER = {.name = "sog",
                           .extensions = ".sog ",
                           .up = AXIS_MINUS_Y,
                           .match = match,
                           .read = read_sog,
                           .list_files = list_files};
