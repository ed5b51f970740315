#include "encode/cast.h"

#include "encode/ansi.h"

#include <math.h>
#include <string.h>

bool cast_begin(Cast *cast, Buffer *out, CastFormat format, Error *error)
{
    int columns = format.columns, rows = format.rows;
    *cast = (Cast){.format = format};
    if (!grid_resize(&cast->shown, columns, rows, error) ||
        !grid_resize(&cast->last, columns, rows, error))
        return false;
    ansi_forget(&cast->shown);
    buffer_printf(out, "{\"version\": 2, \"width\": %d, \"height\": %d}\n", columns, rows);
    buffer_append_text(&cast->text, "\033[?25l\033[2J"); /* no cursor, on a clear screen */
    return true;
}

/* The text is valid UTF-8, so JSON needs only these escapes. */
static void append_escaped(Buffer *out, const Buffer *text)
{
    for (size_t i = 0; i < text->length; i++) {
        unsigned char byte = (unsigned char)text->bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\')
            buffer_printf(out, "\\u%04x", byte);
        else
            buffer_append(out, &byte, 1);
    }
    out->failed |= text->failed;
}

static void append_event(Cast *cast, Buffer *out)
{
    long long microseconds = llround(cast->frames * 1e6 / cast->format.fps);
    buffer_printf(out, "[%lld.%06lld, \"o\", \"", microseconds / 1000000, microseconds % 1000000);
    append_escaped(out, &cast->text);
    buffer_append_text(out, "\"]\n");
    buffer_clear(&cast->text);
}

static void encode_within_bandwidth(Cast *cast, const Grid *grid, bool is_at_rest)
{
    /* In frames' worth of bytes: the most that is saved up, and the least that is worth a frame. */
    const double MOST_CREDIT = 1.5, LEAST_CREDIT = 0.25;
    double share = cast->format.bandwidth / 8 / cast->format.fps;
    cast->credit = fmin(cast->credit + share, MOST_CREDIT * share);
    if (cast->credit < LEAST_CREDIT * share)
        return;
    double budget = (cast->credit + share) / 2;
    if (is_at_rest)
        ansi_encode_part(&cast->text, &cast->shown, grid,
                         (size_t)fmin(ceil(cast->credit), INT32_MAX));
    else
        lossy_encode(&cast->encoder, &cast->text, &cast->shown,
                     (LossyRequest){grid, NULL, cast->format.style, budget, true});
    cast->credit -= (double)cast->text.length;
}

void cast_add(Cast *cast, Buffer *out, const Grid *grid)
{
    size_t size = grid_cell_count(grid) * sizeof *grid->cells;
    if (cast->frames == 0 || cast->format.bandwidth == 0)
        ansi_encode_update(&cast->text, &cast->shown, grid);
    else
        encode_within_bandwidth(cast, grid, memcmp(cast->last.cells, grid->cells, size) == 0);
    memcpy(cast->last.cells, grid->cells, size);
    append_event(cast, out);
    cast->frames++;
}

/* No new line follows, as it would scroll the picture that a player stops on. */
void cast_end(Cast *cast, Buffer *out)
{
    buffer_printf(&cast->text, "\033[%d;1H\033[?25h", cast->shown.rows);
    append_event(cast, out);
}

void cast_free(Cast *cast)
{
    lossy_encoder_free(&cast->encoder);
    grid_free(&cast->last);
    grid_free(&cast->shown);
    buffer_free(&cast->text);
}
