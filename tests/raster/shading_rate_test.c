/* Coarse shading, compared with shading every sample. */
#include "base/array.h"
#include "camera/projection.h"
#include "math/scalar.h"
#include "scenes/builtin.h"
#include "support/shapes.h"
#include "support/suite.h"

#include <stdlib.h>

/* Not a whole number of vectors across, nor of strips down. */
enum { WIDTH = 396, HEIGHT = 200 };

static const Material WHITE = {.color = {1, 1, 1}, .two_sided = true};

typedef struct {
    int count, worst; /* of the pixels that differ, and in levels */
    int alpha_count;
    double rms;
} Difference;

static Difference compare(const Frame *a, const Frame *b)
{
    Difference difference = {0};
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            Pixel one = frame_row(a, y)[x], other = frame_row(b, y)[x];
            difference.count += one != other;
            difference.alpha_count +=
                pixel_channel(one, PIXEL_ALPHA) != pixel_channel(other, PIXEL_ALPHA);
            for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++) {
                int step = abs(pixel_channel(one, channel) - pixel_channel(other, channel));
                difference.worst = int_max(difference.worst, step);
                difference.rms += step * step;
            }
        }
    }
    difference.rms = sqrt(difference.rms / (3.0 * a->width * a->height));
    return difference;
}

static Difference coarse_from_exact(const World *world, RasterRequest request)
{
    Frame exact = drawing_draw(world, &request, 1, simd_best());
    request.settings.shades_coarsely = true;
    Frame coarse = drawing_draw(world, &request, 1, simd_best());
    Difference difference = compare(&exact, &coarse);
    frame_free(&exact);
    frame_free(&coarse);
    return difference;
}

static RasterRequest fixture_request(void)
{
    drawing_update(&fixture.world);
    return (RasterRequest){.view = mat4_identity(),
                           .projection = projection_matrix(M_PI / 2, 2, 1, 1000),
                           .settings = fixture.settings,
                           .width = WIDTH,
                           .height = HEIGHT,
                           .samples_x = 1,
                           .samples_y = 1};
}

/* Puts the scene in the fixture. A pixel has `samples` each way. */
static RasterRequest scene_request(Builtin scene, int samples)
{
    Error error;
    world_free(&fixture.world);
    ck_assert(builtin_scene(&fixture.world, scene, 1, &error));
    CameraState state = drawing_camera(&fixture.world, "walk 7; yaw 15");
    RasterRequest request =
        drawing_request(&fixture.world, &state, WIDTH / samples, HEIGHT / samples);
    request.samples_x = request.samples_y = samples;
    request.with_gbuffer = false;
    return request;
}

static void add_sphere(uint32_t stacks, Vec3 center)
{
    Mesh mesh = shapes_sphere(stacks);
    drawing_add_mesh(&fixture.world, &mesh, WHITE, shapes_transform(vec3(1, 1, 1), center),
                     ITEM_OBJECT);
    fixture.world.environment.light =
        (Light){.direction = {0, 0, 1}, .diffuse = {0.6F, 0.6F, 0.6F}, .fill = 0.3F};
}

/* Fitting glyphs leaves an error of 8 to 10 levels (30 to 28 dB). Coarse shading must stay well
 * under that, even before a cell has averaged its samples. */
START_TEST(a_scene_stays_close_to_its_exact_picture)
{
    RasterRequest request = scene_request((Builtin)(_i / 2), _i % 2 ? 4 : 1);
    Difference difference = coarse_from_exact(&fixture.world, request);
    ck_assert_int_gt(difference.count, request.width * request.height / 20);
    ck_assert_double_lt(difference.rms, 6);
    ck_assert_int_eq(difference.alpha_count, 0);
}

START_TEST(the_picture_is_the_same_on_any_threads_and_instruction_set)
{
    RasterRequest request = scene_request((Builtin)_i, 1);
    request.settings.shades_coarsely = true;
    Frame first = drawing_draw(&fixture.world, &request, 1, SIMD_BASELINE);
    for (int threads = 1; threads <= 5; threads += 2) {
        Frame frame = drawing_draw(&fixture.world, &request, threads, simd_best());
        ck_assert_int_eq(compare(&first, &frame).count, 0);
        frame_free(&frame);
    }
    frame_free(&first);
}

/* Its triangles are smaller than the samples. */
START_TEST(a_dense_mesh_is_shaded_coarsely_within_its_exact_outline)
{
    add_sphere(200, vec3(0.3, 0.1, 2));
    Difference difference = coarse_from_exact(&fixture.world, fixture_request());
    ck_assert_int_gt(difference.count, 3000); /* it covers about 10,000 */
    ck_assert_int_lt(difference.worst, 32);
    ck_assert_int_eq(difference.alpha_count, 0);
}

