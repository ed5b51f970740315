#include "app/overlays/legend.h"

#include "cell/ascii/ascii.h"
#include "cell/cluster.h"
#include "math/scalar.h"

#include <stdio.h>
#include <string.h>

enum { BAR_COLUMNS = 24, MAX_COLUMNS = 30, MIN_COLUMNS = 10, MIN_ROWS = 4, SWATCH_COLUMNS = 3 };

/* The room for text. There is a blank column on each side of it. */
typedef struct {
    HudCanvas canvas;
    int left, top, columns;
} Legend;

static Cell *row_of(Legend legend, int row)
{
    return grid_row(legend.canvas.picture, legend.top + row) + legend.left;
}

static Legend begin(HudCanvas canvas, int top, int columns, int rows)
{
    columns = int_min(columns, canvas.picture->columns - 3);
    Legend legend = {canvas, canvas.picture->columns - 2 - columns, top, columns};
    for (int row = 0; row < rows; row++)
        for (int i = -1; i <= columns; i++)
            row_of(legend, row)[i] = hud_canvas_cell(canvas, ' ', HUD_BRIGHT, HUD_BACKGROUND);
    return legend;
}

/* Text that is too long ends in a tilde. */
static void write_text(Legend legend, int column, int row, const char *text, HudColor color)
{
    Cell *cells = row_of(legend, row),
         cell = hud_canvas_cell(legend.canvas, '~', color, HUD_BACKGROUND);
    int end = legend.columns;
    if (column + cluster_measure(text) > end)
        cells[--end] = cell;
    cluster_write(cells + column, end - column, text, cell, legend.canvas.style.only_ascii);
}

/* A cell with a colour for each half, as far as the style allows. */
static Cell swatch(HudCanvas canvas, Pixel left, Pixel right)
{
    CellStyle style = canvas.style;
    Cell cell = hud_canvas_cell(canvas, hud_canvas_is_ascii(canvas) ? '#' : L'█', HUD_BRIGHT,
                                HUD_BACKGROUND);
    cell.foreground = hud_canvas_rgb(canvas, left);
    if (style.colors == COLORS_NONE) {
        cell.glyph = ascii_shade_glyph(pixel_luma(left), style.light_background);
    } else if (style.colors != COLORS_16) {
        bool has_halves = style.glyphs == GLYPHS_BLOCKS || style.glyphs == GLYPHS_WEDGES;
        cell.background = has_halves ? hud_canvas_rgb(canvas, right) : cell.foreground;
        cell.glyph = cell.background == cell.foreground ? ' ' : L'▌';
    }
    return cell;
}

/* Without colours, classes have nothing to show. */
static void write_entry(Legend legend, int row, Pixel color, const char *text)
{
    for (int i = 0; i < SWATCH_COLUMNS - 1 && legend.canvas.style.colors != COLORS_NONE; i++)
        row_of(legend, row)[i] = swatch(legend.canvas, color, color);
    write_text(legend, SWATCH_COLUMNS, row, text, HUD_BRIGHT);
}

static ValueText tick_text(const ColorScale *scale, const char *prefix, double value)
{
    enum { SPAN_DIGITS = 3, PLAIN_DIGITS = 7 };
    ValueText label;
    int digits = color_scale_digits(scale->low, scale->high, SPAN_DIGITS);
    if (fabs(value) < 1e-7 * (scale->high - scale->low)) /* only rounding keeps it from zero */
        value = 0;
    /* A number of a few digits is shorter and clearer without an exponent. */
    int whole_digits = snprintf(NULL, 0, "%.0f", fabs(value));
    if (whole_digits <= PLAIN_DIGITS)
        digits = int_max(digits, whole_digits);
    snprintf(label.text, sizeof label.text, "%s%.*g", prefix, digits, value);
    return label;
}

