#include "import/splats/spz.h"

#include "base/missing_library.h"
#include "base/pages.h"
#include "config.h"
#include "import/io/binary.h"
#include "import/splats/builder.h"
#include "import/splats/encoding.h"

#include <stdlib.h>

#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

enum { VERSION_AT = 4, COUNT_AT = 8, DEGREE_AT = 12, FRACTION_BITS_AT, FLAGS_AT, STREAMS_AT };
enum { HEADER_BYTES = 16, TABLE_OFFSET_AT = 16, LONG_HEADER_BYTES = 32, TABLE_ROW_BYTES = 16 };
enum { MOST_DEGREE = 4, CENTER_BITS = 24, HAS_EXTENSIONS = 2 };

enum { CENTERS, OPACITIES, COLORS, SCALES, ROTATIONS, HARMONICS, ARRAY_COUNT };

typedef struct {
    const char *start, *kept; /* its bytes before `kept` have been discarded */
    size_t stride;
    char *unpacked; /* owned; NULL if the array lies in the file */
} Array;

typedef struct {
    Reading *reading;
    uint32_t version;
    size_t count, stride; /* the bytes of a splat, in all arrays */
    int degree;           /* that is used */
    double step;          /* of the centres */
    Array arrays[ARRAY_COUNT];
    size_t extensions_start, extensions_end;
} Spz;

static Match match(const char *bytes, size_t size)
{
    return size >= COUNT_AT && memcmp(bytes, "NGSP", 4) == 0 &&
                   binary_uint32(bytes + VERSION_AT) <= UINT8_MAX
               ? MATCH_CERTAIN
               : MATCH_NONE;
}

static bool read_header(Spz *spz, Error *error)
{
    const uint8_t *bytes = (const uint8_t *)spz->reading->bytes;
    if (match(spz->reading->bytes, spz->reading->size) == MATCH_NONE)
        return error_set(error, "it does not start with \"NGSP\", as an SPZ file does");
    spz->version = binary_uint32(bytes + VERSION_AT);
    if (spz->version < 2 || spz->version > 4)
        return error_set(error, "it is SPZ version %u, and only 2 to 4 are read", spz->version);
    if (spz->reading->size < (spz->version == 4 ? LONG_HEADER_BYTES : HEADER_BYTES))
        return error_set(error, "truncated: it ends inside its header");
    int degree = bytes[DEGREE_AT];
    if (degree > MOST_DEGREE)
        return error_set(error, "its harmonics have degree %d, and SPZ has at most %d", degree,
                         MOST_DEGREE);
    if (bytes[FRACTION_BITS_AT] > 32)
        return error_set(error, "its centres cannot have %d fractional bits",
                         bytes[FRACTION_BITS_AT]);
    spz->count = binary_uint32(bytes + COUNT_AT);
    spz->degree = degree < SPLAT_MAX_DEGREE ? degree : SPLAT_MAX_DEGREE;
    spz->step = ldexp(1, -bytes[FRACTION_BITS_AT]);
    const int strides[ARRAY_COUNT] = {
        9, 1, 3, 3, spz->version == 2 ? 3 : 4, 3 * splat_harmonic_count(degree)};
    for (int i = 0; i < ARRAY_COUNT; i++)
        spz->stride += spz->arrays[i].stride = (size_t)strides[i];
    return spz->count > 0 || error_set(error, "it has no splats");
}

static bool find_arrays(Spz *spz, Error *error)
{
    size_t at = HEADER_BYTES, left = spz->reading->size - at;
    if ((uint64_t)spz->count * spz->stride > left)
        return error_set(error,
                         "truncated: the header counts %zu splats, but only %zu bytes follow it",
                         spz->count, left);
    for (Array *array = spz->arrays; array < spz->arrays + ARRAY_COUNT; array++) {
        array->start = array->kept = spz->reading->bytes + at;
        at += spz->count * array->stride;
    }
    spz->extensions_start = at;
    spz->extensions_end = spz->reading->size;
    return true;
}

