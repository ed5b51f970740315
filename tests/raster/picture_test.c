/* Whole pictures: against ray-cast references, and against each other. */
#include "support/drawing.h"
#include "support/suite.h"

#include "scenes/builtin.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { REFERENCE_WIDTH = 640, REFERENCE_HEIGHT = 480, REFERENCE_VIEWS = 4 };

static World built_in(Builtin which, double scale)
{
    World world;
    Error error;
    ck_assert(builtin_scene(&world, which, scale, &error));
    return world;
}

typedef struct {
    char file[64], script[256];
} ReferenceView;

static ReferenceView reference_view(int index)
{
    ReferenceView view;
    FILE *table = fopen(suite_source_path("tests/data/views.tsv"), "r");
    ck_assert_ptr_nonnull(table);
    for (int row = 0; row <= index + 1; row++)
        ck_assert_int_eq(fscanf(table, "%63[^\t]\t%255[^\n]\n", view.file, view.script), 2);
    fclose(table);
    return view;
}

static Pixel *reference_pixels(const ReferenceView *view)
{
    char name[128];
    snprintf(name, sizeof name, "tests/data/%s", view->file);
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&image, suite_source_path(name)));
    image.format = PNG_FORMAT_RGBA;
    Pixel *pixels = calloc((size_t)image.width * image.height, sizeof *pixels);
    ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return pixels;
}

/* The background is black, pillars are pure blue, and sand has red in it. */
static Subject subject_by_color(Pixel pixel)
{
    if (pixel_channel(pixel, PIXEL_RED) > 0)
        return SUBJECT_GROUND;
    return pixel_channel(pixel, PIXEL_BLUE) > 0 ? SUBJECT_OBJECT : SUBJECT_BACKGROUND;
}

START_TEST(classic_matches_the_ray_cast_views)
{
    ReferenceView view = reference_view(_i);
    Pixel *expected = reference_pixels(&view);
    World world = built_in(BUILTIN_CLASSIC, 1);
    CameraState state = drawing_camera(&world, view.script);
    RasterRequest request = drawing_request(&world, &state, REFERENCE_WIDTH, REFERENCE_HEIGHT);
    Frame frame = drawing_draw(&world, &request, 2, simd_best());

    int wrong = 0, pillar_pixels = 0, pillar_error = 0;
    for (int i = 0; i < REFERENCE_WIDTH * REFERENCE_HEIGHT; i++) {
        Pixel drawn = frame_row(&frame, i / REFERENCE_WIDTH)[i % REFERENCE_WIDTH];
        if (subject_by_color(drawn) != subject_by_color(expected[i])) {
            wrong++;
        } else if (subject_by_color(drawn) == SUBJECT_OBJECT) {
            pillar_pixels++;
            pillar_error +=
                abs(pixel_channel(drawn, PIXEL_BLUE) - pixel_channel(expected[i], PIXEL_BLUE));
        }
    }
    ck_assert_double_lt(wrong, 0.004 * REFERENCE_WIDTH * REFERENCE_HEIGHT);
    ck_assert_int_lt(pillar_error, 12L * pillar_pixels);
    free(expected);
    frame_free(&frame);
    world_free(&world);
}
END_TEST

START_TEST(classic_has_the_demos_parts)
{
    World world = built_in(BUILTIN_CLASSIC, 2);
    ck_assert_uint_eq(world.draw_list.count, 11);
    ck_assert_uint_eq(drawing_asset(&world)->submeshes[0].mesh.triangle_count, 2);
    ck_assert_uint_eq(drawing_asset(&world)->submeshes[1].mesh.triangle_count, 840);
    ck_assert_double_lt(vec3_distance(world.bounds.max, vec3(11, 5, 31)), 1e-6);
    ck_assert_double_lt(vec3_distance(world.bounds.min, vec3(-11, -5, -31)), 1e-6);
    world_free(&world);
}
END_TEST

static int count_differences(const Frame *a, const Frame *b, int tolerance)
{
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            for (int channel = PIXEL_RED; channel <= PIXEL_ALPHA; channel++)
                count += abs(pixel_channel(frame_row(a, y)[x], channel) -
                             pixel_channel(frame_row(b, y)[x], channel)) > tolerance;
    return count;
}

