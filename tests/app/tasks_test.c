/* Work behind the viewer, and smoothing. Semaphores and text on the screen order the events, so
 * nothing depends on how fast the threads run. */
#include "app/document/smoothing.h"
#include "app/playlist/refinement.h"
#include "base/random.h"
#include "collision/collision_world.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/shapes.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <semaphore.h>
#include <stdlib.h>

static const double LONG_WAIT = 600;

/* A sphere of this many stacks is not a small document. */
enum { MANY_STACKS = 190 };

static Tasks tasks;
static Terminal terminal;
static Error error;
static sem_t may_finish;
static char ends[16]; /* a letter for each task that has ended; in upper case if it was done */

static void set_up(void)
{
    program_enter_scratch();
    ck_assert(sem_init(&may_finish, 0, 0) == 0);
    memset(ends, 0, sizeof ends);
}

static bool wait_if_w(void *context, Progress *progress, Error *failure)
{
    if (*(char *)context == 'w')
        sem_wait(&may_finish);
    return progress_report(progress, "waiting", 1, failure);
}

static void note_end(void *context, TaskOutcome outcome, const Error *failure)
{
    (void)failure;
    ends[strlen(ends)] = (char)(*(char *)context + (outcome == TASK_DONE ? 'A' - 'a' : 0));
}

static const TaskKind NAMED = {"working", wait_if_w, note_end},
                      SILENT = {NULL, wait_if_w, note_end};

static void add(const TaskKind *kind, Document *document, char letter)
{
    tasks_add(&tasks, kind, document, &letter, 1);
}

/* A unit sphere at the origin, without normals. */
static Document *new_sphere(uint32_t stacks, Mesh **mesh)
{
    Mesh sphere = shapes_sphere(stacks);
    free(sphere.normals);
    sphere.normals = NULL;
    Document *document = calloc(1, sizeof *document);
    ck_assert_ptr_nonnull(document);
    Asset asset = asset_empty();
    Node node = {.transform = mat4_identity(),
                 .parent = NODE_NO_PARENT,
                 .name = NODE_UNNAMED,
                 .submesh_count = 1,
                 .flags = ITEM_OBJECT};
    ck_assert(asset_add_submesh(&asset, &sphere, (Material){0}, &error) &&
              asset_add_node(&asset, node, &error));
    *mesh = &asset.submeshes->mesh;
    World *world = &document->world;
    *world = world_empty();
    world->environment.near = 0.01;
    ck_assert(world_add_asset(world, &asset, mat4_identity(), &error) &&
              world_update(world, &error));
    return document;
}

START_TEST(tasks_of_one_kind_end_in_turn_and_others_do_not_wait)
{
    Mesh *mesh;
    Document *document = new_sphere(4, &mesh);
    add(&SILENT, document, 'w');
    add(&SILENT, document, 'b');
    ck_assert_ptr_null(tasks_activity(&tasks));
    add(&NAMED, document, 'c');
    tasks_update(&tasks, &NAMED, LONG_WAIT);
    ck_assert_str_eq(ends, "C");
    sem_post(&may_finish);
    tasks_update(&tasks, NULL, LONG_WAIT);
    ck_assert_str_eq(ends, "CWB");
    ck_assert(!tasks_are_running(&tasks));
    document_discard(document);
}

START_TEST(a_cancelled_task_keeps_its_document_until_it_stops)
{
    Mesh *mesh;
    Document *document = new_sphere(MANY_STACKS, &mesh);
    add(&NAMED, document, 'w');
    add(&NAMED, document, 'b');
    ck_assert_str_eq(tasks_activity(&tasks), "working");
    ck_assert(tasks_cancel(&tasks, &NAMED) && !tasks_cancel(&tasks, &NAMED));
    document_discard(document);
    tasks_update(&tasks, NULL, 0);
    ck_assert_str_eq(ends, "b");
    ck_assert(!tasks_activity(&tasks) && tasks_are_running(&tasks));
    ck_assert_uint_gt(mesh->triangle_count, 0);
    sem_post(&may_finish);
    tasks_close(&tasks, LONG_WAIT);
    ck_assert_str_eq(ends, "bw");
}

