#include "app/tools/toolbox.h"

#include "app/document/clips.h"
#include "app/document/shown_parts.h"
#include "app/overlays/dimensions.h"
#include "app/tools/bookmarks.h"
#include "app/tools/screenshot.h"
#include "base/text.h"

enum { MAX_BOOKMARK_BYTES = 1 << 20 };

void toolbox_free(Toolbox *tools)
{
    toolbox_reset(tools);
    buffer_free(&tools->bookmarks);
}

void toolbox_reset(Toolbox *tools)
{
    measure_reset(&tools->measure);
    highlight_reset(&tools->highlight);
}

void toolbox_put_away(Toolbox *tools)
{
    toolbox_reset(tools);
    tools->measure.shows_crosshair = false;
}

void toolbox_follow_pose(Toolbox *tools)
{
    toolbox_reset(tools);
    if (playback_is_running(&tools->playback))
        tools->display->choices.overlays.flags &= ~(unsigned)OVERLAY_FLAWS;
    toolbox_annotate(tools);
}

void toolbox_change_section(Toolbox *tools, int direction, double now)
{
    const Document *document = playlist_document(tools->playlist);
    if (!document)
        return;
    Display *display = tools->display;
    AxisSection section = display->choices.section;
    if (direction == 0)
        section = axis_section_next(section, &document->world, tools->state->camera.position);
    else if (section.is_on)
        section = axis_section_step(section, &document->world, direction);
    display_set_section(display, section, &document->world);
    display_notify(display, now, "section %s",
                   section.is_on ? axis_section_text(section).text : "off (z turns it on)");
}

void toolbox_toggle_crosshair(Toolbox *tools, double now)
{
    tools->measure.shows_crosshair = !tools->measure.shows_crosshair;
    display_notify(tools->display, now, "crosshair %s",
                   tools->measure.shows_crosshair ? "on: Enter picks a point" : "off");
}

void toolbox_pick_at_crosshair(Toolbox *tools, double now)
{
    PaneBox pane = display_pane_box(tools->display, 0);
    if (tools->measure.shows_crosshair)
        toolbox_pick(tools, pane.width / 2, pane.height / 2);
    else
        toolbox_toggle_crosshair(tools, now);
}

void toolbox_toggle_dimensions(Toolbox *tools, double now)
{
    const Document *document = playlist_document(tools->playlist);
    bool is_on =
        display_toggle_overlay(tools->display, tools->state->camera.type, OVERLAY_DIMENSIONS);
    if (document)
        display_notify(tools->display, now, "dimensions %s",
                       is_on ? dimensions_size(document).text : "off");
}

void toolbox_toggle_flaws(Toolbox *tools, double now)
{
    if (!display_toggle_overlay(tools->display, tools->state->camera.type, OVERLAY_FLAWS))
        display_notify(tools->display, now, "flaws off");
    else if (playlist_document(tools->playlist))
        playback_pause(&tools->playback, &playlist_document(tools->playlist)->world);
}

/* NULL, with a notice, unless it has clips. */
static const World *animated_world(Toolbox *tools, double now)
{
    const Document *document = playlist_document(tools->playlist);
    if (document && world_clip_count(&document->world) > 0)
        return &document->world;
    display_notify(tools->display, now, "nothing here is animated");
    return NULL;
}

bool toolbox_next_clip(Toolbox *tools, double now)
{
    const World *world = animated_world(tools, now);
    Playback *playback = &tools->playback;
    if (!world)
        return false;
    playback_next_clip(playback, world, now);
    if (playback->clip == WORLD_NO_CLIP)
        display_notify(tools->display, now, "animation none");
    else
        display_notify(tools->display, now, "animation %zu: %.100s, %.3g s", playback->clip,
                       clips_label(world, playback->clip).text, playback->length);
    return true;
}

