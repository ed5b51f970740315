/* Shows in memory: where a script's shots, settings and models are at each moment. */
#include "app/document/show.h"
#include "base/array.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"

#include <stdio.h>
#include <sys/stat.h>

/* Two units wide and one high, far from its origin. */
static const char WEDGE[] =
    "v 10 5 0\nv 12 5 0\nv 11 6 0\nv 11 5 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";

static Options options;
static Script script;
static Show show;
static Document document;
static size_t open_shot;
static Error error;

static void set_up(void)
{
    static char *arguments[] = {"termflight", NULL};
    program_enter_scratch();
    program_write_text("wedge.obj", WEDGE);
    ck_assert(options_parse(&options, 1, arguments, &error));
}

static void tear_down(void)
{
    document_free(&document);
    show_free(&show);
    script_free(&script);
    options_free(&options);
    program_leave_scratch();
}

static bool try_plan(const char *text)
{
    open_shot = 0;
    return script_parse(&script, "a.flight", text, strlen(text), &error) &&
           show_plan(&show, &(FileList){&options, &script, false, NULL}, 0, &document, 1, NULL,
                     &error);
}

static void plan(const char *text)
{
    ck_assert_msg(try_plan(text), "%s", error.text);
}

static ShowFrame seek(double seconds)
{
    size_t shot = show_shot_at(&show, seconds);
    if (shot != open_shot) {
        document_free(&document);
        ck_assert(show_open_shot(&show, shot, &document, 1, NULL, &error));
    }
    open_shot = shot;
    ShowFrame frame;
    ck_assert(show_seek(&show, shot, &document, seconds, &frame, &error));
    return frame;
}

static Bounds last_item_at(double seconds)
{
    seek(seconds);
    const DrawList *list = world_shown(&document.world);
    Bounds box = bounds_empty();
    draw_item_include(&box, &list->items[list->count - 1]);
    return box;
}

START_TEST(cuts_divide_the_time_and_shots_that_take_none_are_dropped)
{
    plan("scene classic; wait 2; scene pillars; open wedge.obj; tour; wait 1; scene classic");
    ck_assert_uint_eq(show.shot_count, 3);
    ck_assert_double_eq(show.duration, 2 + 12 + 1); /* a turntable takes 12 seconds */
    ck_assert_int_eq(seek(1.99).state.view.camera.type, CAMERA_LAND);
    ck_assert_int_eq(seek(2).state.view.camera.type, CAMERA_ORBIT);
    ck_assert_str_eq(document.name, "wedge.obj");
    ck_assert_uint_eq(show_shot_at(&show, 15), 2);
}

START_TEST(settings_and_captions_last_across_cuts)
{
    plan(
        "set shading wire; caption \"a; #\\\"é\\\"\"; set scale 2; wait 1; open wedge.obj; wait 1\n"
        "set shading default; caption \"\"");
    ck_assert_double_eq(seek(0).options.input.scale, 2);
    ShowFrame middle = seek(1.5), end = seek(2);
    ck_assert_int_eq(middle.options.picture.shading, SHADING_WIRE);
    ck_assert_str_eq(middle.state.caption, "a; #\"é\"");
    ck_assert_double_eq(middle.options.input.scale, 1);
    ck_assert_int_eq(end.options.picture.shading, SHADING_SMOOTH);
    ck_assert_ptr_null(end.state.caption);
}

START_TEST(a_glide_takes_over_from_the_last_and_outlasts_a_cut)
{
    plan("set sun 0, 0; set sun 180,40 over 4 &; wait 2; set sun 90,60 over 4 &; wait 1\n"
         "open wedge.obj");
    ck_assert_double_eq(show.duration, 6);
    ck_assert_double_eq(seek(1).options.input.sun_azimuth, 45);
    ck_assert_double_eq(seek(4).options.input.sun_elevation, 40);
    seek(6);
    EXPECT_VEC3(world_shown(&document.world)->environment.light.direction,
                vec3(-0.5, -sqrt(3) / 2, 0), 1e-9);
}

START_TEST(a_first_glide_starts_from_the_scene_as_it_is)
{
    plan("open wedge.obj; set sun 10,10 over 1 &; set section x=10 over 2");
    Vec3 own = vec3_scale(document.own_sky.to_sun, -1);
    seek(0);
    EXPECT_VEC3(document.world.environment.light.direction, own, 1e-9);
    ck_assert_double_eq_tol(seek(1).options.picture.section.value, 11, 1e-9);
}

START_TEST(over_a_terrain_the_sun_glides_in_steps)
{
    plan("scene mountains; set sun 200,30; set sun 210,30 over 10");
    ck_assert_double_eq(seek(1.2).options.input.sun_azimuth, 201);
    ck_assert_double_eq(seek(1.3).options.input.sun_azimuth, 201.5);
}

/* The colonnade's floor is at y = -2.5. */
START_TEST(a_model_stands_on_the_middle_of_its_base)
{
    plan("model wedge.obj at 1 ground 3 turn 90 size 4");
    Bounds box = last_item_at(0);
    EXPECT_VEC3(box.min, vec3(0, -2.5, 1), 1e-5);
    EXPECT_VEC3(box.max, vec3(2, -0.5, 5), 1e-5);
}

START_TEST(a_model_comes_on_time_and_moves_without_a_new_list_at_rest)
{
    plan("wait 1; model wedge.obj as w at 0 0 0; move w at 8 0 0 over 4 &; move w size 6 over 2");
    uint64_t revision = document.world.draw_list.revision;
    Bounds box = last_item_at(2);
    EXPECT_VEC3(box.min, vec3(0, 0, -1), 1e-5);
    EXPECT_VEC3(box.max, vec3(4, 2, 1), 1e-5);
    ck_assert_double_eq_tol(last_item_at(5).max.x, 11, 1e-5);
    seek(0.5);
    ck_assert_uint_eq(world_shown(&document.world)->count, document.world.draw_list.count);
    ck_assert_uint_eq(document.world.draw_list.revision, revision);
}

