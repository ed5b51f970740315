/* The bash completion, checked against the program's options, values and model formats. */
#include "app/cli/settings.h"
#include "base/array.h"
#include "import/assimp.h"
#include "import/gltf/gltf.h"
#include "import/las/las.h"
#include "import/obj/obj.h"
#include "import/ply/ply.h"
#include "import/scans/pcd.h"
#include "import/stl.h"
#include "import/table/xyz.h"
#include "import/threemf/threemf.h"
#include "support/expect.h"
#include "support/program.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 256, MAX_WORD_LENGTH = 64 };

/* Splits the line $2 as readline does, and writes what Tab at its end would offer. */
static const char PRESS_TAB[] =
    "source /usr/share/bash-completion/bash_completion && source \"$1\" || exit\n"
    "compopt() { :; }\n" /* the real one works only under readline */
    "COMP_LINE=\"termflight $2\" COMP_POINT=${#COMP_LINE}\n"
    "read -ra COMP_WORDS <<<\"${COMP_LINE//=/ = }\"\n"
    "[[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')\n"
    "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
    "read -r _ _ function _ < <(complete -p termflight)\n"
    "$function termflight\n"
    "echo \"${COMPREPLY[*]}\" >.offers\n";

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Frees `text` and returns its distinct words, sorted, each followed by a space. */
static Buffer sort_words(Buffer *text)
{
    buffer_append(text, "", 1);
    char *words[MAX_WORDS];
    size_t count = 0;
    for (char *word = strtok(text->bytes, " \n"); word; word = strtok(NULL, " \n")) {
        ck_assert_uint_lt(count, MAX_WORDS);
        words[count++] = word;
    }
    qsort(words, count, sizeof *words, compare_words);
    Buffer sorted = {0};
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(words[i], words[i - 1]) != 0)
            buffer_printf(&sorted, "%s ", words[i]);
    buffer_append(&sorted, "", 1);
    buffer_free(text);
    return sorted;
}

static Buffer offers_after(const char *line)
{
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        /* The machine's and the user's own completions are kept out. */
        char *environment[] = {"PATH=/usr/bin:/bin", "BASH_COMPLETION_COMPAT_DIR=/dev/null",
                               "BASH_COMPLETION_USER_FILE=/dev/null", NULL};
        execle("/bin/bash", "bash", "--norc", "-c", PRESS_TAB, "bash",
               suite_source_path("completions/termflight"), line, (char *)NULL, environment);
        _exit(127);
    }
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_msg(status == 0, "bash failed: is bash-completion installed?");
    Buffer offers = {0};
    buffer_append_text(&offers, program_read_file(".offers").text);
    ck_assert_int_eq(unlink(".offers"), 0);
    return sort_words(&offers);
}

static void expect_offers(const char *line, const char *words, size_t length)
{
    Buffer unsorted = {0};
    buffer_append(&unsorted, words, length);
    Buffer expected = sort_words(&unsorted), offers = offers_after(line);
    ck_assert_msg(strcmp(offers.bytes, expected.bytes) == 0, "'%s' offers [%s], not [%s]", line,
                  offers.bytes, expected.bytes);
    buffer_free(&expected);
    buffer_free(&offers);
}

static void create_file(const char *name)
{
    program_write_file(name, "", 0);
}

static int count_options(void)
{
    int count = 0;
    while (SETTINGS[count].name)
        count++;
    return count;
}

START_TEST(every_option_is_offered_and_no_other)
{
    Buffer names = {0};
    for (const Setting *option = SETTINGS; option->name; option++)
        buffer_printf(&names, "--%s ", option->name);
    expect_offers("-", names.bytes, names.length);
    buffer_free(&names);
}

/* Whether the option's value is a name and then a number, as in x=1. */
static bool is_equation(const Setting *option)
{
    return strchr(option->value_name, '=');
}

/* What follows "is not" in the option's error for `word`, or NULL if there is no such error. */
static char *names_in_error(const Setting *option, const char *word, Error *error)
{
    static const char IS_NOT[] = "' is not ";
    char value[MAX_WORD_LENGTH];
    snprintf(value, sizeof value, "%s%s", word, is_equation(option) ? "=1" : "");
    Options options = {0};
    bool is_accepted = setting_apply(option, &options, value, error);
    options_free(&options);
    char *found = is_accepted ? NULL : strstr(error->text, IS_NOT);
    return found ? found + strlen(IS_NOT) : NULL;
}

