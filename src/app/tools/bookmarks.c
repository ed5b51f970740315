#include "app/tools/bookmarks.h"

#include "base/text.h"
#include "flight/script/recorder.h"

#include <string.h>

/* In single quotes or, where that would send the terminal control characters, in $'...'. */
static void add_quoted(Buffer *line, const char *word)
{
    bool is_plain = text_is_all_printable(word);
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

static void add_scene(Buffer *line, const InputOptions *input)
{
    if (input->has_scene)
        buffer_printf(line, " --scene %s", BUILTIN_NAMES[input->scene]);
    if (input->has_scale)
        buffer_printf(line, " --scale %.15g", input->scale);
    if (input->has_up)
        buffer_printf(line, " --up %s", input_options_up_name(input));
    if (input->eye_height > 0)
        buffer_printf(line, " --eye-height %.15g", input->eye_height);
    if (input->together)
        buffer_append_text(line, " --together");
    if (input->compare)
        buffer_append_text(line, " --compare");
}

/* Names the outermost parts that are wholly hidden or, after isolating, wholly shown. */
static void add_parts(Buffer *line, const PartChoice *choice)
{
    const Parts *parts = &choice->parts;
    PartVisibility listed = choice->hides_rest ? PART_SHOWN : PART_HIDDEN;
    Buffer patterns = {0};
    for (int32_t i = 0; i < parts->count;) {
        bool is_listed = parts_visibility(parts, choice->is_hidden, i) == listed;
        if (is_listed)
            patterns_append_name(&patterns, parts->items[i].name);
        i = is_listed ? parts->items[i].end : i + 1;
    }
    buffer_append(&patterns, "", 1);
    if (patterns.length > 1 && !patterns.failed) {
        buffer_append_text(line, choice->hides_rest ? " --only" : " --hide");
        add_quoted(line, patterns.bytes);
    }
    buffer_free(&patterns);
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

static void add_picture_options(Buffer *line, const PictureOptions *picture)
{
    Pixel color = picture->background;
    if (picture->shading != SHADING_SMOOTH)
        buffer_printf(line, " --shading %s", SHADING_NAMES[picture->shading]);
    if (picture->projection != PROJECTION_PERSPECTIVE)
        buffer_printf(line, " --projection %s", PROJECTION_NAMES[picture->projection]);
    if (picture->point_size > 0)
        buffer_printf(line, " --point-size %g", picture->point_size);
    if (picture->cut.is_on)
        buffer_printf(line, " --section %s", axis_section_text(picture->cut).text);
    if (picture->has_effects)
        add_effects(line, picture->effects);
    if (picture->has_background && pixel_channel(color, PIXEL_ALPHA) == 0)
        buffer_append_text(line, " --background none");
    else if (picture->has_background)
        buffer_printf(line, " --background '#%02x%02x%02x'", pixel_channel(color, PIXEL_RED),
                      pixel_channel(color, PIXEL_GREEN), pixel_channel(color, PIXEL_BLUE));
    if (!picture->glyphs_auto)
        buffer_printf(line, " --glyphs %s", GLYPHS_NAMES[picture->glyphs]);
    if (!picture->colors_auto)
        buffer_printf(line, " --colors %s", COLORS_NAMES[picture->colors]);
}

void bookmarks_add(Buffer *lines, const InputOptions *input, const PictureOptions *picture,
                   Sources sources, const Document *document, const CameraState *state)
{
    const World *world = &document->world;
    buffer_append_text(lines, "termflight");
    add_scene(lines, input);
    add_parts(lines, &document->parts);
    add_picture_options(lines, picture);
    size_t clip = world_chosen_clip(world);
    if (clip != WORLD_NO_CLIP)
        buffer_printf(lines, " --animation %zu", clip);
    else if (world_clip_count(world) > 0)
        buffer_append_text(lines, " --animation none");
    buffer_append_text(lines, " -e '");
    recorder_describe(lines, world, state);
    if (world_shown(world)->seconds > 0)
        buffer_printf(lines, "; wait %.6f", world_shown(world)->seconds);
    buffer_append_text(lines, "'");
    bool needs_double_dash = false;
    for (size_t i = 0; i < sources.count; i++)
        needs_double_dash |= sources.paths[i][0] == '-';
    if (needs_double_dash)
        buffer_append_text(lines, " --");
    for (size_t i = 0; i < sources.count; i++)
        add_quoted(lines, sources.paths[i]);
    buffer_append_text(lines, "\n");
}
