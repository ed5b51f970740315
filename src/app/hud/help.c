#include "app/hud/help.h"

#include "app/hud/box.h"
#include "base/array.h"
#include "camera/camera_traits.h"
#include "math/scalar.h"

#include <ctype.h>
#include <stdio.h>

/* Two columns fit in 80. */
enum { KEYS_WIDTH = 13, COLUMN_WIDTH = KEYS_WIDTH + 24, GUTTER = 2, MAX_LINES = 128 };

static const char *const GROUP_NAMES[GROUP_COUNT] = {
    [GROUP_MOVE] = "Move",       [GROUP_CAMERA] = "Camera",   [GROUP_PICTURE] = "Picture",
    [GROUP_INSPECT] = "Inspect", [GROUP_GENERAL] = "General",
};

/* A heading has no keys, and a blank line no text either. */
typedef struct {
    KeysLabel keys;
    const char *text;
} Line;

typedef struct {
    Line lines[MAX_LINES];
    int count;
} Lines;

static KeysLabel name_key(Key key)
{
    static const struct {
        Key key;
        KeysLabel name;
    } NAMES[] = {
        {' ', {"Space"}},          {INPUT_ESCAPE, {"Esc"}},     {INPUT_UP, {"Up"}},
        {INPUT_DOWN, {"Down"}},    {INPUT_LEFT, {"Left"}},      {INPUT_RIGHT, {"Right"}},
        {INPUT_HOME, {"Home"}},    {INPUT_TAB, {"Tab"}},        {INPUT_ENTER, {"Enter"}},
        {INPUT_PAGE_UP, {"PgUp"}}, {INPUT_PAGE_DOWN, {"PgDn"}},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(NAMES); i++)
        if (NAMES[i].key == key)
            return NAMES[i].name;

    KeysLabel name;
    if (key < ' ')
        snprintf(name.text, sizeof name.text, "Ctrl-%c", key + '@');
    else
        snprintf(name.text, sizeof name.text, "%c", key);
    return name;
}

KeysLabel help_keys_label(const KeyBinding *binding)
{
    KeysLabel first = name_key(binding->keys[0]);
    if (binding->keys[1] == INPUT_NO_KEY)
        return first;
    KeysLabel second = name_key(binding->keys[1]), label;
    /* Among punctuation, a comma would pass for a key. */
    const char *between = ispunct((unsigned char)first.text[0]) ? " " : ", ";
    snprintf(label.text, sizeof label.text, "%.10s%s%.10s", first.text,
             binding->flags & BINDING_RANGE ? "-" : between, second.text);
    return label;
}

static void add_line(Lines *lines, KeysLabel keys, const char *text)
{
    if (lines->count < MAX_LINES)
        lines->lines[lines->count++] = (Line){keys, text};
}

static void add_group(Lines *lines, BindingGroup group, HelpTopic topic)
{
    CameraTraits traits = camera_traits(topic.camera);
    add_line(lines, (KeysLabel){""}, GROUP_NAMES[group]);
    for (const KeyBinding *binding = KEY_BINDINGS; binding < KEY_BINDINGS + KEY_BINDING_COUNT;
         binding++) {
        const char *own = traits.flies    ? binding->plane_help
                          : traits.orbits ? binding->orbit_help
                                          : NULL;
        if (binding->group == group && !(binding->flags & topic.unlisted))
            add_line(lines, help_keys_label(binding), own ? own : binding->help);
    }
    if (group == GROUP_MOVE)
        add_line(lines, (KeysLabel){"Drag, wheel"},
                 traits.flies    ? "steer, throttle"
                 : traits.orbits ? "orbit, zoom"
                                 : "look around, walk");
    if (group == GROUP_INSPECT)
        add_line(lines, (KeysLabel){"Click"},
                 traits.orbits ? "measure, orbit about it" : "measure from, to");
}

/* Lists the groups for columns of `rows` lines. A spacious list has a blank line between groups,
 * and starts a new column rather than split one. */
static void list_groups(Lines *lines, HelpTopic topic, int rows, bool is_spacious)
{
    lines->count = 0;
    for (int group = 0; group < GROUP_COUNT; group++) {
        Lines own = {0};
        add_group(&own, (BindingGroup)group, topic);
        if (is_spacious && lines->count % rows != 0)
            add_line(lines, (KeysLabel){""}, NULL);
        int used = lines->count % rows, together = is_spacious ? own.count : 2;
        for (int i = used; used > 0 && used + together > rows && i < rows; i++)
            add_line(lines, (KeysLabel){""}, NULL);
        for (int i = 0; i < own.count; i++)
            add_line(lines, own.lines[i].keys, own.lines[i].text);
    }
}

/* Returns the fewest rows that hold it all, or else `most_rows`. */
static int lay_out(Lines *lines, HelpTopic topic, int columns, int most_rows)
{
    enum { LEAST_SPACIOUS_ROWS = 14 }; /* the longest group */
    for (int is_spacious = 1; is_spacious >= 0; is_spacious--) {
        for (int rows = is_spacious ? LEAST_SPACIOUS_ROWS : 1; rows <= most_rows; rows++) {
            list_groups(lines, topic, rows, is_spacious);
            if (lines->count <= rows * columns)
                return rows;
        }
    }
    return most_rows;
}

static void draw_line(Box box, int left, int row, const Line *line)
{
    if (line->keys.text[0]) {
        box_write(box, left, row, line->keys.text, HUD_ACCENT);
        box_write(box, left + KEYS_WIDTH, row, line->text, HUD_BRIGHT);
    } else if (line->text) {
        int end = box_write(box, left, row, line->text, HUD_HEADING);
        box_rule(box, end + 1, left + COLUMN_WIDTH, row);
    }
}

static void draw_footer(Box box, HelpPage page)
{
    char label[48];
    snprintf(label, sizeof label, "more (%d of %d)", page.index + 1, page.count);
    const char *keys = page.index == 0                ? "PgDn"
                       : page.index == page.count - 1 ? "PgUp"
                                                      : "PgUp, PgDn";
    box_write_key(box, page.count > 1 ? box_write_key(box, 0, keys, label) : 0, "Esc", "close");
}

void help_draw(HudCanvas canvas, HelpTopic topic, HelpPage *page)
{
    enum { PITCH = COLUMN_WIDTH + GUTTER };
    int columns = int_max((canvas.picture->columns - BOX_EXTRA_COLUMNS + GUTTER) / PITCH, 1);
    Lines lines;
    int rows = lay_out(&lines, topic, columns, int_max(canvas.picture->rows - BOX_EXTRA_ROWS, 1));
    columns = int_min(columns, int_divide_up(lines.count, rows));
    page->count = int_divide_up(lines.count, rows * columns);
    page->index = int_clamp(page->index, 0, page->count - 1);

    char title[80];
    snprintf(title, sizeof title, "Keys: %s camera%s", CAMERA_TYPE_NAMES[topic.camera],
             topic.suggests_compression ? " (the link is slow: try ssh -C)" : "");
    Box box = box_draw(canvas, BOX_CENTER, columns * PITCH - GUTTER, rows, title);
    int first = page->index * rows * columns;
    for (int i = 0; i < int_min(box.rows * columns, lines.count - first); i++)
        draw_line(box, i / rows * PITCH, i % rows, &lines.lines[first + i]);
    draw_footer(box, *page);
}