START_TEST(normals_and_meshlets_are_adopted_only_when_nothing_holds_the_document)
{
    Mesh *mesh;
    Document *document = new_sphere(MANY_STACKS, &mesh);
    size_t runs = mesh->meshlets.node_count;
    refinement_update(&tasks, document, 0);
    bool was_smoothed = mesh->normals != NULL;
    document_hold(document);
    tasks_update(&tasks, NULL, LONG_WAIT);
    refinement_update(&tasks, document, LONG_WAIT);
    ck_assert((mesh->normals != NULL) == was_smoothed && mesh->meshlets.node_count == runs);
    document_release(document);
    ck_assert(mesh->normals && document->looks_different);
    refinement_update(&tasks, document, LONG_WAIT);
    ck_assert(document->stage == DOCUMENT_COMPLETE && mesh->meshlets.node_count != runs);
    document_discard(document);
}

START_TEST(deferred_collision_finds_nothing_until_it_is_built)
{
    Mesh *mesh;
    Document *document = new_sphere(20, &mesh);
    CollisionWorld *collision = collision_world_new(&document->world.draw_list);
    document->collision = collision;
    collision_world_defer_building(collision);
    Ray ray = {{0, 0, -3}, {0, 0, 1}, 0, INFINITY};
    RayHit hit;
    ck_assert(!collision_world_build(collision, &(Progress){.is_cancelled = true}, &error));
    ck_assert(!collision_cast_ray(collision, ray, &hit));
    ck_assert(collision_world_take_request(collision) && !collision_world_take_request(collision));
    ck_assert(collision_world_build(collision, NULL, &error));
    ck_assert(collision_cast_ray(collision, ray, &hit));
    ck_assert_double_eq_tol(hit.distance, 2, 0.01);
    document_discard(document);
}

/* With 20 stacks, triangles are up to 0.11 wide. */
START_TEST(a_mesh_is_smoothed_if_any_viewpoint_shows_its_facets)
{
    Mesh *mesh;
    Document *document = new_sphere(20, &mesh);
    const Viewpoint views[] = {{{0, 0, -200}, 0.001}, {{0, 0, -50}, 0.004}, {{50, 0, 0}, 0.001}};
    ck_assert(smoothing_apply_where_visible(&document->world, views, 2, &error));
    ck_assert_ptr_null(mesh->normals);
    ck_assert(smoothing_apply_where_visible(&document->world, views, 3, &error));
    ck_assert_ptr_nonnull(mesh->normals);
    document_discard(document);
}

START_TEST(a_shuffled_sphere_gets_a_sphere_s_normals)
{
    Mesh *mesh;
    Document *document = new_sphere(MANY_STACKS, &mesh);
    Random random = {1};
    for (size_t i = mesh->triangle_count - 1; i > 0; i--) {
        uint32_t kept[3], *other = mesh->indices + 3 * (random_bits(&random) % i);
        memcpy(kept, other, sizeof kept);
        memcpy(other, mesh->indices + 3 * i, sizeof kept);
        memcpy(mesh->indices + 3 * i, kept, sizeof kept);
    }
    ck_assert(normals_generate(mesh, &error) && mesh->normals);
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner += 101) {
        const float *normal = mesh->normals + 3 * (size_t)mesh->normal_indices[corner];
        if (vec3_length(mesh_face_normal(mesh, corner / 3)) > 1e-9)
            EXPECT_VEC3(vec3_from_floats(normal), mesh_corner_at(mesh, corner), 0.01);
    }
    document_discard(document);
}

