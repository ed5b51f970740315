#include "app/report.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool has_warned;

void report_error(const Error *error)
{
    Error shown = *error;
    text_make_printable(shown.text);
    if (shown.text[0])
        fprintf(stderr, "termflight: %s\n", shown.text);
}

void report_warning(const char *text)
{
    has_warned = true;
    fprintf(stderr, "termflight: warning: %s\n", text);
}

bool report_and_continue(Error *error)
{
    report_error(error);
    error->text[0] = '\0';
    return false;
}

void report_list_error(Buffer *lines, const Error *error)
{
    Error shown = *error;
    text_make_printable(shown.text);
    buffer_printf(lines, "%s\n", shown.text);
}

void report_list_warnings(Buffer *lines, const char *name, const Model *model)
{
    for (int i = 0; i < model->warning_count; i++) {
        Error line;
        error_set(&line, "%s: warning: %s", name, model->warnings[i]);
        report_list_error(lines, &line);
    }
}

void report_list_flight_warnings(Buffer *lines, const Flight *flight)
{
    if (!flight->ignored_roll.name)
        return;
    Error line;
    error_set(&line, "warning: only the aircraft rolls; give 'camera aircraft' first");
    script_locate_error(flight->ignored_roll, &line);
    report_list_error(lines, &line);
}

void report_lines(const Buffer *lines)
{
    has_warned |= lines->length > 0 || lines->failed;
    for (size_t at = 0; at < lines->length;) {
        const char *line = lines->bytes + at, *end = memchr(line, '\n', lines->length - at);
        size_t length = end ? (size_t)(end - line) : lines->length - at;
        fprintf(stderr, "termflight: %.*s\n", (int)length, line);
        at += length + 1;
    }
}

void report_list_flaws(Buffer *lines, const char *name, const MeshStats *stats)
{
    if (!mesh_stats_has_flaws(stats))
        return;
    Error line;
    error_set(&line, "%s: warning: open edges: %zu, non-manifold edges: %zu, flipped faces: %zu",
              name ? name : "the scene", stats->open_edges, stats->nonmanifold_edges,
              stats->flipped_faces);
    report_list_error(lines, &line);
}

void report_flaws(const char *name, const MeshStats *stats)
{
    Buffer lines = {0};
    report_list_flaws(&lines, name, stats);
    report_lines(&lines);
    buffer_free(&lines);
}

bool report_has_warned(void)
{
    return has_warned;
}
