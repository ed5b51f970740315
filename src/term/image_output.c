#include "term/image_output.h"

#include "base/array.h"
#include "cell/palette.h"
#include "encode/sixel.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* In kitty's protocol the moving picture is one image, and each row of a still lies over it. */
enum { MOVING_ID = 1, FIRST_ROW_ID = 2 };
enum { STILL_LAYER = -1, MOVING_LAYER = -2 };

/* xterm cuts off a sixel image that is wider or taller. */
enum { MAX_SIXEL_SIDE = 1000 };

/* However fast the link, encoding more than this would keep a key waiting. */
enum { MAX_SLICE_PIXELS = 300000 };

/* A guess from the colonnade scene, for sizing a sixel image before it is encoded. */
static const double SIXEL_BYTES_PER_PIXEL = 0.8;

bool image_output_reset(ImageOutput *image_output, Canvas canvas, Error *error)
{
    image_output->canvas = canvas;
    image_output->has_still = true; /* in case clearing the screen left its images */
    if (!image_output->kitty)
        image_output->kitty = kitty_create(error);
    if (!image_output->quantizer)
        image_output->quantizer = quantizer_create(error);
    if (!image_output->kitty || !image_output->quantizer ||
        !ARRAY_RESERVE(image_output->shown, image_output->shown_capacity, (size_t)canvas.rows))
        return error_out_of_memory(error);
    memset(image_output->shown, 0, (size_t)canvas.rows * sizeof *image_output->shown);
    return frame_resize(&image_output->strip, canvas.columns * canvas.cell.width,
                        canvas.cell.height, false, error);
}

void image_output_free(ImageOutput *image_output)
{
    kitty_destroy(image_output->kitty);
    quantizer_destroy(image_output->quantizer);
    buffer_free(&image_output->bytes);
    buffer_free(&image_output->indices);
    buffer_free(&image_output->scratch);
    frame_free(&image_output->strip);
    free(image_output->shown);
}

static void start_output(ImageOutput *image_output)
{
    buffer_clear(&image_output->bytes);
    image_output->erased = (RowRange){0};
}

static void move_to(ImageOutput *image_output, int row, int column)
{
    buffer_printf(&image_output->bytes, "\033[%d;%dH", row + 1, column + 1);
}

/* Row `y` of the canvas, as indices. Sixel has no layers, so it leaves holes for the text, which
 * then does not flicker where holes are transparent, as in xterm. */
static void index_row(ImageOutput *image_output, ImageUpdate update, int y, uint8_t *to)
{
    Canvas canvas = image_output->canvas;
    bool dithers = image_output->has_still;
    quantizer_map_row(image_output->quantizer, update.frame, y / update.scale, dithers, to);
    for (int x = update.frame->width - 1; x >= 0 && update.scale > 1; x--)
        memset(to + (ptrdiff_t)x * update.scale, to[x], (size_t)update.scale);

    const Cell *cells = grid_row(update.text, y / canvas.cell.height);
    for (int column = 0; column < canvas.columns; column++, to += canvas.cell.width)
        if (cells[column].background != CELL_COLOR_DEFAULT)
            memset(to, SIXEL_CLEAR, (size_t)canvas.cell.width);
}

static int whole_bands(int height)
{
    return height - height % SIXEL_BAND;
}

/* The rows of cells together must be at most MAX_SIXEL_SIDE pixels tall. */
static void send_sixel_strip(ImageOutput *image_output, ImageUpdate update, int row, int rows)
{
    Canvas canvas = image_output->canvas;
    /* A band that reached into the status row could make the terminal scroll. */
    int top = row * canvas.cell.height, room = canvas.rows * canvas.cell.height;
    int height = int_min(int_min(rows * canvas.cell.height, whole_bands(room - top)),
                         whole_bands(room) - top);
    if (height <= 0)
        return;
    size_t stride = (size_t)update.frame->width * (size_t)update.scale;
    uint8_t *indices = (uint8_t *)buffer_reserve(&image_output->indices, stride * (size_t)height);
    if (!indices) {
        image_output->bytes.failed = true;
        return;
    }
    for (int y = top; y < top + height; y++) {
        uint8_t *to = indices + (size_t)(y - top) * stride;
        if (y % update.scale != 0 && y % canvas.cell.height != 0)
            memcpy(to, to - stride, stride);
        else
            index_row(image_output, update, y, to);
    }

    /* mlterm and Konsole erase each cell that a band reaches into, holes or not. */
    int bottom = top + whole_bands(height + SIXEL_BAND - 1);
    if (image_output->erased.end == 0)
        image_output->erased.first = row;
    image_output->erased.end = int_min((bottom - 1) / canvas.cell.height + 1, canvas.rows);

    int max_columns = MAX_SIXEL_SIDE / canvas.cell.width;
    for (int column = 0; column < canvas.columns; column += max_columns) {
        int width = int_min(max_columns, canvas.columns - column) * canvas.cell.width;
        SixelImage image = {indices + (ptrdiff_t)column * canvas.cell.width, stride, width, height,
                            quantizer_table(image_output->quantizer)};
        move_to(image_output, row, column);
        sixel_encode(&image_output->bytes, image, &image_output->scratch);
    }
}

static int max_sixel_rows(Canvas canvas)
{
    return MAX_SIXEL_SIDE / canvas.cell.height;
}

/* kitty has layers under the cells' backgrounds too, but version 0.26 then draws those wrongly. So
 * the backgrounds are painted into the picture. */
