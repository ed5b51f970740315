#include "prompt.h"

#include "app/hud/menu_view.h"
#include "app/hud/prompt_view.h"
#include "base/array.h"
#include "base/text.h"
#include "term/parser.h"

#include <string.h>

static bool any_setting(const Setting *setting)
{
    return setting != NULL;
}

/* As a file may have them. */
static void offer_names(CompletionRules *rules)
{
    static Field fields[] = {{.name = "wind speed", .components = 3},
                             {.name = "w\033[2J\";", .components = 1},
                             {.name = "w\xC3", .components = 1}};
    static NamedPart items[] = {
        {.name = "wheel \"1\""}, {.name = "w\xC2\x9B|*"}, {.name = "w\n\xE6"}};
    static const Parts PARTS = {.items = items, .count = ARRAY_LENGTH(items)};
    static FieldNames names;
    field_names_list(&names, &(FieldList){.items = fields, .count = ARRAY_LENGTH(fields)});
    rules->fields = &names;
    rules->parts = &PARTS;
}

static void check_line(const LineEditor *line)
{
    FUZZ_REQUIRE(memchr(line->text, '\0', LINE_SIZE));
    bool has_cursor = line->cursor == 0;
    for (size_t at = 0; line->text[at];) {
        uint32_t code;
        size_t length = text_decode(line->text + at, &code);
        FUZZ_REQUIRE(length > 0 && (code == '\n' || text_is_printable(code)));
        at += length;
        has_cursor |= at == line->cursor;
    }
    FUZZ_REQUIRE(has_cursor);
}

static void check_drawing(const Prompt *prompt, const Menu *menu, int columns, int rows)
{
    Grid picture = {0};
    if (grid_resize(&picture, columns, rows, &(Error){0})) {
        for (Cell *cell = picture.cells; cell < grid_row(&picture, rows); cell++)
            *cell = (Cell){.glyph = ' '};
        HudCanvas canvas = {.picture = &picture,
                            .style = {.glyphs = GLYPHS_BLOCKS, .colors = COLORS_256},
                            .cell_aspect = 0.5};
        menu_view_draw(canvas, menu);
        prompt_view_draw(canvas, prompt);
        for (Cell *cell = picture.cells; cell < grid_row(&picture, rows); cell++)
            FUZZ_REQUIRE(text_is_printable(cell->glyph));
    }
    grid_free(&picture);
    StatusRow row = {0};
    prompt_view_write_line(&row, &prompt->line, columns);
    FUZZ_REQUIRE(row.columns <= columns);
    buffer_free(&row.text);
}

bool fuzz_prompt(FuzzInput input, Error *error)
{
    (void)error;
    static Prompt prompt;
    static Menu menu;
    prompt.history_count = 0;
    menu_start(&menu, any_setting);
    /* So that it stays in and below the current folder. */
    CompletionRules rules = {any_setting, .lists_files = !memchr(input.bytes, '/', input.size) &&
                                                         !memchr(input.bytes, '.', input.size)};
    offer_names(&rules);
    prompt_start(&prompt, rules, "");
    Parser parser = {0};
    for (size_t i = 0; i < input.size; i++) {
        InputEvent events[PARSER_MAX_EVENTS];
        int count = parser_feed(&parser, (uint8_t)input.bytes[i], events);
        for (int j = 0; j < count; j++) {
            if (prompt_handle_input(&prompt, events[j]) != PROMPT_GOES_ON)
                prompt_start(&prompt, rules, "");
            check_line(&prompt.line);
            menu_handle_input(&menu, events[j]);
            FUZZ_REQUIRE(menu.selected >= 0 && menu.selected < menu.count);
        }
    }
    check_drawing(&prompt, &menu, 1 + (int)(input.size % 89), 1 + (int)(input.size % 23));
    return true;
}
