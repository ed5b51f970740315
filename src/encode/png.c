#include "encode/png.h"

#include "math/scalar.h"

#include <png.h>
#include <stdlib.h>

static bool is_opaque(const Frame *frame)
{
    Pixel all = UINT32_MAX;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            all &= frame_row(frame, y)[x];
    return pixel_channel(all, PIXEL_ALPHA) == 255;
}

/* A frame's colours are premultiplied by alpha, and a PNG's are not. */
static uint8_t straight_channel(Pixel pixel, int channel)
{
    int value = pixel_channel(pixel, channel), alpha = pixel_channel(pixel, PIXEL_ALPHA);
    if (channel != PIXEL_ALPHA && alpha > 0 && alpha < 255)
        value = int_min((value * 255 + alpha / 2) / alpha, 255);
    return (uint8_t)value;
}

static void pack_samples(const Frame *frame, int channels, uint8_t *samples)
{
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            for (int channel = 0; channel < channels; channel++)
                *samples++ = straight_channel(frame_row(frame, y)[x], channel);
}

static bool compress_samples(Buffer *out, png_image *image, const uint8_t *samples, Error *error)
{
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(*image);
    char *room = buffer_reserve(out, size);
    if (!room)
        return error_out_of_memory(error);
    if (!png_image_write_to_memory(image, room, &size, 0, samples, 0, NULL))
        return error_set(error, "cannot make the PNG: %s", image->message);
    out->length += size;
    return true;
}

bool png_encode(Buffer *out, const Frame *frame, Error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)frame->width,
                       .height = (png_uint_32)frame->height,
                       .format = is_opaque(frame) ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA};
    size_t channels = PNG_IMAGE_PIXEL_CHANNELS(image.format);
    uint8_t *samples = malloc(channels * image.width * image.height);
    if (!samples)
        return error_out_of_memory(error);
    pack_samples(frame, (int)channels, samples);
    bool ok = compress_samples(out, &image, samples, error);
    free(samples);
    return ok;
}
