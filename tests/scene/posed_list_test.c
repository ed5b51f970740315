/* Playing a clip: what is drawn, picked and allocated. A ball crosses a square that stands still.
 */
#include "collision/collision_world.h"
#include "geometry/generate.h"
#include "scene/animation/rest_pose.h"
#include "support/allocations.h"
#include "support/expect.h"
#include "support/shapes.h"
#include "support/suite.h"

enum { SIDE_IN_PIXELS = 96, BALL = 1 };

static World world;

static void skin_to_node(Asset *asset, uint32_t joint)
{
    Error error;
    ck_assert(mesh_add_influences(&asset->submeshes[BALL].mesh, 1, &error) &&
              animation_add_skin(asset, &(Joint){joint, mat4_identity()}, 1, &error) &&
              animation_set_skin(asset, BALL, 0, &error));
}

/* The ball has a radius of 1. It rests at y = 2, and goes from x = -4 to 4 at y = 1 in 2 seconds.
 */
static void build(bool is_skinned, uint32_t stacks)
{
    Error error;
    Mesh square, ball = shapes_sphere(stacks);
    Material white = {.color = {1, 1, 1}, .two_sided = true};
    world = drawing_empty_world();
    ck_assert(generate_square(&square, 1, &error));
    drawing_add_mesh(&world, &square, white, mat4_translation(vec3(0, 1.5, 0)), ITEM_OBJECT);
    drawing_add_mesh(&world, &ball, white, mat4_translation(vec3(0, 2, 0)), ITEM_OBJECT);
    Asset *asset = drawing_asset(&world);
    if (is_skinned)
        skin_to_node(asset, BALL);
    Channel channel = {BALL, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR,
                       2,    (float[]){0, 2},     (float[]){-4, 1, 0, 4, 1, 0},
                       6};
    ck_assert(animation_add_clip(asset, NULL, &error) &&
              animation_add_channel(asset, &channel, &error) && rest_pose_apply(asset, &error));
    drawing_update(&world);
    drawing_move_to_studio(&world, AXIS_Y);
    ck_assert(world_choose_clip(&world, 0, &error));
}

START_TEST(the_box_and_the_floor_hold_the_whole_clip)
{
    Error error;
    build(_i, 8);
    EXPECT_VEC3(bounds_size(world.bounds), vec3(10, 2, 2), 1e-5);
    const DrawList *shown = world_shown(&world);
    ck_assert_double_eq_tol(shown->items[shown->count - 1].transform.m[3][1], world.bounds.min.y,
                            0.01);
    ck_assert(world_choose_clip(&world, WORLD_NO_CLIP, &error));
    EXPECT_VEC3(bounds_size(world.bounds), vec3(2, 2, 2), 1e-5);
    ck_assert(world_shown(&world) == &world.draw_list);
    ck_assert(!world_choose_clip(&world, 1, &error));
    world_free(&world);
}

START_TEST(rays_hit_the_pose_and_leave_the_rest_alone)
{
    build(_i, 8);
    world_pose(&world, 1.75);
    CollisionWorld *rest = collision_world_new(&world.draw_list);
    CollisionWorld *posed = collision_world_new(world_shown(&world));
    /* The world's origin is the middle of the ball at rest. */
    Ray above_pose = {{3, 5, 0}, {0, -1, 0}, 0, INFINITY},
        above_rest = {{0, 5, 0}, {0, -1, 0}, 0, INFINITY};
    RayHit hit;
    ck_assert(collision_cast_ray(posed, above_pose, &hit));
    ck_assert_double_eq_tol(hit.point.y, 0, 1e-3);
    ck_assert(collision_cast_ray(posed, above_rest, &hit));
    ck_assert_double_eq_tol(hit.point.y, -0.5, 1e-3);
    ck_assert(collision_cast_ray(rest, above_rest, &hit));
    ck_assert_double_eq_tol(hit.point.y, 1, 1e-3);
    collision_world_free(posed);
    collision_world_free(rest);
    world_free(&world);
}

/* Each pose is also drawn afresh, as a list in which nothing moves. */
START_TEST(cached_shadows_match_fresh_ones_and_posing_allocates_nothing)
{
    Error error;
    build(_i, 8);
    Pool *pool = pool_create(2, &error);
    Raster *playing = raster_create(pool, simd_best(), &error);
    Raster *fresh = raster_create(pool, simd_best(), &error);
    CameraState state = camera_state_start(&world, 1);
    RasterRequest request = drawing_request(&world, &state, SIDE_IN_PIXELS, SIDE_IN_PIXELS);
    Frame frame = {0}, expected = {0};
    const double TIMES[] = {0.3, 1.1, 0.8};
    for (int i = 0; i < 3; i++) {
        long before = allocations_count();
        world_pose(&world, TIMES[i]);
        bool is_drawn = raster_draw(playing, world_shown(&world), &request, &frame, &error);
        ck_assert(is_drawn && (i == 0 || allocations_count() == before));
        DrawList frozen = *world_shown(&world);
        frozen.moving_count = 0;
        raster_forget_shadow_map(fresh);
        ck_assert(raster_draw(fresh, &frozen, &request, &expected, &error));
        for (int y = 0; y < SIDE_IN_PIXELS; y++)
            ck_assert_mem_eq(frame_row(&frame, y), frame_row(&expected, y),
                             sizeof(Pixel) * SIDE_IN_PIXELS);
    }
    frame_free(&frame);
    frame_free(&expected);
    raster_destroy(playing);
    raster_destroy(fresh);
    pool_destroy(pool);
    world_free(&world);
}

