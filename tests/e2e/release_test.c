/* Commands written for release 0.1.0 get the answers that it gave. */
#include "base/array.h"
#include "base/text.h"
#include "config.h"
#include "support/program.h"
#include "support/suite.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef HAVE_JANSSON
#include <jansson.h>

enum { MAX_ANSWERS_SIZE = 1 << 17 };

static char answers[MAX_ANSWERS_SIZE], runner[PATH_MAX], program[PATH_MAX];
static const char *commands[256]; /* each at its "$ " in `answers` */

static bool is_same_value(const json_t *saved, const json_t *now)
{
    if (json_is_number(saved) && json_is_number(now))
        return fabs(json_number_value(now) - json_number_value(saved)) <=
               1e-6 * fmax(1, fabs(json_number_value(saved)));
    if (!json_is_array(saved) || json_array_size(saved) != json_array_size(now))
        return json_equal(saved, now);
    bool is_same = json_is_array(now);
    for (size_t i = 0; i < json_array_size(saved); i++)
        is_same &= is_same_value(json_array_get(saved, i), json_array_get(now, i));
    return is_same;
}

/* The release's near plane clipped what was close to an eye within a model. It has moved. */
static void forget_near_plane(json_t *object)
{
    enum { DEPTH_OFFSET = 14 };
    json_array_set_new(json_object_get(object, "projection"), DEPTH_OFFSET, json_null());
}

/* Keys may be added. */
static bool is_same_line(const char *saved, const char *now)
{
    if (!text_after(saved, "{\""))
        return strncmp(saved, now, strcspn(saved, "\n") + 1) == 0;
    json_t *old = json_loads(saved, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *new = json_loads(now, JSON_DISABLE_EOF_CHECK, NULL), *value;
    forget_near_plane(old);
    forget_near_plane(new);
    bool is_same = old && new;
    const char *key;
    json_object_foreach(old, key, value)
    {
        is_same &= is_same_value(value, json_object_get(new, key));
    }
    json_decref(old);
    json_decref(new);
    return is_same;
}

static int line_length(const char *line)
{
    return (int)strcspn(line, "\n");
}

static const char *next_line(const char *line)
{
    return line + line_length(line) + (line[line_length(line)] == '\n');
}

static char command[1024];

static void start_runner(void)
{
    execle("/bin/sh", "sh", runner, program, command, NULL, (char *[]){"PATH=/usr/bin:/bin", NULL});
}

START_TEST(a_command_gets_the_answer_of_the_release)
{
    const char *text = text_after(commands[_i], "$ ");
    snprintf(command, sizeof command, "%.*s", line_length(text), text);
    const char *now = RUN_AFTER(start_runner, NULL).out.text;
    for (const char *saved = next_line(text); !strchr("$#\n", *saved); saved = next_line(saved)) {
        ck_assert_msg(is_same_line(saved, now), "%s\nwas: %.*s\nis:  %.*s", command,
                      line_length(saved), saved, line_length(now), now);
        now = next_line(now);
    }
    ck_assert_msg(!*now, "%s\nalso gives: %.900s", command, now);
}

static bool is_past_this_build(const char *line)
{
#if defined(HAVE_GIF) && defined(HAVE_ASSIMP) && defined(HAVE_EXPAT) && defined(HAVE_ZIP)
    return !*line;
#else
    return !*line || text_after(line, "# With optional libraries");
#endif
}

/* Check's assertions cannot be used yet. */
static int read_commands(void)
{
    FILE *file = fopen(suite_source_path("tests/data/release-0.1/answers.txt"), "r");
    if (!file || fread(answers, 1, sizeof answers, file) == sizeof answers || fclose(file) != 0 ||
        !realpath(suite_source_path("tests/data/release-0.1/answer.sh"), runner) ||
        !realpath(suite_program_path(), program))
        abort();
    size_t count = 0;
    for (const char *line = answers; !is_past_this_build(line); line = next_line(line)) {
        if (count == ARRAY_LENGTH(commands))
            abort();
        if (*line == '$')
            commands[count++] = line;
    }
    return (int)count;
}
#endif

void test_suite(TCase *tests)
{
#ifdef HAVE_JANSSON
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    if (!SUITE_IS_SANITIZED) /* the answers do not depend on the build, and are slow to get */
        tcase_add_loop_test(tests, a_command_gets_the_answer_of_the_release, 0, read_commands());
#else
    (void)tests;
#endif
}
