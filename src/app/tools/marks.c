#include "app/tools/marks.h"

#include "base/text.h"
#include "flight/recorder.h"

#include <string.h>

static bool is_printable(const char *word)
{
    uint32_t code;
    for (size_t length; *word; word += length)
        if ((length = text_decode(word, &code)) == 0 || !text_is_printable(code))
            return false;
    return true;
}

/* In single quotes or, where that would send the terminal control characters, in $'...'. */
static void add_quoted(Buffer *line, const char *word)
{
    bool is_plain = is_printable(word);
    buffer_append_text(line, is_plain ? " '" : " $'");
    for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
        if (!is_plain && (*at < ' ' || *at > '~' || strchr("'\\!", *at)))
            buffer_printf(line, "\\%03o", *at);
        else if (*at == '\'')
            buffer_append_text(line, "'\\''");
        else
            buffer_append(line, at, 1);
    }
    buffer_append_text(line, "'");
}

static void add_scene(Buffer *line, const Options *options)
{
    if (options->has_scene)
        buffer_printf(line, " --scene %s", BUILTIN_NAMES[options->scene]);
    if (options->has_scale)
        buffer_printf(line, " --scale %.15g", options->scale);
    if (options->has_up)
        buffer_printf(line, " --up %s", AXIS_NAMES[options->up]);
    if (options->eye_height > 0)
        buffer_printf(line, " --eye-height %.15g", options->eye_height);
    if (options->together)
        buffer_append_text(line, " --together");
}

static void add_effects(Buffer *line, unsigned effects)
{
    buffer_append_text(line, effects ? " --effects" : " --effects none");
    char separator = ' ';
    for (int i = 0; i < EFFECT_COUNT; i++) {
        if (effects & 1U << i) {
            buffer_printf(line, "%c%s", separator, EFFECT_NAMES[i]);
            separator = ',';
        }
    }
}

static void add_look(Buffer *line, const Display *display)
{
    const Options *options = display->options;
    Pixel color = options->look.background;
    if (display->look.shading != SHADING_SMOOTH)
        buffer_printf(line, " --shading %s", SHADING_NAMES[display->look.shading]);
    if (display->cut.is_on)
        buffer_printf(line, " --section %s", cut_text(display->cut).text);
    if (options->has_effects)
        add_effects(line, options->look.effects);
    if (options->has_background && pixel_channel(color, PIXEL_ALPHA) == 0)
        buffer_append_text(line, " --background none");
    else if (options->has_background)
        buffer_printf(line, " --background '#%02x%02x%02x'", pixel_channel(color, PIXEL_RED),
                      pixel_channel(color, PIXEL_GREEN), pixel_channel(color, PIXEL_BLUE));
    if (!display->glyphs_auto)
        buffer_printf(line, " --glyphs %s", GLYPHS_NAMES[display->glyphs]);
    if (!display->colors_auto)
        buffer_printf(line, " --colors %s", COLORS_NAMES[display->colors]);
}

void marks_add(Buffer *lines, const Display *display, Sources sources, const Rig *rig)
{
    buffer_append_text(lines, "termflight");
    add_scene(lines, display->options);
    add_look(lines, display);
    buffer_append_text(lines, " -e '");
    recorder_describe(lines, rig);
    buffer_append_text(lines, "'");
    bool needs_fence = false;
    for (size_t i = 0; i < sources.count; i++)
        needs_fence |= sources.paths[i][0] == '-';
    if (needs_fence)
        buffer_append_text(lines, " --");
    for (size_t i = 0; i < sources.count; i++)
        add_quoted(lines, sources.paths[i]);
    buffer_append_text(lines, "\n");
}
