#include "app/tools/highlight.h"

#include "app/report.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Highlight *highlight;
    Display *display;
    const Document *document;
    Flaws flaws[PANES_MAX];
} Search;

static void free_flaws(Flaws flaws[PANES_MAX])
{
    for (int i = 0; i < PANES_MAX; i++)
        flaws_free(&flaws[i]);
}

static bool run_search(void *context, Progress *progress, Error *error)
{
    Search *search = context;
    for (int i = 0; i < document_pane_count(search->document); i++)
        if (!mesh_stats_find_flaws(world_shown(&document_pane(search->document, i)->world),
                                   &search->flaws[i], progress, error))
            return false;
    return true;
}

static void turn_off(Display *display)
{
    display->choices.overlays.flags &= ~(unsigned)OVERLAY_FLAWS;
}

static void end_search(void *context, TaskOutcome outcome, const Error *error)
{
    Search *search = context;
    if (outcome == TASK_CANCELLED) {
        free_flaws(search->flaws);
        return;
    }
    Highlight *highlight = search->highlight;
    memcpy(highlight->flaws, search->flaws, sizeof search->flaws);
    highlight->is_found = outcome == TASK_DONE;
    if (outcome == TASK_DONE)
        return;
    turn_off(search->display);
    display_notify(search->display, clock_now(), "cannot check the edges: %s", error->text);
}

static const TaskKind SEARCH = {"checking the edges", run_search, end_search};

void highlight_reset(Highlight *highlight)
{
    free_flaws(highlight->flaws);
    *highlight = (Highlight){.is_on = highlight->is_on};
}

void highlight_cancel_search(Highlight *highlight, Tasks *tasks, Display *display)
{
    tasks_cancel(tasks, &SEARCH);
    if (!highlight->is_found)
        turn_off(display);
}

static const char *why_no_edges(const DrawList *list)
{
    if (list->environment.terrain.kind != TERRAIN_NONE)
        return "a terrain is one sheet";
    return list->triangle_count > 0 ? "no triangle has area"
           : list->line_count > 0   ? "it has no triangles"
                                    : "it has only points";
}

static void report(const Flaws *flaws, const World *world, Display *display)
{
    const FlawList *open = &flaws->open, *nonmanifold = &flaws->nonmanifold;
    bool has_colors = display->style.colors != COLORS_NONE || pixel_display_is_on(&display->pixels);
    bool is_whole = open->count == open->total && nonmanifold->count == nonmanifold->total;
    char flipped[64] = "";
    if (flaws->flipped.total > 0)
        snprintf(flipped, sizeof flipped, "; faces: %zu flipped (%s)", flaws->flipped.total,
                 has_colors ? "red" : "F");
    if (flaws->is_closed && flipped[0])
        display_notify(display, clock_now(), "closed%s", flipped);
    else if (flaws->is_closed)
        display_notify(display, clock_now(), "watertight: no open or non-manifold edges");
    else if (open->total + nonmanifold->total == 0)
        display_notify(display, clock_now(), "no edges to check: %s",
                       why_no_edges(&world->draw_list));
    else
        display_notify(display, clock_now(), "edges: %zu open (%s), %zu non-manifold (%s)%s%s",
                       open->total, has_colors ? "yellow" : "o", nonmanifold->total,
                       has_colors ? "magenta" : "X", flipped, is_whole ? "" : ", not all drawn");
}

/* The counts alone, over all the panes. */
static Flaws add_up(const Flaws *flaws, int count)
{
    Flaws sum = flaws[0];
    for (const Flaws *own = flaws + 1; own < flaws + count; own++) {
        sum.open.count += own->open.count;
        sum.open.total += own->open.total;
        sum.nonmanifold.count += own->nonmanifold.count;
        sum.nonmanifold.total += own->nonmanifold.total;
        sum.flipped.total += own->flipped.total;
        sum.is_closed &= own->is_closed;
    }
    return sum;
}

void highlight_update(Highlight *highlight, Tasks *tasks, Document *document, Display *display)
{
    if (highlight->is_on != ((display->choices.overlays.flags & OVERLAY_FLAWS) != 0)) {
        tasks_cancel(tasks, &SEARCH);
        highlight->is_on = !highlight->is_on;
        highlight->is_reported = false;
    }
    if (!highlight->is_on || highlight->is_reported)
        return;
    Search search = {highlight, display, .document = document};
    if (!highlight->is_found && !tasks_find(tasks, &SEARCH))
        tasks_add(tasks, &SEARCH, document, &search, sizeof search);
    Flaws sum = add_up(highlight->flaws, document_pane_count(document));
    if (highlight->is_found)
        report(&sum, &document->world, display);
    highlight->is_reported = highlight->is_found;
}

void highlight_warn(Highlight *highlight, Buffer *lines, const Document *document)
{
    for (int i = 0; !highlight->has_warned && i < document_pane_count(document); i++) {
        MeshStats stats = mesh_stats_of_flaws(&highlight->flaws[i]);
        report_list_flaws(lines, document_pane(document, i)->name, &stats);
    }
    highlight->has_warned = highlight->is_found;
}