void toolbox_toggle_pause(Toolbox *tools, double now)
{
    const World *world = animated_world(tools, now);
    Playback *playback = &tools->playback;
    if (!world)
        return;
    bool is_at_rest = playback->clip == WORLD_NO_CLIP;
    if (is_at_rest)
        playback_next_clip(playback, world, now);
    if (is_at_rest || playback->is_paused)
        playback_resume(playback, now);
    else
        playback_pause(playback, world);
    display_request_status(tools->display);
}

void toolbox_step_clip(Toolbox *tools, int direction, double now)
{
    const World *world = animated_world(tools, now);
    if (!world)
        return;
    if (tools->playback.clip == WORLD_NO_CLIP)
        display_notify(tools->display, now, "animation none (j chooses one)");
    else
        playback_step(&tools->playback, world, direction);
}

void toolbox_screenshot(Toolbox *tools, double now)
{
    Document *document = playlist_document(tools->playlist);
    const Options *options = tools->playlist->named->options;
    if (options->viewer.kiosk)
        display_notify(tools->display, now, "screenshots are off");
    else if (document)
        screenshot_take(&tools->playlist->tasks, tools->display, options, document, tools->state);
}

void toolbox_bookmark(Toolbox *tools, const InputOptions *input, double now)
{
    const Playlist *playlist = tools->playlist;
    if (!playlist_document(tools->playlist))
        return;
    bool has_room = tools->bookmarks.length < MAX_BOOKMARK_BYTES;
    if (has_room)
        bookmarks_add(&tools->bookmarks, input, &tools->display->choices,
                      playlist_sources(playlist), playlist_document(tools->playlist), tools->state);
    display_notify(tools->display, now, "%s", has_room ? "view marked" : "too many marks");
}

void toolbox_pick(Toolbox *tools, int column, int row)
{
    Document *document = playlist_document(tools->playlist);
    if (!document || tools->display->hud.shows_help ||
        display_pane_at(tools->display, column, row) < 0)
        return;
    playback_pause(&tools->playback, &document->world);
    measure_pick(&tools->measure, &tools->playlist->tasks, tools->display, document, tools->state,
                 column, row);
}

/* Brackets at the corners of the part's box, under its whole name. */
static void annotate_part(Annotations *annotations, const Document *document, int32_t part)
{
    if (part >= document->parts.parts.count)
        return;
    Bounds box = shown_parts_box(document, part);
    if (bounds_is_empty(box))
        return;
    const double BRACKET = 0.15; /* of an edge */
    for (int corner = 0; corner < BOUNDS_CORNERS; corner++) {
        Vec3 at = bounds_corner(box, corner);
        for (int axis = 1; axis < BOUNDS_CORNERS; axis *= 2)
            annotations_line(annotations, at,
                             vec3_lerp(at, bounds_corner(box, corner ^ axis), BRACKET),
                             STYLE_YELLOW);
    }
    char name[NODE_MAX_NAME + 1];
    text_copy_printable(name, sizeof name, document->parts.parts.items[part].name);
    Vec3 center = bounds_center(box);
    annotations_label(annotations, vec3(center.x, box.max.y, center.z), STYLE_YELLOW, "%s", name);
}

void toolbox_annotate(Toolbox *tools)
{
    Annotations *annotations = &tools->display->annotations;
    annotations_clear(annotations);
    const Document *document = playlist_document(tools->playlist);
    if (!document)
        return;
    OverlaySubject subject = display_overlay_subject(tools->display, tools->state->camera.type);
    subject.document = document;
    subject.flaws = tools->highlight.flaws;
    if (!tools->highlight.is_found)
        subject.shown &= ~(unsigned)OVERLAY_FLAWS;
    subject.is_image = pixel_display_is_on(&tools->display->pixels);
    compositor_annotate(annotations, &subject, tools->state);
    const Hud *hud = &tools->display->hud;
    if (hud->dialog == DIALOG_PARTS)
        annotate_part(annotations, document, hud->part_list.selected);
    measure_annotate(&tools->measure, tools->display, &document->world, tools->state);
}