START_TEST(threads_and_instruction_sets_change_no_bit)
{
    World world = built_in((Builtin)(_i / REFERENCE_VIEWS), 1);
    CameraState state = drawing_camera(&world, reference_view(_i % REFERENCE_VIEWS).script);
    RasterRequest request = drawing_request(&world, &state, 203, 117);
    request.samples_x = 1 + _i % 3;
    request.samples_y = 1 + _i % 2;
    Frame plain = drawing_draw(&world, &request, 1, SIMD_BASELINE);
    for (int threads = 1; threads <= 7; threads += 3) {
        Frame other = drawing_draw(&world, &request, threads, simd_best());
        ck_assert_int_eq(count_differences(&plain, &other, 0), 0);
        frame_free(&other);
    }
    frame_free(&plain);
    world_free(&world);
}
END_TEST

START_TEST(pillars_look_the_same_at_any_scale)
{
    Frame frames[2];
    for (int i = 0; i < 2; i++) {
        World world = built_in(BUILTIN_PILLARS, i ? 64 : 1);
        CameraState state = drawing_camera(&world, "yaw 10");
        RasterRequest request = drawing_request(&world, &state, 160, 120);
        frames[i] = drawing_draw(&world, &request, 1, simd_best());
        world_free(&world);
    }
    ck_assert_int_eq(count_differences(&frames[0], &frames[1], 2), 0);
    frame_free(&frames[0]);
    frame_free(&frames[1]);
}
END_TEST

START_TEST(antialiasing_averages_the_samples)
{
    int n = 2 + _i;
    World world = built_in(BUILTIN_CLASSIC, 1);
    CameraState state = drawing_camera(&world, "yaw 20");
    RasterRequest request = drawing_request(&world, &state, 37 * n, 21 * n);
    Frame large = drawing_draw(&world, &request, 1, simd_best());
    request.width = 37;
    request.height = 21;
    request.samples_x = request.samples_y = n;
    Frame small = drawing_draw(&world, &request, 1, simd_best());
    double worst = 0;
    for (int i = 0; i < 37 * 21; i++) {
        double sum = 0;
        for (int k = 0; k < n * n; k++)
            sum += pixel_channel(frame_row(&large, i / 37 * n + k / n)[i % 37 * n + k % n],
                                 PIXEL_BLUE);
        worst = fmax(worst, fabs(sum / (n * n) -
                                 pixel_channel(frame_row(&small, i / 37)[i % 37], PIXEL_BLUE)));
    }
    ck_assert_double_le(worst, 0.501);
    frame_free(&large);
    frame_free(&small);
    world_free(&world);
}
END_TEST

/* A floor one unit below the eye, in stripes across the view: black where z is in the first half of
 * a unit, and white in the second. */
static World striped_floor(void)
{
    Error error;
    World world = drawing_empty_world();
    Texture *texture = texture_create(1, 32, &error);
    for (int y = 0; y < 32; y++)
        *texture_row(texture, 0, y) = y < 16 ? pixel_rgb(0, 0, 0) : pixel_rgb(255, 255, 255);
    texture_finish(texture, WRAP_REPEAT, WRAP_REPEAT);
    ck_assert(asset_add_texture(drawing_asset(&world), texture, &error));
    const Vec3 corners[] = {{-900, -1, -9}, {0, -1, 900}, {900, -1, -9}};
    drawing_add_triangles(&world, corners, 1, (Material){.color = {1, 1, 1}, .texture = texture});
    return world;
}

START_TEST(textures_keep_perspective_and_blur_with_distance)
{
    enum { HALF = 400 };
    World world = striped_floor();
    CameraState state = drawing_camera(&world, "fov 90");
    RasterRequest request = drawing_request(&world, &state, 8, 2 * HALF);
    Frame frame = drawing_draw(&world, &request, 1, simd_best());
    for (int below = 2; below < HALF - 1; below++) {
        double z = HALF / (below + 0.5), in_unit = z - floor(z);
        int level = pixel_channel(frame_row(&frame, HALF + below)[4], PIXEL_GREEN);
        if (z > 25) /* a row spans more than a whole period */
            ck_assert_int_eq(level, 128);
        else if (z < 4 && fabs(fmod(in_unit, 0.5) - 0.25) < 0.2)
            ck_assert_int_eq(level, in_unit < 0.5 ? 0 : 255);
    }
    frame_free(&frame);
    world_free(&world);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, classic_matches_the_ray_cast_views, 0, REFERENCE_VIEWS);
    tcase_add_test(tests, classic_has_the_demos_parts);
    tcase_add_loop_test(tests, threads_and_instruction_sets_change_no_bit, 0,
                        BUILTIN_MESH_COUNT * REFERENCE_VIEWS);
    tcase_add_test(tests, pillars_look_the_same_at_any_scale);
    tcase_add_loop_test(tests, antialiasing_averages_the_samples, 0, 7);
    tcase_add_test(tests, textures_keep_perspective_and_blur_with_distance);
}
