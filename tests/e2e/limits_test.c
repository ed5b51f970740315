/* The real program, with limited memory and CPU time, is given input made to exhaust them.
 * The tests of the readers and the options check each limit's exact value. */
#include "base/array.h"
#include "base/buffer.h"
#include "config.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

#if defined(HAVE_ZIP) && defined(HAVE_EXPAT)
#define HAVE_3MF
#include <zip.h>
#endif

enum { MEBIBYTE = 1 << 20, FAILED = 1, USAGE = 2 };

static void limit_resources(void)
{
    rlim_t seconds = SUITE_IS_SANITIZED ? 60 : 5, bytes = (rlim_t)512 * MEBIBYTE;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    if (!SUITE_IS_SANITIZED) /* its shadow memory takes terabytes of address space */
        setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
}

/* Each thread takes address space too, so their number must not depend on the machine. */
#define RUN_LIMITED(prepare, ...) RUN_AFTER(prepare, "--threads=2", __VA_ARGS__)

static void expect_refusal(Outcome run, int status, const char *cause)
{
    EXPECT_CONTAINS(run.err.text, cause);
    ck_assert_int_eq(run.status, status);
    ck_assert_uint_eq(run.out.length, 0);
    ck_assert_ptr_eq(strchr(run.err.text, '\n'), run.err.text + run.err.length - 1);
}

/* Frees `bytes`. */
static void expect_file_refused(const char *name, Buffer *bytes, const char *cause)
{
    program_write_file(name, bytes->bytes, bytes->length);
    buffer_free(bytes);
    Outcome run = RUN_LIMITED(limit_resources, name);
    expect_refusal(run, FAILED, cause);
    EXPECT_CONTAINS(run.err.text, name);
}

