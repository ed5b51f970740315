#include "import/capture.h"

#include "base/array.h"
#include "import/common/origin.h"
#include "math/scalar.h"

/* The edges stop just short of the apex. Seen from there they are then points, where rounding would
 * draw them across the picture. */
#define GAP 0.02

/* The image's corners clockwise from the top left, the near ends of their edges, and a triangle
 * that marks the top. */
static const Vec3 CORNERS[] = {{-1, 1, 1},       {1, 1, 1},         {1, -1, 1},
                               {-1, -1, 1},      {-GAP, GAP, GAP},  {GAP, GAP, GAP},
                               {GAP, -GAP, GAP}, {-GAP, -GAP, GAP}, {-0.4, 1, 1},
                               {0, 1.4, 1},      {0.4, 1, 1}};
static const uint32_t LINES[][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4},
                                    {1, 5}, {2, 6}, {3, 7}, {8, 9}, {9, 10}};
enum { CORNER_COUNT = ARRAY_LENGTH(CORNERS), LINE_COUNT = ARRAY_LENGTH(LINES) };

/* Cameras are seldom upside down. Those of an aerial survey face every way, but all look down. */
static Vec3 rough_up(const Asset *asset)
{
    Vec3 up = {0}, back = {0};
    for (size_t i = 0; i < asset->camera_count; i++) {
        up = vec3_add(up, asset->cameras[i].up);
        back = vec3_sub(back, asset->cameras[i].look);
    }
    return vec3_length(up) < vec3_length(back) / 2 ? back : up;
}

/* They may pitch a long way, but hardly roll. So up is also perpendicular to their x axes: this is
 * the least-squares solution, regularized towards the rough one. */
static Vec3 estimate_up(const Asset *asset)
{
    const double WEIGHT = 100;
    Vec3 rows[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < asset->camera_count; i++) {
        Vec3 right = vec3_cross(asset->cameras[i].look, asset->cameras[i].up);
        Vec3 weighted = vec3_scale(right, WEIGHT / (double)asset->camera_count);
        rows[0] = vec3_advance(rows[0], weighted, right.x);
        rows[1] = vec3_advance(rows[1], weighted, right.y);
        rows[2] = vec3_advance(rows[2], weighted, right.z);
    }
    Mat4 normal = mat4_from_axes(rows[0], rows[1], rows[2], vec3(0, 0, 0)), inverse;
    Vec3 rough = rough_up(asset);
    return mat4_invert(&normal, &inverse) ? mat4_transform_direction(&inverse, rough) : rough;
}

Vec3 capture_up(const Asset *asset)
{
    Vec3 up = estimate_up(asset);
    return vec3_length(up) > 0 ? vec3_normalize(up) : asset->cameras->up;
}

Axis capture_up_axis(const Asset *asset)
{
    Vec3 up = capture_up(asset);
    const double along[AXIS_COUNT] = {up.x, up.y, up.z, -up.x, -up.y, -up.z};
    Axis best = AXIS_MINUS_Y;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        best = along[axis] > along[best] ? axis : best;
    return best;
}

static double median_distance(const Asset *asset, Vec3 from)
{
    enum { SAMPLE = 255 };
    double distances[SAMPLE];
    size_t count = 0;
    for (size_t i = 0; i < asset->camera_count; i += 1 + asset->camera_count / SAMPLE)
        distances[count++] = vec3_distance(asset->cameras[i].position, from);
    array_sort_numbers(distances, count);
    return distances[count / 2];
}

/* From the apex to a corner of the image. Many cameras get smaller ones, so as not to overlap. */
static double frustum_size(const Asset *asset, Vec3 subject)
{
    const double SHARE = 0.12, FEW_CAMERAS = 30, LEAST_FACTOR = 0.2;
    double distance = median_distance(asset, subject);
    double factor = clamp(sqrt(FEW_CAMERAS / (double)asset->camera_count), LEAST_FACTOR, 1);
    return SHARE * factor * (distance > 0 ? distance : 1);
}

static void place_frustum(const CaptureCamera *camera, double size, Vec3 origin, float *positions)
{
    double depth = size / vec3_length(vec3(camera->half_width, camera->half_height, 1));
    Mat4 to_mesh =
        mat4_from_axes(vec3_scale(vec3_cross(camera->look, camera->up), depth * camera->half_width),
                       vec3_scale(camera->up, depth * camera->half_height),
                       vec3_scale(camera->look, depth), vec3_sub(camera->position, origin));
    for (size_t i = 0; i < CORNER_COUNT; i++)
        vec3_to_floats(mat4_transform_point(&to_mesh, CORNERS[i]), positions + 3 * i);
}

bool capture_add_frusta(Model *model, Vec3 subject, Error *error)
{
    Asset *asset = &model->asset;
    uint32_t count = (uint32_t)asset->camera_count;
    double size = frustum_size(asset, subject);
    Vec3 origin = origin_near(asset->cameras->position);
    Mesh mesh;
    if (!mesh_allocate_lines(&mesh, count * CORNER_COUNT, count * LINE_COUNT, 0, error))
        return false;
    uint32_t *index = mesh.indices;
    for (uint32_t i = 0; i < count; i++) {
        place_frustum(&asset->cameras[i], size, origin,
                      mesh.positions + (size_t)i * 3 * CORNER_COUNT);
        for (int end = 0; end < 2 * LINE_COUNT; end++)
            *index++ = i * CORNER_COUNT + LINES[end / 2][end % 2];
    }
    const Material orange = {.color = {1, 0.5F, 0.15F}};
    return model_add_mesh(model, &mesh, orange, origin, error) &&
           asset_add_name(asset, "cameras", &asset->nodes[asset->node_count - 1].name, error);
}
