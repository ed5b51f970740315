#include "import/las/las_fields.h"

#include "base/array.h"
#include "import/common/fields.h"
#include "import/io/binary.h"
#include "import/las/las_records.h"

#include <float.h>
#include <stdio.h>

/* Numbered as the extra bytes' descriptors have them. */
typedef enum { U8 = 1, I8, U16, I16, U32, I32, U64, I64, F32, F64 } NumberType;

enum { MAX_COMPONENTS = 3 };

typedef struct LasField {
    int field, components;
    size_t at;
    NumberType type;
    unsigned first_bit, bits; /* 0 bits: the whole number */
    double scale[MAX_COMPONENTS], offset[MAX_COMPONENTS], no_data[MAX_COMPONENTS];
} LasField;

/* Bit i is set for record type i. */
enum { LEGACY = 0x03F, EXTENDED = 0x7C0, LEGACY_WITH_TIME = 0x03A, WITH_INFRARED = 0x500 };

static const struct {
    const char *name;
    unsigned record_types, at;
    NumberType type;
    unsigned first_bit, bits;
    bool is_quantity;
    double step; /* 0 counts as 1 */
} STANDARD[] = {
    {"intensity", LEGACY | EXTENDED, 12, .type = U16, .is_quantity = true},
    {"classification", LEGACY, 15, U8, 0, .bits = 5},
    {"classification", EXTENDED, 16, .type = U8},
    {"return_number", LEGACY, 14, U8, 0, .bits = 3},
    {"return_number", EXTENDED, 14, U8, 0, .bits = 4},
    {"number_of_returns", LEGACY, 14, U8, 3, .bits = 3, .is_quantity = true},
    {"number_of_returns", EXTENDED, 14, U8, 4, .bits = 4, .is_quantity = true},
    {"scan_direction_flag", LEGACY, 14, U8, 6, .bits = 1},
    {"scan_direction_flag", EXTENDED, 15, U8, 6, .bits = 1},
    {"edge_of_flight_line", LEGACY, 14, U8, 7, .bits = 1},
    {"edge_of_flight_line", EXTENDED, 15, U8, 7, .bits = 1},
    {"synthetic", LEGACY, 15, U8, 5, .bits = 1},
    {"synthetic", EXTENDED, 15, U8, 0, .bits = 1},
    {"key_point", LEGACY, 15, U8, 6, .bits = 1},
    {"key_point", EXTENDED, 15, U8, 1, .bits = 1},
    {"overlap", EXTENDED, 15, U8, 3, .bits = 1},
    {"scanner_channel", EXTENDED, 15, U8, 4, .bits = 2},
    {"scan_angle", LEGACY, 16, .type = I8, .is_quantity = true},
    {"scan_angle", EXTENDED, 18, I16, .step = 0.006, .is_quantity = true}, /* degrees */
    {"user_data", LEGACY | EXTENDED, 17, .type = U8},
    {"point_source_id", LEGACY, 18, .type = U16},
    {"point_source_id", EXTENDED, 20, .type = U16},
    {"gps_time", LEGACY_WITH_TIME, 20, .type = F64, .is_quantity = true},
    {"gps_time", EXTENDED, 22, .type = F64, .is_quantity = true},
    {"nir", WITH_INFRARED, 36, .type = U16, .is_quantity = true},
};

/* The ASPRS classes of LAS 1.4 R15, with 8 and 12 as earlier versions have them. */
static const char *const CLASS_NAMES[] = {"never classified",
                                          "unclassified",
                                          "ground",
                                          "low vegetation",
                                          "medium vegetation",
                                          "high vegetation",
                                          "building",
                                          "low noise",
                                          "model key point",
                                          "water",
                                          "rail",
                                          "road surface",
                                          "overlap",
                                          "guard wire",
                                          "conductor wire",
                                          "transmission tower",
                                          "wire connector",
                                          "bridge deck",
                                          "high noise",
                                          "overhead structure",
                                          "ignored ground",
                                          "snow",
                                          "temporal exclusion"};

/* As maps of lidar usually have them. */
static const uint32_t CLASS_COLORS[ARRAY_LENGTH(CLASS_NAMES)] = {
    0x8FA3B8, 0xC9CDD2, 0xB07A3C, 0xC2E06A, 0x6CC24A, 0x1F8A3B, 0xE5483C, 0xE040C8,
    0xFFB38A, 0x2F7DE8, 0x7A4FA8, 0x55596B, 0xF2D680, 0xFFF04D, 0xFFB300, 0x22C7C7,
    0xB5F0E0, 0xA58CF0, 0xFF8FD0, 0xA82E55, 0x6E4B25, 0xFFFFFF, 0x808A2E};

static size_t size_of(NumberType type)
{
    return type <= I8 ? 1 : type <= I16 ? 2 : type <= I32 || type == F32 ? 4 : 8;
}

static double number_at(const char *at, NumberType type)
{
    size_t size = size_of(type);
    uint64_t bits = binary_unsigned(at, size);
    if (type >= F32)
        return binary_real(bits, size);
    return type % 2 == U8 ? (double)bits : (double)binary_signed(bits, size);
}

