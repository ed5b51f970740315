/* A file's name and contents stay text: no control character in them reaches the terminal, and
 * none of them is run as a command. */
#include "base/array.h"
#include "config.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* Escape, bell, delete, and C1's CSI: as a byte, in UTF-8, and in overlong UTF-8. The tag after
 * each finds it again in the output. */
#define TAG "Zq"
#define EVIL "\033" TAG "\a" TAG "\177" TAG "\x9B" TAG "\xC2\x9B" TAG "\xE0\x82\x9B" TAG
#define EVIL_JSON "\\u001b" TAG "\\u0007" TAG "\\u007f" TAG "\\u009b" TAG

/* A name can hold line ends too. */
#define NAME "\n" TAG "\r" TAG EVIL

/* If it were put into a script as it is, it would end the command and run another. */
#define COMMAND "p\";tour;#\\"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
#define PLY "ply\nformat ascii 1.0\n"
#define PLY_POINT "element vertex 1\nproperty float x\nproperty float y\nproperty float z\n"
#define GLTF(members) "{\"asset\":{\"version\":\"2.0\"}," members "}"
#define GLTF_MESH                                                                                  \
    "\"accessors\":[{\"type\":\"VEC3\",\"componentType\":5126,\"count\":3,\"bufferView\":0}],"     \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"                                          \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"

/* Its buffer holds the floats 0 0 0, 1 0 0 and 0 1 0. */
#define GLTF_CLIP                                                                                  \
    "\"accessors\":[{\"type\":\"VEC3\",\"componentType\":5126,\"count\":3,\"bufferView\":0},"      \
    "{\"type\":\"SCALAR\",\"componentType\":5126,\"count\":2,\"bufferView\":0,\"byteOffset\":8},"  \
    "{\"type\":\"VEC3\",\"componentType\":5126,\"count\":2,\"bufferView\":0}],"                    \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"                                          \
    "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"              \
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}],"                                        \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],\"nodes\":[{\"mesh\":0}],"  \
    "\"animations\":[{\"name\":\"" EVIL_JSON "\",\"samplers\":[{\"input\":1,\"output\":2}],"       \
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}]"

/* Each gets an error or a warning that quotes it. */
static const struct {
    const char *name, *text;
} MODELS[] = {
    {"a.obj", "mtllib " EVIL "\nusemtl a\n" TRIANGLE},
    {"a.obj", "mtllib a.mtl\nusemtl " EVIL "\n" TRIANGLE},
    {"a.obj", "mtllib a.mtl\nusemtl textured\n" TRIANGLE},
    {"a.obj", TRIANGLE "f 1 2 " EVIL "\n"},
    {"a.ply", "ply\nformat " EVIL " 1.0\nend_header\n"},
    {"a.ply", PLY "element vertex 1\nproperty " EVIL " x\nend_header\n"},
    {"a.ply", PLY PLY_POINT "end_header\n0 0 " EVIL "\n"},
    {"a.xyz", "0 0 0\n1 1 1\n2 2 " EVIL "\n"},
#ifdef HAVE_JANSSON
    {"a.gltf", GLTF("\"extensionsRequired\":[\"" EVIL_JSON "\"]")},
    {"a.gltf",
     GLTF(GLTF_MESH "\"nodes\":[{\"mesh\":0}],"
                    "\"buffers\":[{\"byteLength\":36,\"uri\":\"%1B" TAG EVIL_JSON "\"}]")},
#endif
};

static Terminal terminal;
static Buffer transcript;

