/* COLMAP models, and views through their cameras. tests/data/colmap has one model, as text and in
 * binary. Its three cameras are level in a z-up world: shot_9 at (0, -8, 2) looks along y, shot_10
 * at (-10, 0, 1) along x, and shot_11 at (10, 0, 1) against x. */
#include "base/array.h"
#include "flight/capture_view.h"
#include "flight/script/flight.h"
#include "scenes/studio.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <stdio.h>
#include <sys/stat.h>

static const char *sample(const char *name)
{
    static char path[64];
    snprintf(path, sizeof path, "tests/data/colmap/%s", name);
    return suite_source_path(path);
}

static const char *const PATHS[] = {
    "",     "sparse",           "sparse/0/",        "sparse/0/images.bin",
    "text", "text/cameras.txt", "text/points3D.txt"};

START_TEST(a_model_opens_by_its_folder_or_any_file)
{
    Model model = models_load(sample(PATHS[_i]));
    const Asset *asset = &model.asset;
    ck_assert_int_eq(model.warning_count, 0);
    ck_assert_int_eq(model.up, AXIS_Z);
    ck_assert_str_eq(models_nodes(&model), "points* cameras*");
    ck_assert_uint_eq(asset->point_count, 2);
    EXPECT_VEC3(mesh_position(&asset->submeshes->mesh, 0), vec3(1.5, 2, 3), 0);
    ck_assert_uint_eq(asset->submeshes->mesh.colors[1], pixel_rgb(0, 0, 255));

    const Field *error = asset->fields.items, *track = error + 1;
    ck_assert(strcmp(error->name, "error") == 0 && error->min == 0.25 && error->max == 1.75);
    ck_assert(strcmp(track->name, "track_length") == 0 && track->min == 1 && track->max == 2);

    ck_assert_uint_eq(asset->camera_count, 3);
    ck_assert_uint_eq(asset->line_count, 30);
    ck_assert_str_eq(asset_camera_name(asset, 0), "shot_9.jpg");
    ck_assert_str_eq(asset_camera_name(asset, 1), "shot_10.jpg");
    const CaptureCamera *camera = &asset->cameras[1];
    EXPECT_VEC3(camera->position, vec3(-10, 0, 1), 1e-12);
    EXPECT_VEC3(camera->look, vec3(1, 0, 0), 1e-12);
    EXPECT_VEC3(camera->up, vec3(0, 0, 1), 1e-12);
    ck_assert(camera->half_width == 1 && camera->half_height == 1);
    model_free(&model);
}

#define CAMERA "1 SIMPLE_PINHOLE 100 100 50 50 50\n"
#define IMAGE "1 1 0 0 0 0 0 5 1 a.jpg\n\n"
#define POINT "1 0 0 0 9 9 9 0.5 1 0\n"

static const char *write_model(const char *cameras, const char *images, const char *points)
{
    models_write_text("cameras.txt", cameras);
    models_write_text("images.txt", images);
    return models_write_text("points3D.txt", points);
}

START_TEST(known_poses_need_no_points_or_keypoints)
{
    Model model = models_load(
        write_model(CAMERA, "1 1 0 0 0 0 0 5 1 my first shot.jpg\r\n2 1 0 0 0 1 0 5 1 2\r\n", ""));
    ck_assert_uint_eq(model.asset.camera_count, 2);
    ck_assert_str_eq(asset_camera_name(&model.asset, 1), "my first shot.jpg");
    ck_assert_int_eq(model.up, AXIS_MINUS_Y);
    model_free(&model);
}

START_TEST(other_models_in_the_folder_get_a_warning)
{
    static const char *const FOLDERS[] = {"scan", "scan/sparse", "scan/sparse/0", "scan/sparse/2",
                                          "scan/sparse/3"};
    program_enter_scratch();
    for (size_t i = 0; i < ARRAY_LENGTH(FOLDERS); i++)
        ck_assert_int_eq(mkdir(FOLDERS[i], S_IRWXU), 0);
    program_write_text("scan/sparse/0/points3D.txt", POINT);
    program_write_text("scan/sparse/2/points3D.txt", POINT);
    for (size_t i = 0; i < 4; i++) {
        Model model = models_load(FOLDERS[i]);
        ck_assert_int_eq(models_warns(&model, "holds 2 COLMAP models"), i < 2);
        model_free(&model);
    }
}

START_TEST(points_alone_open_with_a_warning)
{
    Model model = models_load_text("points3D.txt", POINT);
    ck_assert_uint_eq(model.asset.point_count, 1);
    ck_assert(models_warns(&model, "images.txt is missing"));
    model_free(&model);
}

