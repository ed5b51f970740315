#include "import/colmap/colmap.h"

#include "base/array.h"
#include "base/pages.h"
#include "base/path.h"
#include "import/capture.h"
#include "import/colmap/cameras.h"
#include "import/colmap/records.h"
#include "import/common/cloud.h"
#include "import/common/fields.h"
#include "import/io/scan.h"

#include <string.h>

/* A model of known poses has an empty file of points, which is no error. */
static Match match_colmap(const char *bytes, size_t size)
{
    return scan_whitespace(bytes) == bytes + size ? MATCH_CERTAIN : MATCH_POSSIBLE;
}

typedef struct {
    Cloud cloud;
    int error_field, track_field;
} Points;

static bool read_point(Model *model, Records *records, Points *points)
{
    enum { OBSERVATION_WORDS = 2, OBSERVATION_SIZE = 8 };
    records_integer(records, sizeof(uint64_t), "the point's id");
    double x = records_number(records, "x"), y = records_number(records, "y");
    double z = records_number(records, "z");
    int rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (int)records_integer(records, 1, "the colour");
    double error = records_number(records, "the error"); /* -1 if it was not computed */
    uint64_t track = records_skip_list(records, OBSERVATION_WORDS, OBSERVATION_SIZE, "the track");
    fields_add(model, points->error_field, error >= 0 ? error : NAN);
    fields_add(model, points->track_field, (double)track);
    return !records->has_failed && cloud_add(&points->cloud, vec3(x, y, z),
                                             pixel_rgb(rgb[0], rgb[1], rgb[2]), records->error);
}

static bool read_points(Reading *reading, Error *error)
{
    Model *model = reading->model;
    Points points = {.cloud.has_colors = true};
    Records records =
        records_open(path_file_name(reading->path), reading->bytes, reading->size, error);
    bool ok = fields_declare(model, (FieldSpec){"error", .is_quantity = true}, &points.error_field,
                             error) &&
              fields_declare(model, (FieldSpec){"track_length", .is_quantity = true},
                             &points.track_field, error);
    const char *kept = reading->bytes;
    for (size_t i = 0; ok && records_next(&records); i++) {
        if (progress_is_due(i) && !records.is_text) /* an error in text counts its lines */
            kept = pages_discard(kept, records.at);
        ok = (!progress_is_due(i) || reading_report(reading, records.at, error)) &&
             read_point(model, &records, &points);
    }
    Asset *asset = &model->asset;
    return cloud_finish(&points.cloud, ok && !records.has_failed, model, error) &&
           (asset->node_count == 0 || asset_add_name(asset, "points", &asset->nodes->name, error));
}

/* The median of a sample of the points or, without any, the mean of the cameras. */
static Vec3 find_subject(const Asset *asset)
{
    enum { SAMPLE = 255 };
    Vec3 mean = {0};
    for (size_t i = 0; i < asset->camera_count; i++)
        mean = vec3_advance(mean, asset->cameras[i].position, 1 / (double)asset->camera_count);
    if (asset->point_count == 0)
        return mean;
    const Mesh *mesh = &asset->submeshes->mesh;
    double median[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double values[SAMPLE];
        size_t count = 0;
        for (size_t i = 0; i < mesh->vertex_count; i += 1 + mesh->vertex_count / SAMPLE)
            values[count++] = mesh->positions[3 * i + axis];
        array_sort_numbers(values, count);
        median[axis] = values[count / 2];
    }
    return mat4_transform_point(&asset->nodes->transform, vec3(median[0], median[1], median[2]));
}

static bool read_colmap(Reading *reading, Error *error)
{
    Model *model = reading->model;
    if (!read_points(reading, error) || !colmap_read_cameras(reading, error))
        return false;
    if (model->asset.camera_count == 0)
        return true;
    model->up = capture_up_axis(&model->asset);
    return capture_add_frusta(model, find_subject(&model->asset), error);
}

const Reader COLMAP_READER = {.name = "colmap",
                              .extensions = "",
                              .up = AXIS_MINUS_Y,
                              .match = match_colmap,
                              .read = read_colmap};