static void write_files(void)
{
    program_enter_scratch();
    program_write_text("a.mtl", "newmtl textured\nmap_Kd " EVIL ".png\n");
    program_write_text(NAME ".obj",
                       "o " EVIL "\ng " EVIL "\nmtllib a.mtl\nusemtl textured\n" TRIANGLE);
    program_write_text(NAME ".stl", "");
    program_write_text("fields.ply",
                       PLY PLY_POINT "property float " EVIL "\nproperty float " COMMAND
                                     "\nend_header\n0 0 0 1 2\n");
    program_write_text("parts.obj", "o " EVIL "\n" TRIANGLE "o " COMMAND "\nf 3 2 1\n");
    program_write_text("clips.gltf", GLTF(GLTF_CLIP));
    program_write_text("cameras.txt", "1 PINHOLE 4 4 2 2 2 2\n");
    program_write_text("images.txt", "1 1 0 0 0 0 0 1 1 " EVIL "\n\n");
    program_write_text("points3D.txt", "1 0 0 1 9 9 9 0 1 0\n");
}

/* Returns how many tags there are. */
static int expect_harmless(const char *bytes, size_t length)
{
    int tags = 0;
    for (size_t i = 1; i + strlen(TAG) <= length; i++) {
        if (memcmp(bytes + i, TAG, strlen(TAG)) != 0)
            continue;
        ck_assert_msg(bytes[i - 1] >= ' ' && bytes[i - 1] <= '~', "byte %#x got through",
                      (unsigned char)bytes[i - 1]);
        tags++;
    }
    return tags;
}

static void expect_quoted_harmlessly(Outcome run)
{
    int tags = expect_harmless(run.out.text, run.out.length) +
               expect_harmless(run.err.text, run.err.length);
    ck_assert_msg(tags > 0, "nothing is quoted in: %s", run.err.text);
}

START_TEST(a_model_is_quoted_harmlessly)
{
    program_write_text(MODELS[_i].name, MODELS[_i].text);
    expect_quoted_harmlessly(RUN(MODELS[_i].name));
    expect_quoted_harmlessly(RUN("--info", "--json", MODELS[_i].name));
}

static const char *const COMMANDS[][4] = {
    {NAME ".stl"},
    {NAME ".missing"},
    {"--info", NAME ".obj"},
    {"--info", "--json", NAME ".obj"},
    {"--together", NAME ".obj", NAME ".stl"},
    {"--format=cast", "--captions", "--demo", NAME ".stl"},
    {"--format=cast", "-ewait 0.1", NAME ".obj"},
    {"-o", NAME "/a.png"},
    {"-o", NAME ".obj", "--format=txt", NAME ".obj"},
    {"--script", NAME ".obj"},
    {"-e", EVIL},
    {"-e", "walk " EVIL},
    {"--" EVIL},
    {"--scene", EVIL},
    {"--format=ans", "-ecaption \"" EVIL "\""},
    {"--format=cast", "-ecaption \"" EVIL "\"; wait 0.1"},
    {"--info", "fields.ply"},
    {"--info", "--json", "fields.ply"},
    {"--color-by=missing", "fields.ply"},
    {"--color-by=" EVIL, "--overlays=legend", "fields.ply"},
    {"--color-by=" EVIL, "--format=cast", "-eset overlays legend; wait 0.1", "fields.ply"},
    {"--info", "parts.obj"},
    {"--info", "--json", "parts.obj"},
    {"--hide=missing", "parts.obj"},
    {"--color-by=part", "--overlays=legend", "parts.obj"},
    {"-eview camera missing", "images.txt"},
#ifdef HAVE_JANSSON
    {"--info", "clips.gltf"},
    {"--info", "--json", "clips.gltf"},
    {"--animation=missing", "clips.gltf"},
#endif
};

START_TEST(an_argument_is_quoted_harmlessly)
{
    const char *const *words = COMMANDS[_i];
    expect_quoted_harmlessly(RUN(words[0], words[1], words[2], words[3]));
}

static void await_text(const char *text)
{
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, text));
}

static void expect_harmless_to_the_end(void)
{
    ck_assert(WIFEXITED(terminal_await_status(&terminal)));
    ck_assert(terminal_is_restored(&terminal));
    ck_assert_int_gt(expect_harmless(transcript.bytes, transcript.length), 0);
    terminal_close(&terminal);
}