START_TEST(the_smaller_map_of_a_large_skinned_mesh_casts_the_same_shadow)
{
    build(true, 72);
    world_pose(&world, 1);
    CameraState state = camera_state_start(&world, 1);
    RasterRequest request = drawing_request(&world, &state, SIDE_IN_PIXELS, SIDE_IN_PIXELS);
    Frame frames[2];
    for (int i = 0; i < 2; i++) {
        request.settings.lod_tolerance = i ? 1e-3F : 0;
        frames[i] = drawing_draw(&world, &request, 1, simd_best());
    }
    int changed = 0, wrong = 0;
    for (int y = 0; y < SIDE_IN_PIXELS; y++)
        for (int x = 0; x < SIDE_IN_PIXELS; x++) {
            int difference = pixel_channel(frame_row(&frames[0], y)[x], PIXEL_GREEN) -
                             pixel_channel(frame_row(&frames[1], y)[x], PIXEL_GREEN);
            changed += difference != 0;
            wrong += difference * difference > 20 * 20;
        }
    ck_assert_int_gt(changed, 0);
    ck_assert_int_lt(wrong, 5);
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    world_free(&world);
}

START_TEST(the_pose_outlasts_updates_and_new_meshlets)
{
    Error error;
    build(_i, 24);
    world_pose(&world, 1.5);
    ck_assert(world_update(&world, &error) && world_build_meshlets(&world, &error));
    const DrawItem *ball = &world_shown(&world)->items[BALL];
    Bounds box = bounds_empty();
    draw_item_include(&box, ball);
    EXPECT_VEC3(bounds_center(box), vec3(2, -1, 0), 1e-5);
    ck_assert(_i || ball->mesh->meshlets.node_count > 1); /* a rigid part has levels of detail */
    world_free(&world);
}

START_TEST(only_instances_that_stand_still_keep_their_tree)
{
    enum { EACH = 300 };
    Error error;
    build(false, 4);
    ck_assert(world_choose_clip(&world, WORLD_NO_CLIP, &error));
    for (int i = 0; i < 2 * EACH; i++) {
        Node node = {mat4_translation(vec3(i, 0, 0)), i % 2 ? BALL : NODE_NO_PARENT,
                     .first_submesh = BALL, .submesh_count = 1,
                     .flags = ITEM_OBJECT | (i % 2 ? ITEM_MOVES : 0)};
        ck_assert(asset_add_node(drawing_asset(&world), node, &error));
    }
    ck_assert(world_update(&world, &error) && world_choose_clip(&world, 0, &error) &&
              world_build_meshlets(&world, &error));
    const DrawList *shown = world_shown(&world);
    ck_assert(world.draw_list.instances.count == 2 && shown->instances.count == 1);
    ck_assert_uint_eq(shown->moving_count, EACH + 1);
    for (size_t i = 0; i < 2 + 2 * EACH; i++)
        ck_assert(shown->instances.has_item[i] == (i % 2 == 0));
    world_free(&world);
}

START_TEST(a_lack_of_memory_leaves_the_rest_pose)
{
    Error error;
    build(_i, 4);
    for (long successes = 0;; successes++) {
        allocations_fail_after(successes);
        bool ok = world_choose_clip(&world, 0, &error);
        allocations_fail_after(-1);
        EXPECT_VEC3(bounds_size(world.bounds), vec3(ok ? 10 : 2, 2, 2), 1e-5);
        if (ok)
            break;
    }
    world_free(&world);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, the_box_and_the_floor_hold_the_whole_clip, 0, 2);
    tcase_add_loop_test(tests, rays_hit_the_pose_and_leave_the_rest_alone, 0, 2);
    tcase_add_loop_test(tests, cached_shadows_match_fresh_ones_and_posing_allocates_nothing, 0, 2);
    tcase_add_test(tests, the_smaller_map_of_a_large_skinned_mesh_casts_the_same_shadow);
    tcase_add_loop_test(tests, the_pose_outlasts_updates_and_new_meshlets, 0, 2);
    tcase_add_test(tests, only_instances_that_stand_still_keep_their_tree);
    tcase_add_loop_test(tests, a_lack_of_memory_leaves_the_rest_pose, 0, 2);
}
