#include "import/colmap/cameras.h"

#include "base/array.h"
#include "base/path.h"
#include "base/path_list.h"
#include "import/colmap/folder.h"
#include "import/colmap/records.h"
#include "import/io/scan.h"
#include "import/io/source.h"
#include "math/trs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* By their ids. The parameters start with one focal length, or with fx and fy. */
static const struct {
    const char *name;
    int parameters, focal_lengths;
} MODELS[] = {
    {"SIMPLE_PINHOLE", 3, 1},
    {"PINHOLE", 4, 2},
    {"SIMPLE_RADIAL", 4, 1},
    {"RADIAL", 5, 1},
    {"OPENCV", 8, 2},
    {"OPENCV_FISHEYE", 8, 2},
    {"FULL_OPENCV", 12, 2},
    {"FOV", 5, 2},
    {"SIMPLE_RADIAL_FISHEYE", 4, 1},
    {"RADIAL_FISHEYE", 5, 1},
    {"THIN_PRISM_FISHEYE", 12, 2},
    {"RAD_TAN_THIN_PRISM_FISHEYE", 16, 2},
    {"SIMPLE_DIVISION", 4, 1},
    {"DIVISION", 5, 2},
    {"SIMPLE_FISHEYE", 3, 1},
    {"FISHEYE", 4, 2},
    {"EUCM", 6, 2},
    {"EQUIRECTANGULAR", 2, 0},
};

typedef struct {
    uint64_t id;
    double half_width, half_height;
} Intrinsics;

typedef struct {
    Reading *reading;
    Intrinsics *lenses;
    size_t lens_count, lens_capacity;
} Parser;

/* Its index in MODELS. */
static size_t read_model(Records *records)
{
    if (!records->is_text) {
        uint64_t id = records_integer(records, sizeof(uint32_t), "the camera's model");
        return id < ARRAY_LENGTH(MODELS)
                   ? id
                   : records_fail(records, "unknown camera model %" PRIu64, id);
    }
    size_t length;
    const char *name = records_word(records, &length);
    for (size_t i = 0; i < ARRAY_LENGTH(MODELS); i++)
        if (strlen(MODELS[i].name) == length && strncasecmp(name, MODELS[i].name, length) == 0)
            return i;
    return records_fail(records, "unknown camera model \"%.*s\"",
                        scan_quoted_length(name, name + length), name);
}

/* Every lens is taken as a centred pinhole, and a panorama as one of 90 degrees. */
static bool read_lens(Parser *parser, Records *records)
{
    const double WIDEST = 4;
    uint64_t id = records_integer(records, sizeof(uint32_t), "the camera's id");
    size_t model = read_model(records);
    double width = (double)records_integer(records, sizeof(uint64_t), "the width");
    double height = (double)records_integer(records, sizeof(uint64_t), "the height");
    double fx = width / 2, fy = fx;
    for (int i = 0; i < MODELS[model].parameters; i++) {
        double parameter = records_number(records, "a parameter of the camera");
        fx = i == 0 && MODELS[model].focal_lengths > 0 ? parameter : fx;
        fy = i < MODELS[model].focal_lengths ? parameter : fy;
    }
    if (!(width > 0 && height > 0 && fx > 0 && fy > 0 && isfinite(fx + fy)))
        return records_fail(records, "an image of %g by %g with focal length %g makes no sense",
                            width, height, fx > 0 ? fy : fx);
    if (records->is_text)
        records->at = scan_line(records->at);
    if (parser->lens_count == COLMAP_MAX_IMAGES)
        return model_refuse_count(COLMAP_MAX_IMAGES, "cameras", records->error);
    if (!ARRAY_RESERVE(parser->lenses, parser->lens_capacity, parser->lens_count + 1))
        return error_out_of_memory(records->error);
    parser->lenses[parser->lens_count++] =
        (Intrinsics){id, fmin(width / fx / 2, WIDEST), fmin(height / fy / 2, WIDEST)};
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    uint64_t first = ((const Intrinsics *)a)->id, second = ((const Intrinsics *)b)->id;
    return (first > second) - (first < second);
}

static Vec3 read_vector(Records *records, const char *what)
{
    double x = records_number(records, what), y = records_number(records, what);
    return vec3(x, y, records_number(records, what));
}

