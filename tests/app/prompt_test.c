/* The prompt and the menu, from a terminal's bytes to the line that would be run. */
#include "app/hud/help.h"
#include "app/hud/menu_view.h"
#include "app/hud/prompt_view.h"
#include "app/viewer/commands.h"
#include "app/viewer/dialogs.h"
#include "base/array.h"
#include "support/program.h"
#include "support/suite.h"
#include "term/parser.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"

static Prompt prompt;
static Menu menu;
static MenuResult chosen;

/* Into both. */
static PromptResult type(const char *bytes)
{
    Parser parser = {0};
    PromptResult result = PROMPT_GOES_ON;
    for (; *bytes; bytes++) {
        InputEvent events[PARSER_MAX_EVENTS];
        for (int i = 0, count = parser_feed(&parser, (uint8_t)*bytes, events); i < count; i++) {
            result = prompt_handle_input(&prompt, events[i]);
            chosen = menu_handle_input(&menu, events[i]);
        }
    }
    return result;
}

static void start(bool lists_files)
{
    prompt_start(&prompt, (CompletionRules){commands_can_set, .lists_files = lists_files}, "");
    menu_start(&menu, commands_can_set);
}

static const struct {
    const char *keys, *line;
} EDITS[] = {
    {"wlk" LEFT LEFT "a\033[F 3", "walk 3"},
    {"aé日😀" LEFT "\177" LEFT "\033[3~", "a😀"},
    {"one two three\027\027x\001\004", "ne x"},
    {"one two" LEFT LEFT "\025" RIGHT "\013", "w"},
    {"a\303b\200\355\240\200\342\200\256\302\233c", "abc"}, /* not valid, or not printable */
    {"\033[97:65;2u\033[97;1:3u", "A"},                     /* kitty */
    {"\033[200~fov\t3\rq\033[A\177\025\033[201~!", "fov 3\nq!"},
    {"sce\tm\t", "scene mountains "},
    {"walk 1; SET shad\tw\t", "walk 1; SET shading wire "},
    {"set glyphs a\t\t", "set glyphs ascii"},
    {"set invert-pitch \t\t\t", "set invert-pitch on"},
    {"view \033[Z", "view iso"},
    {"set outp\t", "set outp"},
    {"caption \"a; sce\t", "caption \"a; sce"},
    {"# sce\t", "# sce"},
    {"open m\t", "open \"my "},
    {"open m\ta\t", "open \"my a\\\"b.obj\" "},
    {"open m\t\t\t\r", "open \"my z.obj\" "},
    {"model f\t\t", "model folder/é.ply "},
    {"open x\t", "open x"},
};

START_TEST(keys_edit_and_complete_the_line)
{
    ck_assert_int_eq(mkdir("folder", 0700), 0);
    static const char *const FILES[] = {"my a\"b.obj", "my z.obj", "folder/é.ply", "x\033[2J"};
    for (size_t i = 0; i < ARRAY_LENGTH(FILES); i++)
        program_write_text(FILES[i], "");
    start(true);
    type(EDITS[_i].keys);
    ck_assert_str_eq(prompt.line.text, EDITS[_i].line);
}

START_TEST(a_kiosk_lists_no_files)
{
    start(_i);
    type("open /");
    ck_assert_int_eq(prompt.completions.total > 0, _i);
}

START_TEST(the_history_keeps_the_line_being_typed)
{
    static const char *const LINES[] = {"one\r", "two\r", "two\r"};
    for (size_t i = 0; i < ARRAY_LENGTH(LINES); i++) {
        start(false);
        ck_assert_int_eq(type(LINES[i]), PROMPT_ENTERED);
    }
    start(false);
    type("draft" UP UP);
    ck_assert_str_eq(prompt.line.text, "one");
    type(UP DOWN DOWN DOWN);
    ck_assert_str_eq(prompt.line.text, "draft");
}

START_TEST(a_line_that_was_cut_short_does_not_run)
{
    start(false);
    for (int i = 0; i < LINE_SIZE; i++)
        type("1");
    ck_assert_int_eq(type("\r"), PROMPT_GOES_ON);
    ck_assert_ptr_nonnull(strstr(prompt.mistake.text, "at most"));
    ck_assert_int_eq(type("\025tour\r"), PROMPT_ENTERED);
}

START_TEST(the_menu_makes_lines_of_script)
{
    start(false);
    type("m");
    ck_assert_int_eq(chosen.action, MENU_CHOOSES);
    ck_assert_str_eq(chosen.line, "set scene mountains");
    menu.rows[1].value = (SettingText){"land"};
    type(DOWN LEFT);
    ck_assert_int_eq(chosen.action, MENU_TRIES);
    ck_assert_str_eq(chosen.line, "set camera plane");
    while (strcmp(menu.rows[menu.selected].setting->name, "background") != 0)
        type(DOWN);
    menu.rows[menu.selected].value = (SettingText){"#102030"};
    type("\r");
    ck_assert_int_eq(chosen.action, MENU_ASKS);
    ck_assert_str_eq(chosen.line, "set background \"#102030\"");
}