static const char *const ERRORS[][4] = {
    {"1 PERISCOPE 9 9 1\n", IMAGE, POINT, "cameras.txt:1: unknown camera model \"PERISCOPE\""},
    {"1 PINHOLE 9 9 0 0 4 4\n", IMAGE, POINT, "focal length 0"},
    {CAMERA, "1 1 0 0 0 0 0 5 2 a.jpg\n", POINT, "images.txt:1: the image uses camera 2"},
    {CAMERA, "1 0 0 0 0 0 0 5 1 a.jpg\n", POINT, "no valid pose"},
    {CAMERA, IMAGE, POINT "2 0 0\n", "points3D.txt:2: the line ends before z"},
    {CAMERA, IMAGE, "1 0 0 0 256 0 0 0\n", "for the colour, not \"256\""},
    {CAMERA, IMAGE, "1 0 0 0 0 0 0 0 1\n", "the track has 1 numbers"},
};

START_TEST(an_error_names_its_file_and_line)
{
    const char *const *texts = ERRORS[_i];
    EXPECT_CONTAINS(models_refusal(write_model(texts[0], texts[1], texts[2])), texts[3]);
}

START_TEST(a_script_looks_through_a_camera_by_name_or_number)
{
    static const char TEXT[] = "view camera shot_10.jpg; view camera 0 over 2";
    Model model = models_load(sample("text"));
    World world;
    Script script = {0};
    Flight flight;
    Error error;
    ck_assert(studio_set_up(&world, &model.asset, model.up, &error));
    ck_assert(script_parse(&script, "-e", TEXT, strlen(TEXT), &error));
    ck_assert(flight_plan(&flight, &world, &script,
                          (FlightState){.view = camera_state_start(&world, 2)}, &error));
    ck_assert_double_eq(flight_duration(&flight), 2);
    for (int end = 0; end < 2; end++) {
        CameraState view = flight_state_at(&flight, 2 * end).view;
        Camera own = camera_to_model_space(view.camera, &world.space);
        EXPECT_VEC3(own.position, end ? vec3(0, -8, 2) : vec3(-10, 0, 1), 1e-9);
        EXPECT_VEC3(own.look, end ? vec3(0, 1, 0) : vec3(1, 0, 0), 1e-9);
        ck_assert_double_eq_tol(view.fov, 2 * atan(end ? 0.5 : 1), 1e-9);
    }
    ck_assert_double_eq_tol(capture_view(&world, 0, 0.5).fov, M_PI / 2, 1e-9);
    flight_free(&flight);
    script_free(&script);
    world_free(&world);
}

START_TEST(a_wrong_camera_names_the_right_ones)
{
    Outcome run = RUN(sample("text"), "-e", "view camera 3");
    ck_assert_int_ne(run.status, 0);
    EXPECT_CONTAINS(run.err.text, "from 0 to 2, or an image's name, from 'shot_9.jpg'");
    EXPECT_CONTAINS(RUN("-e", "view camera 0").err.text, "only a COLMAP model");
}

START_TEST(the_viewer_steps_through_the_cameras)
{
    static Terminal terminal;
    static const char *const STEPS[][2] = {
        {")", "shot_9.jpg"}, {")", "shot_10.jpg"}, {"((", "shot_11.jpg"}};
    terminal_start(&terminal, (TerminalSetup){.arguments = {sample("text")}});
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), "orbit") &&
                                  terminal_stays_idle(&terminal));
    for (size_t i = 0; i < ARRAY_LENGTH(STEPS); i++) {
        terminal_type(&terminal, STEPS[i][0]);
        TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), STEPS[i][1]));
    }
    terminal_close(&terminal);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, a_model_opens_by_its_folder_or_any_file, 0, ARRAY_LENGTH(PATHS));
    tcase_add_test(tests, known_poses_need_no_points_or_keypoints);
    tcase_add_test(tests, other_models_in_the_folder_get_a_warning);
    tcase_add_test(tests, points_alone_open_with_a_warning);
    tcase_add_loop_test(tests, an_error_names_its_file_and_line, 0, ARRAY_LENGTH(ERRORS));
    tcase_add_test(tests, a_script_looks_through_a_camera_by_name_or_number);
    tcase_add_test(tests, a_wrong_camera_names_the_right_ones);
    tcase_add_test(tests, the_viewer_steps_through_the_cameras);
}