/* Appends deflate blocks (RFC 1951) that unpack to "<model>" and 4 GiB of spaces and empty tags. */
static void append_bomb(Buffer *bomb)
{
    static const char STORED_BLOCK[] = "\0\7\0\xF8\xFF<model>", TAG[4] = "<a/>";
    static Bytef plain[MEBIBYTE], packed[MEBIBYTE];
    memset(plain, ' ', sizeof plain);
    memcpy(plain, TAG, sizeof TAG);
    z_stream stream = {
        .next_in = plain, .avail_in = sizeof plain, .next_out = packed, .avail_out = sizeof packed};
    ck_assert_int_eq(deflateInit2(&stream, 9, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    ck_assert_int_eq(deflate(&stream, Z_FULL_FLUSH), Z_OK);
    buffer_append(bomb, STORED_BLOCK, sizeof STORED_BLOCK - 1);
    for (int i = 0; i < 4096; i++)
        buffer_append(bomb, packed, stream.total_out);
    deflateEnd(&stream);
}

START_TEST(a_gzip_bomb_is_refused)
{
    Buffer bomb = {0};
    buffer_append(&bomb, "\x1F\x8B\x08\0\0\0\0\0\0\3", 10);
    append_bomb(&bomb);
    expect_file_refused("bomb.stl.gz", &bomb, "limit of 200 times its size");
}

#define ESRI(size) size " xllcorner 0 yllcorner 0 cellsize 1\n1 2 3\n"
#define VTK "# vtk DataFile Version 3.0\ntitle\nASCII\nDATASET "
#define PTX_POSE "0 0 0\n1 0 0\n0 1 0\n0 0 1\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n"

/* Small files that claim more than a limit, or more than there is memory for. */
static const struct {
    const char *name, *text, *cause;
} CLAIMS[] = {
    {"a.asc", ESRI("ncols 65537 nrows 2"), "65536 a side"},
    {"a.asc", ESRI("ncols 16000 nrows 16000"), "250000000 in all"},
    {"a.asc", ESRI("ncols 15000 nrows 15000"), "too short"},
    {"a.off", "OFF\n500000001 1 0\n0 0 0\n", "limit of 500000000 vertices"},
    {"a.off", "OFF\n400000000 1 0\n0 0 0\n", "too short"},
    {"a.ptx", "20000\n20000\n" PTX_POSE "1 2 3 0.5\n", "truncated"},
    {"a.vtk", VTK "POLYDATA\nPOINTS 2000000001 float\n0 0 0\n", "limit of 2000000000"},
    {"a.vtk", VTK "POLYDATA\nPOINTS 1900000000 float\n0 0 0\n", "truncated"},
    {"a.vtk", VTK "STRUCTURED_POINTS\nDIMENSIONS 15000 15000 1\n", "limit for a file of its size"},
};

START_TEST(a_huge_count_is_refused)
{
    Buffer text = {0};
    buffer_append_text(&text, CLAIMS[_i].text);
    expect_file_refused(CLAIMS[_i].name, &text, CLAIMS[_i].cause);
}

#if defined(HAVE_3MF) || defined(HAVE_JANSSON)

/* Each level of a tree names the next twice. The last has a triangle, or names the first. */
static const struct {
    int levels;
    bool is_cycle;
    const char *cause;
} TREES[] = {
    {3, true, "itself"},
    {60, false, "limit of 1000000 instances"},
};

#endif
#ifdef HAVE_3MF

/* Replaces `bytes` with an archive that stores them as its model. */
static void pack(Buffer *bytes)
{
    zip_t *archive = zip_open("packed", ZIP_CREATE, NULL);
    zip_source_t *source = zip_source_buffer(archive, bytes->bytes, bytes->length, 0);
    ck_assert_int_eq(zip_file_add(archive, "3D/3dmodel.model", source, 0), 0);
    ck_assert_int_eq(zip_set_file_compression(archive, 0, ZIP_CM_STORE, 0), 0);
    ck_assert_int_eq(zip_close(archive), 0);
    Bytes packed = program_read_file("packed");
    buffer_clear(bytes);
    buffer_append(bytes, packed.text, packed.length);
}

START_TEST(a_zip_bomb_that_hides_its_size_is_refused)
{
    enum { METHOD_IN_HEADER = 8, METHOD_IN_DIRECTORY = 10 };
    Buffer bomb = {0};
    append_bomb(&bomb);
    pack(&bomb);
    char *entry = memmem(bomb.bytes, bomb.length, "PK\1\2", 4);
    bomb.bytes[METHOD_IN_HEADER] = entry[METHOD_IN_DIRECTORY] = ZIP_CM_DEFLATE;
    expect_file_refused("bomb.3mf", &bomb, "bytes that the archive states");
}

START_TEST(a_3mf_cycle_or_explosion_is_refused)
{
    Buffer text = {0};
    buffer_append_text(&text, "<model><resources>");
    for (int i = 1; i < TREES[_i].levels; i++)
        buffer_printf(
            &text, "<object id='%d'><component objectid='%d'/><component objectid='%d'/></object>",
            i, i + 1, i + 1);
    buffer_printf(&text, "<object id='%d'>%s</object>", TREES[_i].levels,
                  TREES[_i].is_cycle
                      ? "<component objectid='1'/>"
                      : "<mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"
                        "<vertex x='0' y='1' z='0'/></vertices>"
                        "<triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh>");
    buffer_append_text(&text, "</resources><build><item objectid='1'/></build></model>");
    pack(&text);
    expect_file_refused("tree.3mf", &text, TREES[_i].cause);
}

#endif
#ifdef HAVE_JANSSON

START_TEST(a_gltf_cycle_or_explosion_is_refused)
{
    Buffer text = {0};
    buffer_append_text(&text,
                       "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                       "\"accessors\":[{\"type\":\"VEC3\",\"componentType\":5126,\"count\":3}],"
                       "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                       "\"nodes\":[");
    for (int i = 1; i < TREES[_i].levels; i++)
        buffer_printf(&text, "{\"children\":[%d,%d]},", i, i);
    buffer_append_text(&text, TREES[_i].is_cycle ? "{\"children\":[0]}]}" : "{\"mesh\":0}]}");
    expect_file_refused("tree.gltf", &text, TREES[_i].cause);
}

#endif

static void put_big_endian(char *at, uLong number)
{
    for (int i = 0; i < 4; i++)
        at[i] = (char)(number >> (24 - 8 * i));
}

/* A small PNG file whose header says that it would take 40 GB. */
START_TEST(a_huge_texture_is_left_out)
{
    enum { HEADER = 12, WIDTH = 16, HEIGHT = 20, CHECKSUM = 29 };
    ck_assert_int_eq(RUN("-r8x8", "-osmall.png").status, 0);
    Bytes small = program_read_file("small.png");
    char *png = (char *)small.text;
    put_big_endian(png + WIDTH, 100000);
    put_big_endian(png + HEIGHT, 100000);
    put_big_endian(png + CHECKSUM, crc32(0, (Bytef *)png + HEADER, CHECKSUM - HEADER));
    program_write_file("huge.png", png, small.length);
    program_write_text("a.mtl", "newmtl a\nmap_Kd huge.png\n");
    program_write_text("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                "f 1/1 2/1 3/1\n");

    Outcome run = RUN_LIMITED(limit_resources, "a.obj");
    EXPECT_CONTAINS(run.err.text, "100000x100000, and the limit is 16384 on a side");
    ck_assert(run.status == 0 && run.out.length > 0);
}

START_TEST(a_huge_picture_is_refused)
{
    expect_refusal(RUN_LIMITED(limit_resources, "-r100000x100000", "-oa.png"), USAGE, "16384");
    expect_refusal(RUN_LIMITED(limit_resources, "-r16384x16384", "-oa.png"), USAGE,
                   "at most 16384 a side");
    expect_refusal(RUN_LIMITED(limit_resources, "-r4294967297x1", "-oa.png"), USAGE, "16384");
    expect_refusal(RUN_LIMITED(limit_resources, "-s100000x100000", "-oa.txt"), USAGE, "2000");
    if (!SUITE_IS_SANITIZED) /* within the program's limit, but not RLIMIT_AS */
        expect_refusal(RUN_LIMITED(limit_resources, "-r16384x16384", "--antialias=1", "-oa.png"),
                       FAILED, "out of memory");
    ck_assert_int_eq(program_count_scratch_files(), 0);
}

static void limit_and_pipe_in_endless_commands(void)
{
    limit_resources();
    FILE *commands = popen("yes 'fly 1'", "r"); // NOLINT(cert-env33-c)
    dup2(fileno(commands), STDIN_FILENO);
}

START_TEST(an_endless_file_is_refused)
{
    expect_refusal(RUN_LIMITED(limit_and_pipe_in_endless_commands, "--script=-"), FAILED,
                   "standard input: larger than the limit of 64 MiB");
    expect_refusal(RUN_LIMITED(limit_resources, "--script=/dev/zero"), FAILED,
                   "/dev/zero: larger than the limit of 64 MiB");
    expect_refusal(RUN_LIMITED(limit_resources, "/dev/zero"), FAILED,
                   "/dev/zero: it is a terminal or a device");
}

static void write_script(const char *name, const char *opening, const char *line, int repeats)
{
    Buffer text = {0};
    buffer_append_text(&text, opening);
    for (int i = 0; i < repeats; i++)
        buffer_append_text(&text, line);
    program_write_file(name, text.bytes, text.length);
    buffer_free(&text);
}

START_TEST(too_long_a_flight_is_refused)
{
    write_script("long", "", "fly 1\n", 1000001);
    expect_refusal(RUN_LIMITED(limit_resources, "--script=long"), USAGE,
                   "long:1000001: the flight has more than 1000000 commands");
    expect_refusal(RUN_LIMITED(limit_resources, "-ewait 86400; yaw 1 over 1", "-oa.gif"), USAGE,
                   "the flight lasts more than 86400 seconds");
}

START_TEST(endless_walking_is_refused)
{
    static const char *const MOVES[] = {"walk 1e5 yaw 9000;", "yaw 9000 over 0.001;"};
    /* Far from any geometry, collision steps are cheap. */
    write_script("far", "position 1e8 0 0; solid on\n", MOVES[_i], 100000);
    expect_refusal(RUN_LIMITED(limit_resources, "--script=far"), FAILED,
                   "far:2: with 'solid on', the flight takes more than 250000 strides");
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_test(tests, a_gzip_bomb_is_refused);
    tcase_add_loop_test(tests, a_huge_count_is_refused, 0, ARRAY_LENGTH(CLAIMS));
#ifdef HAVE_3MF
    tcase_add_test(tests, a_zip_bomb_that_hides_its_size_is_refused);
    tcase_add_loop_test(tests, a_3mf_cycle_or_explosion_is_refused, 0, ARRAY_LENGTH(TREES));
#endif
#ifdef HAVE_JANSSON
    tcase_add_loop_test(tests, a_gltf_cycle_or_explosion_is_refused, 0, ARRAY_LENGTH(TREES));
#endif
    tcase_add_test(tests, a_huge_texture_is_left_out);
    tcase_add_test(tests, a_huge_picture_is_refused);
    tcase_add_test(tests, an_endless_file_is_refused);
    tcase_add_test(tests, too_long_a_flight_is_refused);
    tcase_add_loop_test(tests, endless_walking_is_refused, 0, 2);
}