static void list_choices(const Setting *option, Buffer *names)
{
    for (int i = 0; i < option->choice_count; i++)
        buffer_printf(names, "%s ", option->choices[i]);
    if (option->auto_offset)
        buffer_append_text(names, "auto ");
}

/* A custom parser may list its names only in its error, as in "'?' is not a, b or c (or auto)". */
static void list_names(const Setting *option, Buffer *names)
{
    list_choices(option, names);
    Error error, unused;
    char *list = names_in_error(option, "?", &error);
    for (char *word; list && (word = strsep(&list, " ,()"));) {
        if (!*word || strcmp(word, "or") == 0)
            continue;
        if (names_in_error(option, word, &unused))
            break;
        buffer_printf(names, "%s%s ", word, is_equation(option) ? "=" : "");
    }
}

START_TEST(an_option_is_followed_by_its_own_values)
{
    const Setting *option = &SETTINGS[_i];
    create_file("a.obj");
    create_file("a.png");
    Buffer values = {0};
    buffer_append_text(&values, " ");
    if (!option->value_name)
        buffer_append_text(&values, "a.obj");
    else if (strcmp(option->name, "output") == 0 || strcmp(option->name, "drape") == 0)
        buffer_append_text(&values, "a.png");
    else if (strcmp(option->value_name, "FILE") == 0)
        buffer_append_text(&values, "a.obj a.png");
    else if (strcmp(option->value_name, "CLIP") == 0) /* the others are in the model */
        buffer_append_text(&values, "none");
    else if (option->kind == SETTING_CHOICE)
        list_choices(option, &values);
    else
        list_names(option, &values);

    char line[MAX_WORD_LENGTH];
    snprintf(line, sizeof line, "--%s ", option->name);
    expect_offers(line, values.bytes, values.length);
    snprintf(line, sizeof line, "--%s=", option->name);
    expect_offers(line, values.bytes, option->value_name ? values.length : 1);
    snprintf(line, sizeof line, "-%c ", option->letter);
    if (option->letter)
        expect_offers(line, values.bytes, values.length);
    buffer_free(&values);
}

START_TEST(every_format_s_files_are_offered)
{
    static const Reader *const ALL[] = {&ASSIMP_READER, &GLTF_READER,    &LAS_READER,
                                        &OBJ_READER,    &PCD_READER,     &PLY_READER,
                                        &STL_READER,    &THREEMF_READER, &XYZ_READER};
    char name[MAX_WORD_LENGTH];
    Buffer models = {0}, outputs = {0};
    for (size_t i = 0; i < ARRAY_LENGTH(ALL); i++)
        for (const char *at = ALL[i]->extensions; *at; at = strchr(at, ' ') + 1) {
            snprintf(name, sizeof name, "in%.*s", (int)strcspn(at, " "), at);
            create_file(name);
            buffer_printf(&models, "%s ", name);
        }
    for (int i = 0; i < FORMAT_COUNT; i++) {
        snprintf(name, sizeof name, "out.%s", FORMAT_NAMES[i]);
        create_file(name);
        buffer_printf(&outputs, "%s ", name);
    }
    expect_offers("in", models.bytes, models.length);
    expect_offers("-o out", outputs.bytes, outputs.length);
    buffer_free(&models);
    buffer_free(&outputs);
}

static const struct {
    const char *line, *offers;
} LINES[] = {
    {"--sce", "--scene"},
    {"--glyphs=b", "blocks braille"},
    {"--up -", "-x -y -z"},
    {"--effects sky,", "sky,grid sky,shadows sky,occlusion"},
    {"--effects=grid,sky,s", "grid,sky,shadows"},
    {"--section=z=", " "},
    {"--scene hills ", "A.STL b.ply.gz -c.obj parts"},
    {"-- -", "-c.obj"},
    {"--script t", "tour"},
};

START_TEST(a_word_is_completed_by_what_comes_before_it)
{
    static const char *const FILES[] = {"A.STL", "b.ply.gz", "-c.obj", "d.tar.gz", "tour"};
    for (size_t i = 0; i < ARRAY_LENGTH(FILES); i++)
        create_file(FILES[i]);
    ck_assert_int_eq(mkdir("parts", 0700), 0);
    expect_offers(LINES[_i].line, LINES[_i].offers, strlen(LINES[_i].offers));
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_test(tests, every_option_is_offered_and_no_other);
    tcase_add_loop_test(tests, an_option_is_followed_by_its_own_values, 0, count_options());
    tcase_add_test(tests, every_format_s_files_are_offered);
    tcase_add_loop_test(tests, a_word_is_completed_by_what_comes_before_it, 0, ARRAY_LENGTH(LINES));
}