/* The pose maps the world to the camera, whose x is right, y down and z ahead. */
static CaptureCamera read_pose(Records *records)
{
    const double FARTHEST = 1e30;
    double w = records_number(records, "the rotation");
    Vec3 xyz = read_vector(records, "the rotation"),
         shift = read_vector(records, "the translation");
    double square = w * w + vec3_dot(xyz, xyz);
    if (!(square > 1 / FARTHEST && square < FARTHEST && vec3_length(shift) < FARTHEST))
        records_fail(records, "the image has no valid pose");
    Mat4 to_world = trs_to_matrix((Trs){.rotation = {xyz, -w}, .scale = {1, 1, 1}});
    return (CaptureCamera){.position = mat4_transform_direction(&to_world, vec3_scale(shift, -1)),
                           .look = mat4_transform_direction(&to_world, vec3(0, 0, 1)),
                           .up = mat4_transform_direction(&to_world, vec3(0, -1, 0))};
}

static bool read_image(Parser *parser, Records *records)
{
    enum { KEYPOINT_WORDS = 3, KEYPOINT_SIZE = 24 };
    records_integer(records, sizeof(uint32_t), "the image's id");
    CaptureCamera camera = read_pose(records);
    Intrinsics key = {.id = records_integer(records, sizeof(uint32_t), "the camera's id")};
    const Intrinsics *lens =
        parser->lenses ? bsearch(&key, parser->lenses, parser->lens_count, sizeof key, compare_ids)
                       : NULL;
    if (!lens)
        return records_fail(records, "the image uses camera %" PRIu64 ", which is not listed",
                            key.id);
    camera.half_width = lens->half_width;
    camera.half_height = lens->half_height;
    size_t length;
    const char *name = records_string(records, &length);
    records_skip_line_list(records, KEYPOINT_WORDS, KEYPOINT_SIZE, "the image's keypoints");
    Asset *asset = &parser->reading->model->asset;
    if (asset->camera_count == COLMAP_MAX_IMAGES)
        return model_refuse_count(COLMAP_MAX_IMAGES, "images", records->error);
    return asset_add_camera(asset, camera, name, length < NODE_MAX_NAME ? length : NODE_MAX_NAME,
                            records->error);
}

static bool read_file(Parser *parser, const char *path, bool (*read_record)(Parser *, Records *),
                      Error *error)
{
    const char *name = path_file_name(path);
    Buffer contents = {0};
    if (!source_read_regular(path, &contents, error) ||
        (strstr(name, ".txt") && !source_decode_text(&contents, error)))
        return error_prefix(error, "%s: ", name);
    Records records = records_open(name, contents.bytes, contents.length, error);
    bool ok = true;
    while (ok && records_next(&records))
        ok = read_record(parser, &records) &&
             progress_report(parser->reading->progress, "parsing", 1, error);
    buffer_free(&contents);
    return ok && !records.has_failed;
}

typedef struct {
    const char *name;
    CaptureCamera camera;
} NamedCamera;

static int compare_names(const void *a, const void *b)
{
    const char *first = ((const NamedCamera *)a)->name, *second = ((const NamedCamera *)b)->name;
    int order = path_compare(first, second);
    return order != 0 ? order : (first > second) - (first < second);
}

static bool sort_by_name(Asset *asset, Error *error)
{
    NamedCamera *named = calloc(asset->camera_count, sizeof *named);
    if (!named)
        return error_out_of_memory(error);
    for (size_t i = 0; i < asset->camera_count; i++)
        named[i] = (NamedCamera){asset->names.bytes + asset->cameras[i].name, asset->cameras[i]};
    qsort(named, asset->camera_count, sizeof *named, compare_names);
    for (size_t i = 0; i < asset->camera_count; i++)
        asset->cameras[i] = named[i].camera;
    free(named);
    return true;
}

bool colmap_read_cameras(Reading *reading, Error *error)
{
    char lenses[PATH_MAX], images[PATH_MAX];
    bool has_images = colmap_find_file(reading->path, "images", images);
    if (!has_images || !colmap_find_file(reading->path, "cameras", lenses)) {
        model_warn(reading->model, "its cameras are left out, since %s%s is missing",
                   has_images ? "cameras" : "images", strrchr(reading->path, '.'));
        return true;
    }
    Parser parser = {.reading = reading};
    bool ok = read_file(&parser, lenses, read_lens, error);
    if (parser.lenses)
        qsort(parser.lenses, parser.lens_count, sizeof *parser.lenses, compare_ids);
    ok = ok && read_file(&parser, images, read_image, error);
    free(parser.lenses);
    Asset *asset = &reading->model->asset;
    if (ok && asset->camera_count == 0)
        model_warn(reading->model, "%s lists no images", path_file_name(images));
    return ok && (asset->camera_count == 0 || sort_by_name(asset, error));
}