static void write_sphere(const char *path, uint32_t stacks)
{
    Mesh mesh = shapes_sphere(stacks);
    Buffer file = {0};
    buffer_printf(&file,
                  "ply\nformat binary_little_endian 1.0\nelement vertex %u\nproperty float x\n"
                  "property float y\nproperty float z\nelement face %u\n"
                  "property list uchar uint vertex_indices\nend_header\n",
                  mesh.vertex_count, mesh.triangle_count);
    buffer_append(&file, mesh.positions, 3 * sizeof(float) * mesh.vertex_count);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        buffer_append(&file, "\3", 1);
        buffer_append(&file, mesh.indices + 3 * i, 3 * sizeof(uint32_t));
    }
    program_write_file(path, file.bytes, file.length);
    buffer_free(&file);
    mesh_free(&mesh);
}

static bool is_faceted(const char *frames, const char *script)
{
    Bytes smooth = RUN("-r32x32", "--format=y4m", "-o-", frames, script, "m.ply").out;
    Bytes flat =
        RUN("-r32x32", "--format=y4m", "-o-", frames, script, "m.ply", "--shading=flat").out;
    ck_assert(smooth.length > 0 && smooth.length == flat.length);
    return memcmp(smooth.text, flat.text, flat.length) == 0;
}

START_TEST(the_whole_flight_decides_whether_a_frame_is_smooth)
{
    write_sphere("m.ply", 60);
    ck_assert(is_faceted("--frames=0:0", "-eposition 0 0 8; look-at 0 0 0; wait 2"));
    ck_assert(
        !is_faceted("--frames=0:0", "-eposition 0 0 8; look-at 0 0 0; wait 1; walk 6.8 over 1"));
}

static void type_for(const char *keys, const char *text)
{
    terminal_type(&terminal, keys);
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), text));
}

START_TEST(the_viewer_finishes_each_task_on_a_large_model)
{
    write_sphere("m.ply", MANY_STACKS);
    terminal_start(&terminal, (TerminalSetup){.arguments = {"-r64x48", "m.ply"}});
    type_for("", "  y ");
    type_for("e\r", "point (");
    type_for("o", "watertight");
    type_for("cc", "land ");
    type_for("p", "saved termflight-001.png");
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    terminal_close(&terminal);
}

/* The screenshot is far too large to be drawn between two keys. */
START_TEST(a_screenshot_says_that_it_runs_and_can_be_cancelled)
{
    static const char *const CANCELS[][2] = {
        {"\033", "cancelled"}, {"p", "not saved: cancelled"}, {"\033[6~", "(2 of 2)"}};
    write_sphere("m.ply", MANY_STACKS);
    terminal_start(&terminal, (TerminalSetup){.arguments = {"-r8000x8000", "m.ply", "m.ply"}});
    type_for("", "  y ");
    type_for("p", "saving a screenshot... (Esc cancels)");
    type_for(CANCELS[_i][0], CANCELS[_i][1]);
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    ck_assert_int_eq(program_count_scratch_files(), 1);
    terminal_close(&terminal);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, program_leave_scratch);
    tcase_add_test(tests, tasks_of_one_kind_end_in_turn_and_others_do_not_wait);
    tcase_add_test(tests, a_cancelled_task_keeps_its_document_until_it_stops);
    tcase_add_test(tests, normals_and_meshlets_are_adopted_only_when_nothing_holds_the_document);
    tcase_add_test(tests, deferred_collision_finds_nothing_until_it_is_built);
    tcase_add_test(tests, a_mesh_is_smoothed_if_any_viewpoint_shows_its_facets);
    tcase_add_test(tests, a_shuffled_sphere_gets_a_sphere_s_normals);
    tcase_add_test(tests, the_whole_flight_decides_whether_a_frame_is_smooth);
    tcase_add_test(tests, the_viewer_finishes_each_task_on_a_large_model);
    tcase_add_loop_test(tests, a_screenshot_says_that_it_runs_and_can_be_cancelled, 0, 3);
}
