#include "config.h"

#include "encode/gif.h"

#ifdef HAVE_GIF

#include "base/random.h"
#include "encode/gif_phrases.h"
#include "math/scalar.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

enum { POOL_SIZE = 1 << 16, SAMPLES_PER_FRAME = 1 << 13, MAX_FIELD = UINT16_MAX };

/* How much further from its colour than the palette forces a pixel may be, as a gif_distance().
 * Detail hides errors, so a share of the contrast with its neighbours is allowed too. A pixel at
 * rest gets the least, which wipes out whatever a moving thing left behind. */
enum { RESTING_SLACK = 40, MOVING_SLACK = 300, MAX_DETAIL_SLACK = 4000, DETAIL_DIVISOR = 2 };

enum { REST_REACH = 4 };

typedef struct {
    int left, top, right, bottom; /* the last two are just outside */
} Region;

struct GifEncoder {
    double fps;
    bool is_transparent;
    int64_t frame_count;

    Frame pool; /* one row: a fair choice among the pixels sampled */
    int64_t sample_count;
    Random random;
    Quantizer *quantizer;

    Frame wanted, previous; /* this frame and the last, with each pixel opaque or 0 */
    Frame shown;            /* what a player has on its screen */
    GifTarget *targets;
    uint8_t *row;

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
    gif->is_transparent = is_transparent;
    gif->quantizer = quantizer_create(error);
    if (!gif->quantizer || !frame_resize(&gif->pool, POOL_SIZE, 1, false, error)) {
        gif_destroy(gif);
        return NULL;
    }
    gif->pool.pixels[0] = 0; /* stands in if every sample is a hole */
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
    frame_free(&gif->pool);
    frame_free(&gif->wanted);
    frame_free(&gif->previous);
    frame_free(&gif->shown);
    free(gif->targets);
    free(gif->row);
    free(gif);
}

/* A GIF's pixel is opaque or a hole. */
static Pixel flatten(const GifEncoder *gif, Pixel pixel)
{
    if (!gif->is_transparent)
        return pixel | pixel_rgb(0, 0, 0);
    return pixel_is_hole(pixel) ? 0 : pixel_unpremultiply(pixel);
}

void gif_sample(GifEncoder *gif, const Frame *frame)
{
    for (int i = 0; i < SAMPLES_PER_FRAME && gif->sample_count < INT32_MAX; i++) {
        const Pixel *row = frame_row(frame, random_below(&gif->random, frame->height));
        Pixel sample = flatten(gif, row[random_below(&gif->random, frame->width)]);
        if (sample == 0)
            continue;
        int seen = (int)gif->sample_count++;
        int slot = seen < POOL_SIZE ? seen : random_below(&gif->random, seen + 1);
        if (slot < POOL_SIZE)
            gif->pool.pixels[slot] = sample;
    }
}

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    GifEncoder *gif = file->UserData;
    if (gif->out)
        buffer_append(gif->out, bytes, (size_t)count);
    return count;
}

static bool write_header(GifEncoder *gif)
{
    static const char APPLICATION[] = "NETSCAPE2.0";
    static const uint8_t LOOP_FOR_EVER[] = {1, 0, 0};
    const ColorTable *table = quantizer_table(gif->quantizer);
    GifColorType colors[GIF_KEEP + 1] = {0};
    for (int i = 0; i < table->count; i++)
        colors[i] = (GifColorType){(GifByteType)pixel_channel(table->colors[i], 0),
                                   (GifByteType)pixel_channel(table->colors[i], 1),
                                   (GifByteType)pixel_channel(table->colors[i], 2)};
    ColorMapObject map = {.ColorCount = GIF_KEEP + 1, .BitsPerPixel = 8, .Colors = colors};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->shown.width, gif->shown.height, 8, GIF_KEEP, &map) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof APPLICATION - 1, APPLICATION) &&
           EGifPutExtensionBlock(gif->file, sizeof LOOP_FOR_EVER, LOOP_FOR_EVER) &&
           EGifPutExtensionTrailer(gif->file);
}

static bool make_blank(Frame *frame, int width, int height, Error *error)
{
    if (!frame_resize(frame, width, height, false, error))
        return false;
    for (size_t i = 0; i < frame->stride * (size_t)height; i++)
        frame->pixels[i] = 0;
    return true;
}

static bool begin(GifEncoder *gif, const Frame *frame, Error *error)
{
    int width = frame->width, height = frame->height;
    if (width > MAX_FIELD || height > MAX_FIELD)
        return error_set(error, "a GIF has at most %d pixels a side", MAX_FIELD);
    if (gif->sample_count == 0)
        gif_sample(gif, frame);
    gif->pool.width = int_clamp((int)gif->sample_count, 1, POOL_SIZE);
    quantizer_adapt(gif->quantizer, &gif->pool, QUANTIZER_MAX_COLORS);

    gif->targets = calloc((size_t)width * (size_t)height, sizeof *gif->targets);
    gif->row = malloc((size_t)width);
    gif->file = EGifOpen(gif, write_bytes, NULL);
    bool ok = gif->targets && gif->row && gif->file &&
              make_blank(&gif->wanted, width, height, error) &&
              make_blank(&gif->previous, width, height, error) &&
              make_blank(&gif->shown, width, height, error) && write_header(gif);
    return ok || error_out_of_memory(error);
}

