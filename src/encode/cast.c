#include "encode/cast.h"

#include "encode/ansi.h"

#include <math.h>

bool cast_begin(Cast *cast, Buffer *out, int columns, int rows, double fps, Error *error)
{
    *cast = (Cast){.fps = fps};
    if (!grid_resize(&cast->shown, columns, rows, error))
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
    long long microseconds = llround(cast->frames * 1e6 / cast->fps);
    buffer_printf(out, "[%lld.%06lld, \"o\", \"", microseconds / 1000000, microseconds % 1000000);
    append_escaped(out, &cast->text);
    buffer_append_text(out, "\"]\n");
    buffer_clear(&cast->text);
}

void cast_add(Cast *cast, Buffer *out, const Grid *grid)
{
    ansi_encode_update(&cast->text, &cast->shown, grid);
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
    grid_free(&cast->shown);
    buffer_free(&cast->text);
}
