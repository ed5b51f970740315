#include "encode/replenisher.h"

#include "encode/ansi.h"
#include "math/scalar.h"

#include <math.h>
#include <stdlib.h>

static bool is_near(CellColor a, CellColor b, int tolerance)
{
    if (!cell_color_is_rgb(a) || !cell_color_is_rgb(b))
        return a == b;
    bool near = true;
    for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
        near &= abs(pixel_channel(a, channel) - pixel_channel(b, channel)) <= tolerance;
    return near;
}

/* An old background shows as a ghost of what was there, so it has the least tolerance. */
static bool may_stay(Cell old, Cell new, int tolerance)
{
    return old.glyph == new.glyph &&is_near(old.background, new.background, tolerance / 6) &&
           (new.glyph == ' ' || is_near(old.foreground, new.foreground, tolerance));
}

/* `pen` has the colours of the last cell that was sent. Its background may run on along a row, but
 * after a gap the same error would stand out as a patch. */
static Cell next_pen(Cell pen, Cell cell, int tolerance, bool follows_gap)
{
    bool keeps_foreground =
        cell.glyph == ' ' || is_near(cell.foreground, pen.foreground, tolerance);
    bool keeps_background =
        is_near(cell.background, pen.background, tolerance / (follows_gap ? 4 : 2));
    return (Cell){cell.glyph, keeps_foreground ? pen.foreground : cell.foreground,
                  keeps_background ? pen.background : cell.background};
}

static void approximate(Grid *next, const Grid *shown, const Grid *wanted, const Grid *picture,
                        int tolerance)
{
    Cell pen = {0};
    bool follows_gap = false;
    for (size_t i = 0; i < grid_cell_count(wanted); i++) {
        Cell cell = wanted->cells[i];
        int allowed = cells_look_alike(cell, picture->cells[i]) ? tolerance : 0;
        bool stays = may_stay(shown->cells[i], cell, allowed);
        if (stays)
            next->cells[i] = shown->cells[i];
        else
            next->cells[i] = pen = next_pen(pen, cell, allowed, follows_gap);
        follows_gap = stays;
    }
}

/* Bytes fall about in inverse proportion to the tolerance. Going half way damps the swings. */
static int steer(int tolerance, double bytes, double budget)
{
    double next = tolerance * (1 + bytes / fmax(budget, 1)) / 2;
    return (int)clamp(bytes > budget ? ceil(next) : floor(next), 1, REPLENISHER_MOST_TOLERANCE);
}

void replenisher_encode(Replenisher *replenisher, Buffer *out, Grid *shown, const Grid *wanted,
                        const Grid *picture, double budget)
{
    Grid *copy = &replenisher->copy;
    if (!grid_copy(copy, shown, &(Error){0})) {
        out->failed = true;
        return;
    }
    size_t start = out->length;
    if (ansi_encode_part(out, copy, wanted, (size_t)clamp(budget, 1, INT32_MAX))) {
        out->failed |= !grid_copy(shown, copy, &(Error){0});
        return;
    }
    out->length = start;
    int tolerance =
        replenisher->tolerance > 0 ? replenisher->tolerance : REPLENISHER_MOST_TOLERANCE / 2;
    approximate(copy, shown, wanted, picture, tolerance);
    ansi_encode_update(out, shown, copy);
    replenisher->tolerance = steer(tolerance, (double)(out->length - start), budget);
}

void replenisher_free(Replenisher *replenisher)
{
    grid_free(&replenisher->copy);
}
