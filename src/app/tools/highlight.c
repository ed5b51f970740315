#include "app/tools/highlight.h"

#include "base/clock.h"

/* Fewer are searched before a notice could be read. */
enum { MANY_TRIANGLES = 200000 };

void highlight_forget(Highlight *highlight)
{
    flaws_free(&highlight->flaws);
    *highlight = (Highlight){.is_on = highlight->is_on};
}

void highlight_toggle(Highlight *highlight, Display *display, double now)
{
    highlight->is_on = !highlight->is_on;
    highlight->is_announced = highlight->is_reported = false;
    if (!highlight->is_on)
        display_notify(display, now, "flawed edges off");
}

static void report(const Flaws *flaws, const Scene *scene, Display *display)
{
    const EdgeList *open = &flaws->open, *nonmanifold = &flaws->nonmanifold;
    bool has_colors = display->style.colors != COLORS_NONE || pixels_are_shown(&display->pixels);
    bool is_whole = open->count == open->total && nonmanifold->count == nonmanifold->total;
    if (flaws->is_closed)
        display_notify(display, clock_now(), "watertight: no open or non-manifold edges");
    else if (open->total + nonmanifold->total == 0)
        display_notify(display, clock_now(), "no edges to check: %s",
                       scene->triangle_count > 0 ? "no triangle has area" : "it has only points");
    else
        display_notify(display, clock_now(), "edges: %zu open (%s), %zu non-manifold (%s)%s",
                       open->total, has_colors ? "yellow" : "o", nonmanifold->total,
                       has_colors ? "magenta" : "X", is_whole ? "" : ", not all drawn");
}

static void search(Highlight *highlight, const Scene *scene, Display *display)
{
    if (scene->triangle_count >= MANY_TRIANGLES && !highlight->is_announced) {
        display_notify(display, clock_now(), "checking the edges of %zu triangles...",
                       scene->triangle_count);
        highlight->is_announced = true;
    }
    if (highlight->is_announced && display->is_stale)
        return;
    Error error = {0};
    highlight->is_on = highlight->is_found = scene_find_flaws(scene, &highlight->flaws, &error);
    if (!highlight->is_found)
        display_notify(display, clock_now(), "cannot check the edges: %s", error.text);
}

void highlight_update(Highlight *highlight, const Scene *scene, Display *display)
{
    if (!highlight->is_on || highlight->is_reported || scene->instance_count == 0)
        return;
    if (!highlight->is_found)
        search(highlight, scene, display);
    if (highlight->is_found)
        report(&highlight->flaws, scene, display);
    highlight->is_reported = highlight->is_found;
}

void highlight_sketch(const Highlight *highlight, Sketch *sketch)
{
    const Flaws *flaws = &highlight->flaws;
    if (!highlight->is_on || !highlight->is_found)
        return;
    sketch_web(sketch, flaws->open.ends, flaws->open.count, PEN_YELLOW, 'o');
    sketch_web(sketch, flaws->nonmanifold.ends, flaws->nonmanifold.count, PEN_MAGENTA, 'X');
}