START_TEST(the_viewer_shows_names_warnings_errors_and_bookmarks_harmlessly)
{
    ck_assert_int_eq(mkfifo(NAME ".pipe", 0600), 0);
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {NAME ".obj", NAME ".stl", NAME ".pipe"},
                                   .environment = {_i ? "LANG=C" : "COLORTERM=truecolor"},
                                   .columns = 200,
                                   .transcript = &transcript});
    await_text("(1 of 3)  warning");
    terminal_type(&terminal, "y");
    await_text("view marked");
    terminal_type(&terminal, "\033[6~");
    await_text("Cannot show this file");
    terminal_type(&terminal, "\033[6~");
    await_text("Loading");
    terminal_type(&terminal, "q");
    await_text("$'\\012" TAG "\\015" TAG "\\033" TAG);
    expect_harmless_to_the_end();
}

/* Each shows a name that is in the file. */
static const struct {
    const char *file, *option, *keys;
} NAME_VIEWS[] = {
    {"fields.ply", "--color-by=" EVIL, ""},
    {"fields.ply", "--color-by=height", ":set color-by missing\r"},
    {"parts.obj", "--color-by=part", ""},
    {"parts.obj", "--color-by=none", ";"},
    {"images.txt", "--color-by=none", ")"},
    {"parts.obj", "-ecaption \"" EVIL "\"", ""},
#ifdef HAVE_JANSSON
    {"clips.gltf", "--animation=0", ""},
#endif
};

START_TEST(the_viewer_shows_names_inside_files_harmlessly)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {NAME_VIEWS[_i].file, NAME_VIEWS[_i].option},
                                   .columns = 160,
                                   .rows = 16,
                                   .transcript = &transcript});
    await_text(" orbit ");
    terminal_type(&terminal, NAME_VIEWS[_i].keys);
    await_text("?" TAG);
    kill(terminal.program, SIGTERM);
    terminal_await_status(&terminal);
    ck_assert_int_gt(expect_harmless(transcript.bytes, transcript.length), 0);
    terminal_close(&terminal);
}

START_TEST(a_recording_holds_a_name_as_one_value)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"fields.ply", "--record=a.flight"}});
    await_text(" orbit ");
    terminal_type(&terminal, ":set color-by \033[Z\r");
    await_text(COMMAND);
    terminal_type(&terminal, "q");
    ck_assert_int_eq(terminal_await_status(&terminal), 0);
    terminal_close(&terminal);
    Outcome replay = RUN("fields.ply", "--overlays=legend", "--script=a.flight");
    ck_assert_str_eq(replay.err.text, "");
    EXPECT_CONTAINS(replay.out.text, COMMAND);
}

START_TEST(an_export_shows_its_progress_harmlessly)
{
    terminal_start(&terminal,
                   (TerminalSetup){.arguments = {NAME ".obj", "-ewait 1", "-o{name}.cast"},
                                   .transcript = &transcript});
    expect_harmless_to_the_end();
    Bytes cast = program_read_file(NAME ".cast");
    ck_assert_ptr_null(strstr(cast.text, TAG));
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, write_files, program_leave_scratch);
    tcase_add_loop_test(tests, a_model_is_quoted_harmlessly, 0, ARRAY_LENGTH(MODELS));
    tcase_add_loop_test(tests, an_argument_is_quoted_harmlessly, 0, ARRAY_LENGTH(COMMANDS));
    tcase_add_loop_test(tests, the_viewer_shows_names_warnings_errors_and_bookmarks_harmlessly, 0,
                        2);
    tcase_add_loop_test(tests, the_viewer_shows_names_inside_files_harmlessly, 0,
                        ARRAY_LENGTH(NAME_VIEWS));
    tcase_add_test(tests, a_recording_holds_a_name_as_one_value);
    tcase_add_test(tests, an_export_shows_its_progress_harmlessly);
}