static void take_frame(GifEncoder *gif, const Frame *frame)
{
    Frame spare = gif->previous;
    gif->previous = gif->wanted;
    gif->wanted = spare;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            frame_row(&gif->wanted, y)[x] = flatten(gif, frame_row(frame, y)[x]);
}

/* One pixel may keep its colour by chance, so this asks the same of those beside it. */
static bool is_at_rest(const GifEncoder *gif, int x, int y)
{
    const Pixel *now = frame_row(&gif->wanted, y), *before = frame_row(&gif->previous, y);
    int last = int_min(x + REST_REACH, gif->wanted.width - 1);
    for (int i = int_max(x - REST_REACH, 0); i <= last; i++)
        if (now[i] != before[i])
            return false;
    return true;
}

static int slack_at(const GifEncoder *gif, int x, int y)
{
    const Frame *wanted = &gif->wanted;
    const Pixel *row = frame_row(wanted, y);
    if (is_at_rest(gif, x, y))
        return RESTING_SLACK;
    int across = gif_distance(row[int_max(x - 1, 0)], row[int_min(x + 1, wanted->width - 1)]);
    int down = gif_distance(frame_row(wanted, int_max(y - 1, 0))[x],
                            frame_row(wanted, int_min(y + 1, wanted->height - 1))[x]);
    return MOVING_SLACK + int_min((across + down) / DETAIL_DIVISOR, MAX_DETAIL_SLACK);
}

static GifTarget target_at(const GifEncoder *gif, int x, int y, uint8_t nearest)
{
    Pixel color = frame_row(&gif->wanted, y)[x];
    if (color == 0)
        return (GifTarget){.tolerance = -1, .index = GIF_KEEP};
    Pixel best = quantizer_table(gif->quantizer)->colors[nearest];
    return (GifTarget){.color = color,
                       .shown = frame_row(&gif->shown, y)[x],
                       .tolerance = gif_distance(color, best) + slack_at(gif, x, y),
                       .index = nearest};
}

static bool needs_drawing(const GifTarget *target)
{
    return target->color != 0 &&
           (target->shown == 0 || gif_distance(target->color, target->shown) > target->tolerance);
}

/* Sets a target for every pixel. Returns the bounds of those that need drawing, or one pixel. */
static Region set_targets(GifEncoder *gif)
{
    int width = gif->wanted.width, height = gif->wanted.height;
    Region region = {.left = width, .top = height};
    GifTarget *target = gif->targets;
    for (int y = 0; y < height; y++) {
        quantizer_map_row(gif->quantizer, &gif->wanted, y, false, gif->row);
        for (int x = 0; x < width; x++, target++) {
            *target = target_at(gif, x, y, gif->row[x]);
            if (needs_drawing(target))
                region = (Region){int_min(region.left, x), int_min(region.top, y),
                                  int_max(region.right, x + 1), y + 1};
        }
    }
    return region.bottom > 0 ? region : (Region){0, 0, 1, 1};
}

/* Moves the targets inside `region` to the front, and counts them. */
static size_t crop_targets(GifEncoder *gif, Region region)
{
    size_t count = 0;
    for (int y = region.top; y < region.bottom; y++)
        for (int x = region.left; x < region.right; x++)
            gif->targets[count++] = gif->targets[(size_t)y * (size_t)gif->wanted.width + (size_t)x];
    return count;
}

/* In hundredths of a second. Times are rounded, not delays, so that errors do not add up. */
static int next_delay(GifEncoder *gif)
{
    double start = round((double)gif->frame_count * 100 / gif->fps);
    double end = round((double)++gif->frame_count * 100 / gif->fps);
    return (int)fmin(end - start, MAX_FIELD);
}

/* A hole cannot be drawn over a colour, so where there are holes each image is erased after use. */
static bool write_control(GifEncoder *gif)
{
    GraphicsControlBlock control = {.DisposalMode =
                                        gif->is_transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
                                    .DelayTime = next_delay(gif),
                                    .TransparentColor = GIF_KEEP};
    GifByteType bytes[4];
    int count = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, count, bytes);
}

static bool write_image(GifEncoder *gif, Region region)
{
    const ColorTable *table = quantizer_table(gif->quantizer);
    const GifTarget *target = gif->targets;
    int width = region.right - region.left, height = region.bottom - region.top;
    bool ok = EGifPutImageDesc(gif->file, region.left, region.top, width, height, false, NULL);
    for (int y = region.top; ok && y < region.bottom; y++) {
        Pixel *shown = frame_row(&gif->shown, y) + region.left;
        for (int x = 0; x < width; x++, target++) {
            gif->row[x] = target->index;
            if (target->index != GIF_KEEP && !gif->is_transparent)
                shown[x] = table->colors[target->index];
        }
        ok = EGifPutLine(gif->file, gif->row, width);
    }
    return ok;
}

bool gif_encode(GifEncoder *gif, Buffer *out, const Frame *frame, Error *error)
{
    gif->out = out;
    if (!gif->file && !begin(gif, frame, error))
        return false;
    if (frame->width != gif->shown.width || frame->height != gif->shown.height)
        return error_set(error, "the frames of a GIF must be of one size");
    take_frame(gif, frame);
    Region region = set_targets(gif);
    gif_choose_phrases(gif->targets, crop_targets(gif, region), quantizer_table(gif->quantizer));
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

static bool refuse(Error *error)
{
    return error_set(error, "writing a GIF needs giflib, which this build lacks");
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
