#include "app/display/pixel_display.h"

#include "base/clock.h"
#include "math/scalar.h"

/* A moving frame may take this share of a still's slice of the link, and this long to render. */
static const double SLICE_SHARE = 0.4, RENDER_TIME = 0.03;

/* Below this many pixels, a smaller picture is hardly quicker to render. */
enum { FEW_PIXELS = 60000 };

/* A larger still is drawn without antialiasing, which would make it several times as slow. */
enum { MAX_ANTIALIASED_PIXELS = 2500000 };

/* Colours lose a bit after a frame that overloads the link, and regain one after a frame with less
 * than LIGHT_LOAD. The gap between the two stops flicker (hysteresis). */
enum { MAX_DROPPED_BITS = 3 };
static const double LIGHT_LOAD = 0.25;

/* Of the 256-colour palette. */
enum { DARK_GREY = 234, LIGHT_GREY = 254 };

void pixel_display_free(PixelDisplay *pixels)
{
    image_output_free(&pixels->image_output);
    grid_free(&pixels->text);
}

static ImageSize size_at(Canvas canvas, int scale)
{
    return (ImageSize){.width = (canvas.columns * canvas.cell.width + scale - 1) / scale,
                       .height = (canvas.rows * canvas.cell.height + scale - 1) / scale};
}

static bool is_too_large(const PixelDisplay *pixels)
{
    ImageSize size = size_at(pixels->canvas, 1);
    return pixels->max_pixels > 0 && size.width * size.height > pixels->max_pixels;
}

bool pixel_display_start(PixelDisplay *pixels, Graphics wanted, Tty *tty, Error *error)
{
    Buffer queries = {0};
    graphics_ask(wanted, tty_caps(tty), &queries);
    bool has_asked = queries.failed ? error_out_of_memory(error)
                                    : tty_write(tty, queries.bytes, queries.length, error);
    buffer_free(&queries);

    pixels->still = NULL;
    pixels->canvas = graphics_choose(wanted, tty_caps(tty), tty_size(tty));
    if (pixel_display_is_on(pixels) && is_too_large(pixels))
        pixels->canvas.protocol = GRAPHICS_NONE;
    return has_asked && (!pixel_display_is_on(pixels) ||
                         image_output_reset(&pixels->image_output, pixels->canvas, error));
}

/* The picture shows through the default background, so text gets an opaque one. */
static Cell make_opaque(Cell cell, const Caps *caps)
{
    if (cell.background != CELL_COLOR_DEFAULT)
        return cell;
    cell.background = caps->truecolor ? pixel_rgb(21, 23, 29) : cell_color_from_palette(DARK_GREY);
    if (cell.foreground == CELL_COLOR_DEFAULT)
        cell.foreground = cell_color_from_palette(LIGHT_GREY);
    return cell;
}

bool pixel_display_set_text(PixelDisplay *pixels, Hud *hud, HudContext context, Error *error)
{
    Grid *text = &pixels->text;
    if (!grid_resize(text, pixels->canvas.columns, pixels->canvas.rows, error))
        return false;
    grid_fill(text, (Cell){.glyph = CELL_UNKNOWN});
    if (!hud_draw(hud, text, context, error))
        return false;
    for (Cell *cell = text->cells; cell < grid_row(text, text->rows); cell++)
        *cell =
            cell->glyph == CELL_UNKNOWN ? (Cell){.glyph = ' '} : make_opaque(*cell, context.caps);
    return true;
}

static void fill_frame(PixelDisplay *pixels, ScreenFrame *frame)
{
    frame->picture = &pixels->text;
    frame->images = &pixels->image_output.bytes;
    frame->erased = pixels->image_output.erased;
    frame->max_bytes = SIZE_MAX;
}

bool pixel_display_draw_moving(PixelDisplay *pixels, FrameJob *job, RenderView view, Budget budget,
                               ScreenFrame *frame, Error *error)
{
    double start = clock_now();
    ImageUpdate update = {.scale = dynamic_resolution_scale(&pixels->resolution),
                          .text = &pixels->text,
                          .dropped_bits = pixels->dropped_bits};
    ImageSize size = size_at(pixels->canvas, update.scale);
    size.antialias = update.scale > 2 ? 2 : 1;
    pixels->still = NULL;
    update.frame = frame_job_draw_image(job, view, size, error);
    if (!update.frame)
        return false;
    image_output_show_moving(&pixels->image_output, update);
    fill_frame(pixels, frame);

    double link_load = (double)frame->images->length / SLICE_SHARE / (double)budget.slice_bytes;
    pixels->dropped_bits = int_clamp(
        pixels->dropped_bits + (link_load > 1) - (link_load < LIGHT_LOAD), 0, MAX_DROPPED_BITS);
    double time_load = (clock_now() - start) / RENDER_TIME;
    dynamic_resolution_note_frame(&pixels->resolution, size.width * size.height > FEW_PIXELS
                                                           ? fmax(link_load, time_load)
                                                           : link_load);
    return true;
}

bool pixel_display_draw_still(PixelDisplay *pixels, FrameJob *job, RenderView view, Budget budget,
                              bool is_stale, ScreenFrame *frame, Error *error)
{
    ImageSize size = size_at(pixels->canvas, 1);
    size.antialias = size.width * size.height <= MAX_ANTIALIASED_PIXELS ? 2 : 1;
    if (!pixels->still || is_stale)
        pixels->still = frame_job_draw_image(job, view, size, error);
    if (!pixels->still)
        return false;
    ImageUpdate update = {.frame = pixels->still, .scale = 1, .text = &pixels->text};
    frame->has_more_images =
        !image_output_show_still(&pixels->image_output, update, budget.slice_bytes);
    fill_frame(pixels, frame);
    return true;
}
