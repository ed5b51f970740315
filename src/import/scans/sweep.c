#include "import/scans/sweep.h"

#include "base/pages.h"
#include "import/common/cloud.h"
#include "import/common/fields.h"
#include "import/io/binary.h"

enum { X, Y, Z, INTENSITY, RING, KITTI_FLOATS = RING, NUSCENES_FLOATS };

static double float_at(const char *record, size_t index)
{
    return binary_float(binary_uint32(record + index * sizeof(float)));
}

/* Integers and text, read as floats, are far smaller or far larger. */
static bool is_measured(double value)
{
    const double LEAST = 1e-25, MOST = 2000;
    return value == 0 || (fabs(value) > LEAST && fabs(value) < MOST);
}

/* A sweep lies on both sides of the sensor, and has no negative intensity. Records of another
 * length would bring negative coordinates into that column. */
static Match match_sweep(const char *bytes, size_t size, size_t floats)
{
    enum { MOST_CHECKED = 1 << 18 };
    size_t record_size = floats * sizeof(float), count = size / record_size;
    double left = 0, right = 0;
    if (size % record_size != 0)
        return MATCH_NONE;
    for (size_t i = 0; i < count && i < MOST_CHECKED; i++) {
        const char *record = bytes + i * record_size;
        for (size_t column = 0; column < floats; column++) {
            double value = float_at(record, column);
            if (!is_measured(value) || (column >= INTENSITY && (value < 0 || value > UINT8_MAX)) ||
                (column == RING && value != floor(value)))
                return MATCH_NONE;
        }
        left = fmax(left, float_at(record, Y));
        right = fmin(right, float_at(record, Y));
    }
    return left > 0 && right < -1 ? MATCH_POSSIBLE : MATCH_NONE;
}

static Match match_kitti(const char *bytes, size_t size)
{
    return match_sweep(bytes, size, KITTI_FLOATS);
}

static Match match_nuscenes(const char *bytes, size_t size)
{
    return match_sweep(bytes, size, NUSCENES_FLOATS);
}

static bool read_points(Reading *reading, size_t floats, Cloud *cloud, Error *error)
{
    Model *model = reading->model;
    int intensity, ring = FIELD_IGNORED;
    if (!fields_declare(model, (FieldSpec){"intensity", .is_quantity = true}, &intensity, error) ||
        (floats > RING && !fields_declare(model, (FieldSpec){.name = "ring"}, &ring, error)))
        return false;
    const char *kept = reading->bytes;
    for (size_t i = 0; i < reading->size / (floats * sizeof(float)); i++) {
        const char *record = reading->bytes + i * floats * sizeof(float);
        if (progress_is_due(i)) {
            kept = pages_discard(kept, record);
            if (!reading_report(reading, record, error))
                return false;
        }
        Vec3 point = vec3(float_at(record, X), float_at(record, Y), float_at(record, Z));
        if (!cloud_add(cloud, point, 0, error))
            return false;
        fields_add(model, intensity, float_at(record, INTENSITY));
        if (ring != FIELD_IGNORED)
            fields_add(model, ring, float_at(record, RING));
    }
    return true;
}

static bool read_sweep(Reading *reading, size_t floats, const Reader *other, Error *error)
{
    if (reading->size % (floats * sizeof(float)) != 0)
        return error_set(error, "its %zu bytes are not a whole number of points of %zu floats",
                         reading->size, floats);
    if (other->match(reading->bytes, reading->size) != MATCH_NONE &&
        match_sweep(reading->bytes, reading->size, floats) == MATCH_NONE)
        model_warn(reading->model, "its values suit --input-format %s better", other->name);
    reading->model->unit = 1;
    Cloud cloud = {.coordinates = COORDINATES_LENGTHS};
    return cloud_finish(&cloud, read_points(reading, floats, &cloud, error), reading->model, error);
}

static bool read_kitti(Reading *reading, Error *error)
{
    return read_sweep(reading, KITTI_FLOATS, &NUSCENES_READER, error);
}

static bool read_nuscenes(Reading *reading, Error *error)
{
    return read_sweep(reading, NUSCENES_FLOATS, &KITTI_READER, error);
}

static bool refuse_unknown(Reading *reading, Error *error)
{
    (void)reading;
    return error_set(error, "its size and values do not fit a lidar sweep: if it is one, give "
                            "--input-format kitti (4 floats a point) or nuscenes (5)");
}

const Reader KITTI_READER = {
    .name = "kitti", .extensions = "", .up = AXIS_Z, .match = match_kitti, .read = read_kitti};
const Reader NUSCENES_READER = {.name = "nuscenes",
                                .extensions = "",
                                .up = AXIS_Z,
                                .match = match_nuscenes,
                                .read = read_nuscenes};
const Reader UNKNOWN_SWEEP_READER = {
    .name = "bin", .extensions = ".bin ", .match = reader_match_nothing, .read = refuse_unknown};