/* Each is about a sample wide, nearly touches the wall, and has a draw call of its own. */
START_TEST(specks_of_one_sample_are_all_kept)
{
    shapes_add_square(vec3(0, 0, 10), 8, WHITE, ITEM_OBJECT);
    for (int i = 0; i < 150; i++) {
        int column = i % 15, row = i / 15;
        shapes_add_square(vec3(0.37 * column - 3, 0.53 * row - 3, 9.999), 0.06,
                          (Material){.color = {(float)i / 150, 0.5F, 0}}, ITEM_OBJECT);
    }
    ck_assert_int_eq(coarse_from_exact(&fixture.world, fixture_request()).count, 0);
}

/* The colours meet inside one flat mesh, so only their contrast can show the edge. */
START_TEST(an_edge_between_colours_stays_sharp)
{
    Mesh *mesh = shapes_add_square(vec3(0.13, 0, 5), 30, WHITE, ITEM_OBJECT);
    ck_assert_uint_eq(mesh->triangle_count, 2);
    mesh->face_colors = mesh_allocate_numbers(2);
    ck_assert_ptr_nonnull(mesh->face_colors);
    mesh->face_colors[0] = pixel_rgb(255, 0, 0);
    mesh->face_colors[1] = pixel_rgb(0, 0, 255);
    /* Blocks are not compared from one strip to the next, which may cost a few samples there. */
    ck_assert_int_lt(coarse_from_exact(&fixture.world, fixture_request()).count, HEIGHT / 4);
}

/* Ridges so narrow that they would cancel out over a block. */
START_TEST(fine_bumps_are_not_smeared)
{
    enum { TEXELS = 64 };
    Error error;
    Texture *texture = texture_create(TEXELS, TEXELS, &error);
    for (int i = 0; i < TEXELS * TEXELS; i++)
        texture_row(texture, 0, i / TEXELS)[i % TEXELS] = pixel_rgb(i % 3 ? 218 : 38, 128, 218);
    texture_finish(texture, WRAP_REPEAT, WRAP_REPEAT);
    ck_assert(asset_add_texture(drawing_asset(&fixture.world), texture, &error));
    Material material = WHITE;
    material.maps[MAP_NORMAL] = material_map(texture, 0);
    shapes_add_square(vec3(0, 0, 5), 5.0 * TEXELS / HEIGHT, material, ITEM_OBJECT);
    fixture.world.environment.light = (Light){.direction = {-0.6, 0, 0.8}, .diffuse = {1, 1, 1}};
    ck_assert_int_eq(coarse_from_exact(&fixture.world, fixture_request()).count, 0);
}

START_TEST(glass_is_blended_over_coarse_shading)
{
    add_sphere(30, vec3(0, 0, 3));
    shapes_add_square(
        vec3(0.4, 0, 1.5), 0.5,
        (Material){.color = {1, 0, 0}, .alpha_mode = ALPHA_BLEND, .transparency = 0.5F},
        ITEM_OBJECT);
    Difference difference = coarse_from_exact(&fixture.world, fixture_request());
    ck_assert_int_gt(difference.count, 0);
    ck_assert_int_lt(difference.worst, 32);
    ck_assert_int_eq(difference.alpha_count, 0);
}

START_TEST(line_drawings_sections_and_odd_sizes_are_exact)
{
    add_sphere(30, vec3(0, 0, 2));
    RasterRequest plain = fixture_request(), exact[] = {plain, plain, plain, plain};
    exact[0].settings.shading = SHADING_WIRE;
    exact[1].settings.section = (Section){true, vec3(1, 0, 0), 0.2};
    exact[2].with_gbuffer = true;
    exact[3].width--;
    ck_assert_int_gt(coarse_from_exact(&fixture.world, plain).count, 0);
    for (size_t i = 0; i < ARRAY_LENGTH(exact); i++)
        ck_assert_int_eq(coarse_from_exact(&fixture.world, exact[i]).count, 0);
}

void test_suite(TCase *tests)
{
    shapes_add_fixture(tests);
    tcase_add_loop_test(tests, a_scene_stays_close_to_its_exact_picture, 0, 2 * BUILTIN_MESH_COUNT);
    tcase_add_loop_test(tests, the_picture_is_the_same_on_any_threads_and_instruction_set, 0,
                        BUILTIN_MESH_COUNT);
    tcase_add_test(tests, a_dense_mesh_is_shaded_coarsely_within_its_exact_outline);
    tcase_add_test(tests, specks_of_one_sample_are_all_kept);
    tcase_add_test(tests, an_edge_between_colours_stays_sharp);
    tcase_add_test(tests, fine_bumps_are_not_smeared);
    tcase_add_test(tests, glass_is_blended_over_coarse_shading);
    tcase_add_test(tests, line_drawings_sections_and_odd_sizes_are_exact);
}