static bool declare(LasFields *fields, Model *model, FieldSpec spec, LasField field, Error *error)
{
    if (!fields_declare(model, spec, &field.field, error))
        return false;
    if (field.field == FIELD_IGNORED)
        return true;
    if (!ARRAY_RESERVE(fields->items, fields->capacity, fields->count + 1))
        return error_out_of_memory(error);
    fields->items[fields->count++] = field;
    return true;
}

static bool declare_standard(LasFields *fields, Model *model, unsigned record_type, Error *error)
{
    for (size_t i = 0; i < ARRAY_LENGTH(STANDARD); i++) {
        FieldSpec spec = {STANDARD[i].name, .is_quantity = STANDARD[i].is_quantity};
        if (strcmp(spec.name, "classification") == 0)
            spec.classes = (ClassNames){CLASS_NAMES, ARRAY_LENGTH(CLASS_NAMES), CLASS_COLORS};
        LasField field = {.components = 1,
                          .at = STANDARD[i].at,
                          .type = STANDARD[i].type,
                          .first_bit = STANDARD[i].first_bit,
                          .bits = STANDARD[i].bits,
                          .scale = {STANDARD[i].step > 0 ? STANDARD[i].step : 1},
                          .no_data = {NAN}};
        if (STANDARD[i].record_types >> record_type & 1 &&
            !declare(fields, model, spec, field, error))
            return false;
    }
    return true;
}

/* A descriptor of extra bytes. Types 11 to 30 are pairs and triples of the first ten. */
enum { AT_TYPE = 2, AT_OPTIONS = 3, AT_NAME = 4, AT_NO_DATA = 40, AT_SCALE = 112, AT_OFFSET = 136 };
enum { DESCRIPTOR_SIZE = 192, NAME_LENGTH = 32, EXTRA_BYTES_ID = 4 };
enum { HAS_NO_DATA = 1, HAS_SCALE = 8, HAS_OFFSET = 16 };

static LasField read_descriptor(const char *descriptor, size_t at)
{
    int code = (uint8_t)descriptor[AT_TYPE] - 1, options = (uint8_t)descriptor[AT_OPTIONS];
    LasField field = {.components = code / F64 + 1, .at = at, .type = (NumberType)(code % F64 + 1)};
    NumberType widest = field.type >= F32 ? F64 : field.type % 2 == U8 ? U64 : I64;
    for (size_t i = 0; i < (size_t)field.components; i++) {
        const char *part = descriptor + 8 * i;
        field.no_data[i] = options & HAS_NO_DATA ? number_at(part + AT_NO_DATA, widest) : NAN;
        field.scale[i] = options & HAS_SCALE ? number_at(part + AT_SCALE, F64) : 1;
        field.offset[i] = options & HAS_OFFSET ? number_at(part + AT_OFFSET, F64) : 0;
        if (field.type == F32 && fabs(field.no_data[i]) <= FLT_MAX)
            field.no_data[i] = (float)field.no_data[i];
    }
    return field;
}

/* Stops at the first that is of an unknown type, or does not fit in a record. */
static bool declare_extra(LasFields *fields, const Reading *reading, LasLayout layout, Error *error)
{
    LasRecord record = las_record_find(reading, "LASF_Spec", EXTRA_BYTES_ID);
    size_t at = layout.standard_size;
    for (size_t i = 0; i < record.size / DESCRIPTOR_SIZE; i++) {
        const char *descriptor = record.data + i * DESCRIPTOR_SIZE;
        if (descriptor[AT_TYPE] == 0) { /* bytes without a meaning, which the options count */
            at += (uint8_t)descriptor[AT_OPTIONS];
            continue;
        }
        if ((uint8_t)descriptor[AT_TYPE] > MAX_COMPONENTS * F64)
            break;
        LasField field = read_descriptor(descriptor, at);
        at += (size_t)field.components * size_of(field.type);
        if (at > layout.size)
            break;
        char name[NAME_LENGTH + 1];
        snprintf(name, sizeof name, "%.*s", NAME_LENGTH, descriptor + AT_NAME);
        FieldSpec spec = {name, field.components,
                          .is_quantity = field.type >= F32 || field.scale[0] != 1};
        if (!declare(fields, reading->model, spec, field, error))
            return false;
    }
    return true;
}

bool las_fields_declare(LasFields *fields, const Reading *reading, LasLayout layout, Error *error)
{
    return declare_standard(fields, reading->model, layout.type, error) &&
           declare_extra(fields, reading, layout, error);
}

void las_fields_add(const LasFields *fields, Model *model, const char *record)
{
    for (size_t i = 0; i < fields->count; i++) {
        const LasField *field = &fields->items[i];
        double values[MAX_COMPONENTS] = {0};
        for (int k = 0; k < field->components; k++) {
            const char *at = record + field->at + (size_t)k * size_of(field->type);
            double raw = field->bits ? (uint8_t)*at >> field->first_bit & ((1U << field->bits) - 1)
                                     : number_at(at, field->type);
            values[k] = raw == field->no_data[k] ? NAN : raw * field->scale[k] + field->offset[k];
        }
        fields_add_vector(model, field->field, values);
    }
}