static void paint_backgrounds(Frame *frame, const Grid *text)
{
    for (int y = 0; y < frame->height; y++) {
        const Cell *cells = grid_row(text, (2 * y + 1) * text->rows / (2 * frame->height));
        for (int column = 0; column < text->columns; column++) {
            CellColor color = cells[column].background;
            if (color == CELL_COLOR_DEFAULT)
                continue;
            int end = ((column + 1) * frame->width + text->columns - 1) / text->columns;
            for (int x = column * frame->width / text->columns; x < end; x++)
                frame_row(frame, y)[x] = palette_resolve(color, 0);
        }
    }
}

void image_output_show_moving(ImageOutput *image_output, ImageUpdate update)
{
    Canvas canvas = image_output->canvas;
    bool had_still = image_output->has_still;
    image_output->has_still = false;
    memset(image_output->shown, 0, (size_t)canvas.rows * sizeof *image_output->shown);
    start_output(image_output);

    if (canvas.protocol == GRAPHICS_SIXEL) {
        int colors = int_min(canvas.sixel_colors, QUANTIZER_MAX_COLORS >> update.dropped_bits);
        quantizer_adapt(image_output->quantizer, update.frame, colors);
        for (int row = 0; row < canvas.rows; row += max_sixel_rows(canvas))
            send_sixel_strip(image_output, update, row, max_sixel_rows(canvas));
        return;
    }
    paint_backgrounds(update.frame, update.text);
    move_to(image_output, 0, 0);
    kitty_encode(image_output->kitty, &image_output->bytes,
                 (KittyImage){.frame = update.frame,
                              .dropped_bits = update.dropped_bits,
                              .id = MOVING_ID,
                              .columns = canvas.columns,
                              .rows = canvas.rows,
                              .layer = MOVING_LAYER});
    if (had_still)
        kitty_delete_layer(&image_output->bytes, STILL_LAYER);
}

/* A checksum of all that decides a row's image. Never 0. */
static uint32_t checksum(Canvas canvas, ImageUpdate update, int row)
{
    uLong sum = 0;
    for (int y = row * canvas.cell.height; y < (row + 1) * canvas.cell.height; y++)
        sum = crc32_z(sum, (const Bytef *)frame_row(update.frame, y),
                      (size_t)update.frame->width * sizeof(Pixel));
    /* Writing a cell erases a sixel image there, but lies over a kitty image. */
    const Cell *cells = grid_row(update.text, row);
    if (canvas.protocol == GRAPHICS_SIXEL)
        sum = crc32_z(sum, (const Bytef *)cells, (size_t)canvas.columns * sizeof(Cell));
    else
        for (int column = 0; column < canvas.columns; column++)
            sum = crc32_z(sum, (const Bytef *)&cells[column].background, sizeof(CellColor));
    return (uint32_t)sum | 1;
}

/* Counts the rows from `first` on that have to be sent, up to `most`, and notes them as shown.
 * Konsole pads a sixel image to whole bands with black, so the row under such an image has to be
 * sent too. */
static int claim_rows(ImageOutput *image_output, ImageUpdate update, int first, int max_rows)
{
    Canvas canvas = image_output->canvas;
    int row = first;
    bool is_padded = false;
    for (; row < int_min(first + max_rows, canvas.rows); row++) {
        uint32_t sum = checksum(canvas, update, row);
        if (sum == image_output->shown[row] && !is_padded)
            break;
        image_output->shown[row] = sum;
        is_padded = canvas.protocol == GRAPHICS_SIXEL &&
                    (row + 1 - first) * canvas.cell.height % SIXEL_BAND != 0;
    }
    if (is_padded && row < canvas.rows)
        image_output->shown[row] = 0;
    return row - first;
}

static void send_kitty_row(ImageOutput *image_output, ImageUpdate update, int row)
{
    Canvas canvas = image_output->canvas;
    Frame *strip = &image_output->strip;
    memcpy(strip->pixels, frame_row(update.frame, row * canvas.cell.height),
           (size_t)strip->height * strip->stride * sizeof(Pixel));
    paint_backgrounds(
        strip, &(Grid){.columns = canvas.columns, .rows = 1, .cells = grid_row(update.text, row)});
    move_to(image_output, row, 0);
    kitty_encode(image_output->kitty, &image_output->bytes,
                 (KittyImage){.frame = strip,
                              .id = FIRST_ROW_ID + row,
                              .columns = canvas.columns,
                              .rows = 1,
                              .layer = STILL_LAYER});
}

bool image_output_show_still(ImageOutput *image_output, ImageUpdate update, size_t max_bytes)
{
    Canvas canvas = image_output->canvas;
    bool is_sixel = canvas.protocol == GRAPHICS_SIXEL;
    int row_pixels = update.frame->width * canvas.cell.height, strip_rows = 1;
    int rows_left = int_max(MAX_SLICE_PIXELS / row_pixels, 1);
    start_output(image_output);
    if (is_sixel) {
        if (!image_output->has_still)
            quantizer_forget(image_output->quantizer);
        quantizer_adapt(image_output->quantizer, update.frame, canvas.sixel_colors);
        strip_rows = (int)clamp((double)max_bytes / SIXEL_BYTES_PER_PIXEL / row_pixels, 1,
                                int_min(rows_left, max_sixel_rows(canvas)));
    }
    image_output->has_still = true;

    for (int row = 0, rows; row < canvas.rows; row += int_max(rows, 1)) {
        if (rows_left <= 0 || image_output->bytes.length > max_bytes / 2)
            return false;
        rows = claim_rows(image_output, update, row, strip_rows);
        rows_left -= rows;
        if (rows > 0 && is_sixel)
            send_sixel_strip(image_output, update, row, rows);
        else if (rows > 0)
            send_kitty_row(image_output, update, row);
    }
    return true;
}