static void draw_bar(HudCanvas canvas, const ColorScale *scale, int top)
{
    ValueText low = tick_text(scale, scale->has_lower ? "<" : "", scale->low),
              middle = tick_text(scale, "", scale->low / 2 + scale->high / 2),
              high = tick_text(scale, scale->has_higher ? ">" : "", scale->high);
    int low_width = cluster_measure(low.text), high_width = cluster_measure(high.text);
    int usual = int_clamp(canvas.picture->columns / 3, MIN_COLUMNS, BAR_COLUMNS);
    Legend legend =
        begin(canvas, top, int_max(usual, low_width + 2 + high_width), 3 + scale->has_missing);
    write_text(legend, 0, 0, scale->title, HUD_HEADING);
    int last = 2 * legend.columns - 1;
    for (int i = 0; i < legend.columns; i++)
        row_of(legend, 1)[i] = swatch(canvas, scale->colors[2 * i * (SCALE_STEPS - 1) / last],
                                      scale->colors[(2 * i + 1) * (SCALE_STEPS - 1) / last]);
    int start = (legend.columns - cluster_measure(middle.text) + 1) / 2;
    bool is_constant = scale->low == scale->high;
    if (is_constant || (start > low_width + 1 &&
                        start + cluster_measure(middle.text) + 1 < legend.columns - high_width))
        write_text(legend, int_max(start, 0), 2, middle.text, HUD_BRIGHT);
    if (!is_constant)
        write_text(legend, 0, 2, low.text, HUD_BRIGHT);
    if (!is_constant && low_width + high_width < legend.columns)
        write_text(legend, legend.columns - high_width, 2, high.text, HUD_BRIGHT);
    if (scale->has_missing)
        write_entry(legend, 3, scale->colors[SCALE_MISSING], "missing");
}

static ValueText class_text(const ColorScale *scale, int index)
{
    const ScaleClass *class = &scale->classes[index];
    if (scale->kind == SCALE_CLASSES)
        return color_scale_value_text(scale, class->value);
    ValueText name;
    snprintf(name.text, sizeof name.text, "%s", class->name[0] ? class->name : "unnamed");
    return name;
}

/* Short entries take several columns if they need to. Those that still do not fit are counted. */
static void draw_classes(HudCanvas canvas, const ColorScale *scale, int top)
{
    int count = (int)fmin((double)scale->class_count, SCALE_STEPS), width = 0;
    int most_columns = int_clamp(canvas.picture->columns / 3, MIN_COLUMNS, MAX_COLUMNS);
    int most_rows = int_max((canvas.picture->rows - top) / 2 - scale->has_missing, 1);
    for (int i = 0; i < count; i++)
        width = int_max(width, SWATCH_COLUMNS + cluster_measure(class_text(scale, i).text) + 1);
    int across = int_clamp((count + most_rows - 1) / most_rows, 1,
                           int_max((most_columns + 1) / int_max(width, 1), 1));
    int rows = int_min((count + across - 1) / across, most_rows),
        shown = int_min(count, rows * across);
    char more[32] = "";
    if ((size_t)shown < scale->class_count)
        snprintf(more, sizeof more, "%zu more", scale->class_count - (size_t)shown);
    int columns = int_max(int_max(across * width - 1, cluster_measure(scale->title)), MIN_COLUMNS);
    Legend legend = begin(canvas, top, int_min(columns, most_columns),
                          1 + rows + (more[0] != 0) + scale->has_missing);
    write_text(legend, 0, 0, scale->title, HUD_HEADING);
    for (int i = 0; i < shown; i++) {
        Legend column = legend;
        column.left += i / rows * width;
        column.columns -= i / rows * width;
        write_entry(column, 1 + i % rows, scale->colors[i], class_text(scale, i).text);
    }
    if (more[0])
        write_text(legend, 0, ++rows, more, HUD_FAINT);
    if (scale->has_missing)
        write_entry(legend, rows + 1, scale->colors[SCALE_MISSING], "missing");
}

void legend_draw(HudCanvas canvas, const ColorScale *scale, int top)
{
    if (canvas.picture->columns >= MIN_COLUMNS + 3 && canvas.picture->rows >= top + MIN_ROWS)
        (color_scale_is_continuous(scale) ? draw_bar : draw_classes)(canvas, scale, top);
}
