/* The child process, with shell scripts standing in for a helper that misbehaves. */
#include "config.h"
#include "import/helper/helper.h"
#include "import/helper/import.h"
#include "import/helper/receive.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* Returns the error. No child may be left. */
static const char *run_script(const char *commands, unsigned seconds, Progress *progress)
{
    static Error error;
    char script[512];
    snprintf(script, sizeof script, "#!/bin/sh\n%s\n", commands);
    const char *path = models_write_text("mock", script);
    ck_assert_int_eq(chmod(path, 0700), 0);
    Model model = model_empty();
    HelperRun run = {.program = path,
                     .library = "mock",
                     .request = &(Buffer){0},
                     .memory = 1 << 20,
                     .seconds = seconds,
                     .progress = progress};
    ck_assert(!helper_model_receive(&(Reading){.path = "-", .model = &model}, run, &error));
    model_free(&model);
    ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    return error.text;
}

static const char *run_replying(RecordKind kind, const void *body, size_t size)
{
    Buffer reply = {0};
    record_append(&reply, kind, body, size);
    record_begin(&reply, RECORD_END, 0);
    models_write("reply", reply.bytes, reply.length);
    buffer_free(&reply);
    return run_script("exec cat \"${0%/*}/reply\" >&0", 100, NULL);
}

START_TEST(an_abnormal_exit_is_explained_whatever_our_own_signals_do)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTERM);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    signal(SIGTERM, SIG_IGN);
    const char *error = run_script("kill -TERM $$", 100, NULL);
    EXPECT_CONTAINS(error, "was ended from outside by signal 15 (Terminated)");
    error = run_script("kill -KILL $$", 100, NULL);
    EXPECT_CONTAINS(error, "was killed from outside (SIGKILL)");
    error = run_script("ulimit -c 0; kill -SEGV $$", 100, NULL);
    EXPECT_CONTAINS(error, "mock crashed on it (Segmentation fault)");
    error = run_script("exit 0", 100, NULL);
    EXPECT_CONTAINS(error, "without an answer");
}

START_TEST(a_child_that_hangs_floods_or_is_cancelled_is_ended)
{
    const char *error = run_script("exec sleep 1000", 0, NULL);
    EXPECT_CONTAINS(error, "more than its limit of 0 seconds");
    error = run_script("exec cat /dev/zero >&0", 100, NULL);
    EXPECT_CONTAINS(error, "makes no sense");
    ck_assert_str_eq(run_script("exec sleep 1000", 1000, &(Progress){.is_cancelled = true}),
                     "cancelled");
}

START_TEST(records_are_checked)
{
    const char *error = run_replying(RECORD_SUBMESH, &(HelperSubmesh){.vertex_count = UINT32_MAX},
                                     sizeof(HelperSubmesh));
    EXPECT_CONTAINS(error, "makes no sense");
    error = run_replying(RECORD_SUBMESH, &(HelperSubmesh){.image = 1}, sizeof(HelperSubmesh));
    EXPECT_CONTAINS(error, "makes no sense");
    error = run_replying(RECORD_SUBMESH, &(HelperSubmesh){.maps[MAP_NORMAL].image = 1},
                         sizeof(HelperSubmesh));
    EXPECT_CONTAINS(error, "makes no sense");
    error = run_replying(RECORD_NODE, &(HelperNode){.submesh_count = 1}, sizeof(HelperNode));
    EXPECT_CONTAINS(error, "makes no sense");
    error = run_replying(RECORD_NODE, &(HelperNode){.depth = 1}, sizeof(HelperNode));
    EXPECT_CONTAINS(error, "makes no sense");
    error = run_replying(RECORD_AXES, &(HelperAxes){.up = AXIS_COUNT}, sizeof(HelperAxes));
    EXPECT_CONTAINS(error, "makes no sense");
    struct {
        HelperSubmesh submesh;
        float position[3];
        uint32_t indices[3];
    } triangle = {{.vertex_count = 1, .face_count = 1}, {0}, {0, 0, 7}};
    error = run_replying(RECORD_SUBMESH, &triangle, sizeof triangle);
    EXPECT_CONTAINS(error, "vertex index 7");
}

START_TEST(meshopt_views_are_unpacked_together)
{
    /* From meshoptimizer's encoders. */
    static const uint8_t TRIANGLES[] = {225, 240, 16,  0,   118, 135, 86,  103, 120, 169,
                                        134, 101, 137, 104, 152, 1,   105, 0,   0};
    static const uint8_t INDICES[] = {209, 28, 8, 193, 139, 17, 0, 0, 0, 0};
    static const uint8_t FLOATS[55] = {160, 1, 48, 0, 0,  0, 15, 1, 16, 0,        0, 0, 1,  16,
                                       0,   0, 0,  1, 48, 0, 0,  0, 6,  [51] = 3, 0, 0, 255};
    uint16_t triangles[6];
    uint32_t indices[3];
    float floats[2];
    MeshoptView views[] = {
        {TRIANGLES, sizeof TRIANGLES, 6, 2, MESHOPT_TRIANGLES, MESHOPT_FILTER_NONE, triangles},
        {INDICES, sizeof INDICES, 3, 4, MESHOPT_INDICES, MESHOPT_FILTER_NONE, indices},
        {FLOATS, sizeof FLOATS, 2, 4, MESHOPT_ATTRIBUTES, MESHOPT_FILTER_EXPONENTIAL, floats},
    };
    Error error;
    bool ok = helper_unpack_meshopt(views, 3, NULL, &error);
#ifdef HAVE_MESHOPT
    ck_assert_msg(ok, "%s", error.text);
    ck_assert_mem_eq(triangles, ((uint16_t[]){0, 1, 2, 2, 1, 3}), sizeof triangles);
    ck_assert_mem_eq(indices, ((uint32_t[]){7, 9, 70000}), sizeof indices);
    ck_assert_float_eq(floats[0], 3 * 0x1p-1F);
    ck_assert_float_eq(floats[1], -5 * 0x1p2F);
    views[2].packed_size--;
    ck_assert(!helper_unpack_meshopt(views, 3, NULL, &error));
    EXPECT_CONTAINS(error.text, "damaged");
#else
    ck_assert(!ok);
    EXPECT_CONTAINS(error.text, "needs meshoptimizer");
#endif
    views[2].stride = 3;
    ck_assert(!helper_unpack_meshopt(views, 3, NULL, &error));
    EXPECT_CONTAINS(error.text, "does not suit");
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, an_abnormal_exit_is_explained_whatever_our_own_signals_do);
    tcase_add_test(tests, a_child_that_hangs_floods_or_is_cancelled_is_ended);
    tcase_add_test(tests, records_are_checked);
    tcase_add_test(tests, meshopt_views_are_unpacked_together);
}