/* As a file may name a field or a part. */
static const char *const ODD_NAMES[] = {
    "p\";tour;#", "p\" & tour \"", "p\\", "p\\\"; tour", "p,", "p\xEF\xBB\xBFq", "p|*", "p%s%n",
};

/* The value that the line sets, which must be all that it does. */
static const char *value_set_by(const char *line)
{
    static Script script;
    script_free(&script);
    Error error;
    ck_assert_msg(script_parse(&script, "", line, strlen(line), &error), "%s", error.text);
    ck_assert_uint_eq(script.count, 1);
    ck_assert_int_eq(script.commands[0].kind, COMMAND_SET);
    return script.commands[0].set.value;
}

START_TEST(a_chosen_or_completed_field_is_one_value)
{
    static FieldNames fields = {.count = 1};
    snprintf(fields.names[0], FIELD_NAME_SIZE, "%s", ODD_NAMES[_i]);
    start(false);
    while (menu.rows[menu.selected].setting != settings_find("color-by"))
        type(DOWN);
    menu.rows[menu.selected].fields = &fields;
    type(LEFT);
    ck_assert_str_eq(value_set_by(chosen.line), ODD_NAMES[_i]);

    prompt_start(&prompt, (CompletionRules){commands_can_set, .fields = &fields}, "set color-by ");
    type("\033[Z\r");
    ck_assert_str_eq(value_set_by(prompt.line.text), ODD_NAMES[_i]);
}

START_TEST(a_completed_part_matches_no_other)
{
    NamedPart part = {.name = ODD_NAMES[_i]};
    Parts parts = {.items = &part, .count = 1};
    prompt_start(&prompt, (CompletionRules){commands_can_set, .parts = &parts}, "set hide p");
    menu_start(&menu, commands_can_set);
    type("\t");
    const char *value = value_set_by(prompt.line.text);
    char pattern[PATTERN_SIZE];
    ck_assert(pattern_take(&value, pattern) && !value[0]);
    ck_assert(pattern_matches(pattern, ODD_NAMES[_i]));
    ck_assert(!pattern_matches(pattern, "p|other"));
}

START_TEST(a_q_that_is_text_does_not_quit_a_blocked_terminal)
{
    bool is_typing = false;
    for (const char *key = ":q\033"; *key; key++)
        ck_assert(!dialogs_is_quit((InputEvent){.type = EVENT_PRESS, .key = *key}, &is_typing));
    ck_assert(dialogs_is_quit((InputEvent){.type = EVENT_PRESS, .key = 'q'}, &is_typing));
}

START_TEST(a_vt100_of_any_size_gets_only_plain_ascii)
{
    start(false);
    type("set sun é");
    Grid picture = {0};
    bool is_plain = true;
    for (int size = 0; size < 30 * 30; size += 7) {
        ck_assert(grid_resize(&picture, 1 + size / 30 * 3, 1 + size % 30, &(Error){0}));
        Cell *end = grid_row(&picture, picture.rows);
        memset(picture.cells, 0, (size_t)(end - picture.cells) * sizeof *end);
        HudCanvas canvas = {
            .picture = &picture, .style = {.glyphs = GLYPHS_ASCII}, .cell_aspect = 0.5};
        help_draw(canvas, (HelpTopic){0}, &(HelpPage){0});
        menu_view_draw(canvas, &menu);
        prompt_view_draw(canvas, &prompt);
        for (const Cell *cell = picture.cells; cell < end; cell++)
            is_plain &= cell->glyph < 127 && !cell->foreground && !cell->background;
    }
    ck_assert(is_plain);
    grid_free(&picture);
}

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_loop_test(tests, keys_edit_and_complete_the_line, 0, ARRAY_LENGTH(EDITS));
    tcase_add_loop_test(tests, a_kiosk_lists_no_files, 0, 2);
    tcase_add_test(tests, the_history_keeps_the_line_being_typed);
    tcase_add_test(tests, a_line_that_was_cut_short_does_not_run);
    tcase_add_test(tests, the_menu_makes_lines_of_script);
    tcase_add_loop_test(tests, a_chosen_or_completed_field_is_one_value, 0,
                        ARRAY_LENGTH(ODD_NAMES));
    tcase_add_loop_test(tests, a_completed_part_matches_no_other, 0, ARRAY_LENGTH(ODD_NAMES));
    tcase_add_test(tests, a_q_that_is_text_does_not_quit_a_blocked_terminal);
    tcase_add_test(tests, a_vt100_of_any_size_gets_only_plain_ascii);
}
