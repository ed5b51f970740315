#include "app/tools/highlight.h"

#include "base/clock.h"

typedef struct {
    Highlight *highlight;
    Display *display;
    const DrawList *list;
    BadEdges bad_edges;
} Search;

static bool run_search(void *context, Progress *progress, Error *error)
{
    Search *search = context;
    return mesh_stats_find_bad_edges(search->list, &search->bad_edges, progress, error);
}

static void turn_off(Display *display)
{
    display->choices.overlays.flags &= ~(unsigned)OVERLAY_FLAWS;
}

static void end_search(void *context, TaskOutcome outcome, const Error *error)
{
    Search *search = context;
    if (outcome == TASK_CANCELLED) {
        bad_edges_free(&search->bad_edges);
        return;
    }
    Highlight *highlight = search->highlight;
    highlight->bad_edges = search->bad_edges;
    highlight->is_found = outcome == TASK_DONE;
    if (outcome == TASK_DONE)
        return;
    turn_off(search->display);
    display_notify(search->display, clock_now(), "cannot check the edges: %s", error->text);
}

static const TaskKind SEARCH = {"checking the edges", run_search, end_search};

void highlight_reset(Highlight *highlight)
{
    bad_edges_free(&highlight->bad_edges);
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

static void report(const BadEdges *bad_edges, const World *world, Display *display)
{
    const EdgeList *open = &bad_edges->open, *nonmanifold = &bad_edges->nonmanifold;
    bool has_colors = display->style.colors != COLORS_NONE || pixel_display_is_on(&display->pixels);
    bool is_whole = open->count == open->total && nonmanifold->count == nonmanifold->total;
    if (bad_edges->is_closed)
        display_notify(display, clock_now(), "watertight: no open or non-manifold edges");
    else if (open->total + nonmanifold->total == 0)
        display_notify(display, clock_now(), "no edges to check: %s",
                       why_no_edges(&world->draw_list));
    else
        display_notify(display, clock_now(), "edges: %zu open (%s), %zu non-manifold (%s)%s",
                       open->total, has_colors ? "yellow" : "o", nonmanifold->total,
                       has_colors ? "magenta" : "X", is_whole ? "" : ", not all drawn");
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
    Search search = {highlight, display, .list = world_shown(&document->world)};
    if (!highlight->is_found && !tasks_find(tasks, &SEARCH))
        tasks_add(tasks, &SEARCH, document, &search, sizeof search);
    if (highlight->is_found)
        report(&highlight->bad_edges, &document->world, display);
    highlight->is_reported = highlight->is_found;
}

void highlight_annotate(const Highlight *highlight, Annotations *annotations)
{
    const BadEdges *bad_edges = &highlight->bad_edges;
    if (!highlight->is_on || !highlight->is_found)
        return;
    annotations_edges(annotations, bad_edges->open.ends, bad_edges->open.count, STYLE_YELLOW, 'o');
    annotations_edges(annotations, bad_edges->nonmanifold.ends, bad_edges->nonmanifold.count,
                      STYLE_MAGENTA, 'X');
}
