#include "import/splats/dot_splat.h"

#include "base/pages.h"
#include "import/io/binary.h"
#include "import/splats/builder.h"

enum { SCALE_AT = 12, COLOR_AT = 24, OPACITY_AT = 27, ROTATION_AT = 28, RECORD_BYTES = 32 };

static Vec3 decode_splat(const uint8_t *record, Splat *splat)
{
    for (size_t i = 0; i < 3; i++) {
        splat->center[i] = binary_float(binary_uint32(record + 4 * i));
        splat->scale[i] = binary_float(binary_uint32(record + SCALE_AT + 4 * i));
        splat->color[i] = (float)record[COLOR_AT + i] / 255;
    }
    splat->opacity = (float)record[OPACITY_AT] / 255;
    for (int i = 0; i < 4; i++)
        splat->rotation[i] = (float)(record[ROTATION_AT + i] - 128);
    return vec3_from_floats(splat->center);
}

static bool read_splats(Reading *reading, Error *error)
{
    if (reading->size % RECORD_BYTES != 0)
        return error_set(error,
                         "truncated, or not a .splat file: its %zu bytes are not a multiple "
                         "of %d",
                         reading->size, RECORD_BYTES);
    SplatBuilder builder = {0};
    Splat splat = {0};
    const char *kept = reading->bytes, *end = reading->bytes + reading->size;
    bool ok = splat_builder_begin(&builder, reading, reading->size / RECORD_BYTES, 0, error);
    for (const char *at = reading->bytes; ok && at < end; at += RECORD_BYTES) {
        ok = splat_builder_add(&builder, decode_splat((const uint8_t *)at, &splat), &splat, error);
        kept = pages_discard(kept, at);
    }
    return splat_builder_finish(&builder, ok, error);
}

const Reader DOT_SPLAT_READER = {.name = "splat",
                                 .extensions = ".splat ",
                                 .up = AXIS_MINUS_Y,
                                 .match = reader_match_nothing,
                                 .read = read_splats};