START_TEST(a_still_model_is_solid)
{
    plan("model wedge.obj at 0 -1 0 size 4");
    RayHit hit;
    ck_assert(collision_cast_ray(document.collision, (Ray){{0, 0, -9}, {0, 0, 1}, 0, 99}, &hit));
    ck_assert_double_eq_tol(hit.point.z, 0, 1e-5); /* half way up its slope */
}

static const struct {
    const char *text, *message;
} MISTAKES[] = {
    {"wait 1\nopen none.obj", "a.flight:2: none.obj: No such file"},
    {"wait 1; scene classic\nmodel bad.ply\nwait 1; scene classic", "a.flight:2: bad.ply"},
    {"open pipe", "a.flight:1: pipe: not a regular file"},
    {"model wedge.obj; scene hills\nmove wedge turn 1",
     "a.flight:2: move: no model called 'wedge'"},
    {"model wedge.obj; move wedge", "then at, turn or size"},
    {"model wedge.obj at ground ground 0", "'ground' is not a number"},
    {"set output a.png", "output does not change the picture"},
    {"set shade wire", "unknown option 'shade'"},
    {"set shading dots", "a.flight:1: set shading: "},
    {"set shading wire over 1", "cannot glide"},
    {"set background #102030", "unless in quotes"},
    {"wait 1\nset seed 2\nwait 1; scene classic", "a.flight:2: set seed takes effect at a cut"},
    {"open wedge.obj; wait 1\nset animation Run; wait 1; scene classic", "a.flight:2: "},
    {"caption hello", "double quotes"},
    {"caption \"hello\nwait 1", "a.flight:1: caption: the closing \" is missing"},
    {"pose 1 2 3 at 1 2 3", "its own position"},
    {"tour &", "cannot run alongside"},
};

START_TEST(a_mistake_is_found_before_the_first_frame)
{
    program_write_text("bad.ply", "ply\nformat nonsense");
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ck_assert(!try_plan(MISTAKES[_i].text));
    EXPECT_CONTAINS(error.text, MISTAKES[_i].message);
}

static const struct {
    const char *line;
    int most;
} LIMITS[] = {{"scene classic\n", 1000}, {"model none.obj\n", 100}};

START_TEST(cuts_and_models_are_limited)
{
    for (int i = 0; i <= LIMITS[_i].most; i++) {
        ck_assert(i < LIMITS[_i].most || show_check(&script, &error));
        ck_assert(script_parse(&script, "", LIMITS[_i].line, strlen(LIMITS[_i].line), &error));
    }
    ck_assert(!show_check(&script, &error));
    EXPECT_CONTAINS(error.text, "more than 100");
}

/* It flies by poses, which must follow any change to the course. */
START_TEST(the_example_lasts_two_minutes_and_misses_no_ring)
{
    const char *path = suite_source_path("examples/booth.flight");
    const char *text = program_read_file(path).text;
    ck_assert(script_parse(&script, path, text, strlen(text), &error));
    ck_assert(show_plan(&show, &(FileList){&options, &script, false, NULL}, 0, &document, 1, NULL,
                        &error));
    ck_assert_double_eq_tol(show.duration, 120, 0.01);
    open_shot = 0;
    Race race = seek(show.shots[2].start - 0.1).state.view.plane.race;
    ck_assert_int_eq(race.next, 7);
    ck_assert_int_eq(race.missed, 0);
}

/* The command line's projection, and the other, which the shot starts with. */
START_TEST(a_default_projection_frames_as_the_command_line_does)
{
    options.input.models = (char *[]){"wedge.obj"};
    options.input.model_count = 1;
    options.picture.projection = _i ? PROJECTION_ORTHO : PROJECTION_PERSPECTIVE;
    char text[128];
    snprintf(text, sizeof text, "set projection %s; wait 1; set projection default; view front",
             _i ? "perspective" : "ortho");
    plan(text);
    CameraState expected = document.flight.end.view;
    expected.is_ortho = _i;
    camera_state_view(&expected, &document.world, VIEW_FRONT);
    ck_assert_double_eq(vec3_distance(seek(1).state.view.camera.position, expected.camera.position),
                        0);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, cuts_divide_the_time_and_shots_that_take_none_are_dropped);
    tcase_add_test(tests, settings_and_captions_last_across_cuts);
    tcase_add_test(tests, a_glide_takes_over_from_the_last_and_outlasts_a_cut);
    tcase_add_test(tests, a_first_glide_starts_from_the_scene_as_it_is);
    tcase_add_test(tests, over_a_terrain_the_sun_glides_in_steps);
    tcase_add_test(tests, a_model_stands_on_the_middle_of_its_base);
    tcase_add_test(tests, a_model_comes_on_time_and_moves_without_a_new_list_at_rest);
    tcase_add_test(tests, a_still_model_is_solid);
    tcase_add_loop_test(tests, a_default_projection_frames_as_the_command_line_does, 0, 2);
    tcase_add_loop_test(tests, a_mistake_is_found_before_the_first_frame, 0,
                        ARRAY_LENGTH(MISTAKES));
    tcase_add_loop_test(tests, cuts_and_models_are_limited, 0, ARRAY_LENGTH(LIMITS));
    tcase_add_test(tests, the_example_lasts_two_minutes_and_misses_no_ring);
}