#ifdef HAVE_ZSTD
/* The count has fixed the array's size, so a stream that holds more stops there. */
static bool unpack_array(Spz *spz, Array *array, const char *row, size_t *at, Error *error)
{
    const Reading *reading = spz->reading;
    uint64_t packed_size = binary_unsigned(row, 8);
    size_t size = spz->count * array->stride;
    if (packed_size > reading->size - *at)
        return error_set(error, "truncated: it ends inside the stream at byte %zu", *at);
    if (binary_unsigned(row + 8, 8) != size)
        return error_set(error, "the stream at byte %zu does not hold the header's %zu splats", *at,
                         spz->count);
    array->start = array->kept = array->unpacked = malloc(size + 1);
    if (!array->unpacked)
        return error_out_of_memory(error);
    const char *packed = reading->bytes + *at;
    size_t result = ZSTD_decompress(array->unpacked, size, packed, packed_size);
    if (result != size)
        return error_set(error, "broken zstd data at byte %zu: %s", *at,
                         ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it is too short");
    pages_discard(packed, packed + packed_size);
    *at += packed_size;
    return progress_report(reading->progress, "unpacking", (double)*at / (double)reading->size,
                           error);
}

static bool unpack_arrays(Spz *spz, Error *error)
{
    const char *bytes = spz->reading->bytes;
    size_t size = spz->reading->size, table = binary_uint32(bytes + TABLE_OFFSET_AT);
    size_t needed = spz->degree > 0 ? ARRAY_COUNT : HARMONICS, streams = (uint8_t)bytes[STREAMS_AT];
    size_t at = table + streams * TABLE_ROW_BYTES;
    if (streams < needed || table < LONG_HEADER_BYTES)
        return error_set(error, "its table of streams is broken");
    if (at > size)
        return error_set(error, "truncated: it ends before its streams");
    if (spz->count > SPLAT_MAX_COUNT)
        return model_refuse_count(SPLAT_MAX_COUNT, "splats", error);
    spz->extensions_start = LONG_HEADER_BYTES;
    spz->extensions_end = table;
    bool ok = splat_builder_check_packing(spz->count, size, error);
    for (size_t i = 0; ok && i < needed; i++)
        ok = unpack_array(spz, &spz->arrays[i], bytes + table + i * TABLE_ROW_BYTES, &at, error);
    return ok;
}
#else
static bool unpack_arrays(Spz *spz, Error *error)
{
    (void)spz;
    return error_missing_library(error, "SPZ version 4", "libzstd", "convert it to PLY");
}
#endif

/* SPZ_ADOBE_coordinate_system numbers sixteen sets of axes from 1. Counted from 0, the bits say
 * that x is right, that up is positive, that the third axis is reversed, and that up is along z. */
static void use_axes(Model *model, uint32_t system)
{
    static const Axis UP[2][2] = {{AXIS_MINUS_Y, AXIS_Y}, {AXIS_MINUS_Z, AXIS_Z}};
    uint32_t bits = system - 1;
    if (bits >= 16)
        return;
    model->up = UP[bits >> 3][bits >> 1 & 1];
    if ((bits ^ bits >> 1 ^ bits >> 2) & 1)
        model_warn(model, "its axes are left-handed, so it is shown mirrored");
}

/* Each has a type, a length and then that many bytes. */
static void read_extensions(const Spz *spz)
{
    const uint32_t COORDINATE_SYSTEM = 0xADBE0003;
    const char *bytes = spz->reading->bytes;
    if (!(bytes[FLAGS_AT] & HAS_EXTENSIONS))
        return;
    for (size_t at = spz->extensions_start; at + 12 <= spz->extensions_end;
         at += 8 + (size_t)binary_uint32(bytes + at + 4))
        if (binary_uint32(bytes + at) == COORDINATE_SYSTEM)
            use_axes(spz->reading->model, binary_uint32(bytes + at + 8));
}

static const uint8_t *take(Array *array, size_t index)
{
    const char *at = array->start + index * array->stride;
    if (index % 4096 == 0)
        array->kept = pages_discard(array->kept, at);
    return (const uint8_t *)at;
}

/* The file's order is x, y, z, w. */
static void decode_rotation(const uint8_t *bytes, uint32_t version, float rotation[4])
{
    double kept[3];
    uint32_t word = version == 2 ? 3U << 30 : binary_uint32(bytes);
    for (int i = 0; i < 3; i++) {
        uint32_t field = word >> (20 - 10 * i);
        kept[i] = version == 2 ? (bytes[i] / 127.5 - 1) * M_SQRT2
                               : (field & 511) / (field & 512 ? -511.0 : 511.0);
    }
    float stored[4];
    splat_complete_quaternion(kept, word >> 30, stored);
    for (int i = 0; i < 4; i++)
        rotation[(i + 1) % 4] = stored[i];
}

static Vec3 decode_splat(Spz *spz, size_t index, Splat *splat)
{
    const int SIGN = 1 << (CENTER_BITS - 1);
    const uint8_t *place = take(&spz->arrays[CENTERS], index),
                  *color = take(&spz->arrays[COLORS], index),
                  *scale = take(&spz->arrays[SCALES], index);
    double center[3];
    for (size_t i = 0; i < 3; i++) {
        center[i] = (((int)binary_unsigned(place + 3 * i, 3) ^ SIGN) - SIGN) * spz->step;
        splat->color[i] = splat_base_color((color[i] / 255.0 - 0.5) / 0.15);
        splat->scale[i] = (float)splat_exp(scale[i] / 16.0 - 10);
    }
    splat->opacity = (float)*take(&spz->arrays[OPACITIES], index) / 255;
    decode_rotation(take(&spz->arrays[ROTATIONS], index), spz->version, splat->rotation);
    if (spz->degree > 0) {
        const uint8_t *harmonics = take(&spz->arrays[HARMONICS], index);
        for (int i = 0; i < 3 * splat_harmonic_count(spz->degree); i++)
            splat->harmonics[i / 3][i % 3] = (float)(harmonics[i] - 128) / 128;
    }
    return vec3(center[0], center[1], center[2]);
}

static bool read_spz(Reading *reading, Error *error)
{
    Spz spz = {.reading = reading};
    SplatBuilder builder = {0};
    Splat splat = {0};
    bool ok = read_header(&spz, error) &&
              (spz.version == 4 ? unpack_arrays(&spz, error) : find_arrays(&spz, error)) &&
              splat_builder_begin(&builder, reading, spz.count, spz.degree, error);
    if (ok)
        read_extensions(&spz);
    for (size_t i = 0; ok && i < spz.count; i++)
        ok = splat_builder_add(&builder, decode_splat(&spz, i, &splat), &splat, error);
    for (int i = 0; i < ARRAY_COUNT; i++)
        free(spz.arrays[i].unpacked);
    return splat_builder_finish(&builder, ok, error);
}

const Reader SPZ_READER = {
    .name = "spz", .extensions = ".spz ", .up = AXIS_Y, .match = match, .read = read_spz};
