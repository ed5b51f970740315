#include "config.h"

#include "encode/gif.h"

#ifdef HAVE_GIF

#include "base/random.h"
#include "encode/gif_canvas.h"
#include "math/scalar.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

enum { RESERVOIR_SIZE = 1 << 16, SAMPLES_PER_FRAME = 1 << 13, MAX_FIELD = UINT16_MAX };

struct GifEncoder {
    double fps;
    int64_t frame_count;

    Frame reservoir; /* one row: a uniform sample of pixels, by reservoir sampling */
    int64_t sample_count;
    Random random;
    Quantizer *quantizer;

    GifCanvas canvas;
    GifFileType *file;
    Buffer *out; /* during a call that writes */
};

GifEncoder *gif_create(double fps, bool is_transparent, Error *error)
{
    if (!(fps > 0 && fps <= GIF_MAX_FPS)) {
        error_set(error, "a GIF plays at most %d frames a second, not %g", GIF_MAX_FPS, fps);
        return NULL;
    }
    GifEncoder *gif = calloc(1, sizeof *gif);
    if (!gif) {
        error_out_of_memory(error);
        return NULL;
    }
    gif->fps = fps;
    gif->canvas.is_transparent = is_transparent;
    gif->quantizer = quantizer_create(error);
    if (!gif->quantizer || !frame_resize(&gif->reservoir, RESERVOIR_SIZE, 1, false, error)) {
        gif_destroy(gif);
        return NULL;
    }
    gif->reservoir.pixels[0] = 0; /* used if every sample is transparent */
    return gif;
}

void gif_destroy(GifEncoder *gif)
{
    if (!gif)
        return;
    gif->out = NULL;
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    quantizer_destroy(gif->quantizer);
    frame_free(&gif->reservoir);
    gif_canvas_free(&gif->canvas);
    free(gif);
}

void gif_sample(GifEncoder *gif, const Frame *frame)
{
    for (int i = 0; i < SAMPLES_PER_FRAME && gif->sample_count < INT32_MAX; i++) {
        const Pixel *row = frame_row(frame, random_below(&gif->random, frame->height));
        Pixel sample =
            gif_canvas_flatten(&gif->canvas, row[random_below(&gif->random, frame->width)]);
        if (sample == 0)
            continue;
        int seen = (int)gif->sample_count++;
        int slot = seen < RESERVOIR_SIZE ? seen : random_below(&gif->random, seen + 1);
        if (slot < RESERVOIR_SIZE)
            gif->reservoir.pixels[slot] = sample;
    }
}

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    GifEncoder *gif = file->UserData;
    if (gif->out)
        buffer_append(gif->out, bytes, (size_t)count);
    return count;
}

static bool write_header(GifEncoder *gif, int width, int height)
{
    static const char APPLICATION[] = "NETSCAPE2.0";
    static const uint8_t LOOP_FOR_EVER[] = {1, 0, 0};
    const ColorTable *table = quantizer_table(gif->quantizer);
    GifColorType colors[GIF_KEEP + 1] = {0};
    for (int i = 0; i < table->count; i++)
        colors[i] = (GifColorType){(GifByteType)pixel_channel(table->colors[i], PIXEL_RED),
                                   (GifByteType)pixel_channel(table->colors[i], PIXEL_GREEN),
                                   (GifByteType)pixel_channel(table->colors[i], PIXEL_BLUE)};
    ColorMapObject map = {.ColorCount = GIF_KEEP + 1, .BitsPerPixel = 8, .Colors = colors};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, width, height, 8, GIF_KEEP, &map) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof APPLICATION - 1, APPLICATION) &&
           EGifPutExtensionBlock(gif->file, sizeof LOOP_FOR_EVER, LOOP_FOR_EVER) &&
           EGifPutExtensionTrailer(gif->file);
}

static bool begin(GifEncoder *gif, const Frame *frame, Error *error)
{
    int width = frame->width, height = frame->height;
    if (width > MAX_FIELD || height > MAX_FIELD)
        return error_set(error, "a GIF has at most %d pixels a side", MAX_FIELD);
    if (gif->sample_count == 0)
        gif_sample(gif, frame);
    gif->reservoir.width = int_clamp((int)gif->sample_count, 1, RESERVOIR_SIZE);
    quantizer_adapt(gif->quantizer, &gif->reservoir, QUANTIZER_MAX_COLORS);

    if (!gif_canvas_begin(&gif->canvas, width, height, error))
        return false;
    gif->file = EGifOpen(gif, write_bytes, NULL);
    return (gif->file && write_header(gif, width, height)) || error_out_of_memory(error);
}

/* In hundredths of a second. Times are rounded, not delays, so that errors do not add up. */
static int next_delay(GifEncoder *gif)
{
    double start = round((double)gif->frame_count * 100 / gif->fps);
    double end = round((double)++gif->frame_count * 100 / gif->fps);
    return (int)fmin(end - start, MAX_FIELD);
}

/* A transparent pixel cannot erase a colour, so in a transparent GIF each image is disposed of
 * after use. */
static bool write_control(GifEncoder *gif)
{
    GraphicsControlBlock control = {.DisposalMode = gif->canvas.is_transparent ? DISPOSE_BACKGROUND
                                                                               : DISPOSE_DO_NOT,
                                    .DelayTime = next_delay(gif),
                                    .TransparentColor = GIF_KEEP};
    GifByteType bytes[4];
    int count = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, count, bytes);
}

static bool write_image(GifEncoder *gif, GifRegion region)
{
    const ColorTable *table = quantizer_table(gif->quantizer);
    int width = region.right - region.left, height = region.bottom - region.top;
    bool ok = EGifPutImageDesc(gif->file, region.left, region.top, width, height, false, NULL);
    for (int y = region.top; ok && y < region.bottom; y++)
        ok = EGifPutLine(gif->file, gif_canvas_draw_row(&gif->canvas, region, y, table), width);
    return ok;
}

bool gif_encode(GifEncoder *gif, Buffer *out, const Frame *frame, Error *error)
{
    gif->out = out;
    if (!gif->file && !begin(gif, frame, error))
        return false;
    if (frame->width != gif->canvas.shown.width || frame->height != gif->canvas.shown.height)
        return error_set(error, "the frames of a GIF must be of one size");
    GifRegion region = gif_canvas_choose(&gif->canvas, frame, gif->quantizer);
    if (!write_control(gif) || !write_image(gif, region))
        return error_set(error, "cannot make the GIF: %s", GifErrorString(gif->file->Error));
    return !out->failed || error_out_of_memory(error);
}

bool gif_finish(GifEncoder *gif, Buffer *out, Error *error)
{
    if (!gif->file)
        return error_set(error, "a GIF needs at least one frame");
    gif->out = out;
    EGifCloseFile(gif->file, NULL);
    gif->file = NULL;
    return !out->failed || error_out_of_memory(error);
}

#else

#include "base/missing_library.h"

static bool refuse(Error *error)
{
    return error_missing_library(error, "writing a GIF", "giflib", "write PNG frames");
}

GifEncoder *gif_create(double fps, bool is_transparent, Error *error)
{
    (void)fps, (void)is_transparent;
    refuse(error);
    return NULL;
}

void gif_destroy(GifEncoder *gif)
{
    (void)gif;
}

void gif_sample(GifEncoder *gif, const Frame *frame)
{
    (void)gif, (void)frame;
}

bool gif_encode(GifEncoder *gif, Buffer *out, const Frame *frame, Error *error)
{
    (void)gif, (void)out, (void)frame;
    return refuse(error);
}

bool gif_finish(GifEncoder *gif, Buffer *out, Error *error)
{
    (void)gif, (void)out;
    return refuse(error);
}

#endif
