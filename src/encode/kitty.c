#include "encode/kitty.h"

#include <stdlib.h>
#include <zlib.h>

/* The protocol allows 4096 characters of base64 in a chunk. */
enum { CHUNK_BYTES = 4096 / 4 * 3, CHANNELS = 3 };

struct KittyEncoder {
    z_stream stream;
    Buffer row, compressed;
};

KittyEncoder *kitty_create(Error *error)
{
    KittyEncoder *encoder = calloc(1, sizeof *encoder);
    if (encoder && deflateInit(&encoder->stream, Z_BEST_SPEED) == Z_OK)
        return encoder;
    free(encoder);
    error_out_of_memory(error);
    return NULL;
}

void kitty_destroy(KittyEncoder *encoder)
{
    if (!encoder)
        return;
    deflateEnd(&encoder->stream);
    buffer_free(&encoder->row);
    buffer_free(&encoder->compressed);
    free(encoder);
}

static void copy_row(uint8_t *to, KittyImage image, int y)
{
    int step = 1 << image.dropped_bits;
    const Pixel *row = frame_row(image.frame, y);
    for (int x = 0; x < image.frame->width; x++)
        for (int channel = 0; channel < CHANNELS; channel++)
            *to++ = (uint8_t)((pixel_channel(row[x], channel) & -step) | step / 2);
}

/* Leaves the zlib stream in `compressed`. False if memory runs out. */
static bool compress_image(KittyEncoder *encoder, KittyImage image)
{
    z_stream *stream = &encoder->stream;
    deflateReset(stream);
    buffer_clear(&encoder->compressed);
    size_t row_size = (size_t)image.frame->width * CHANNELS;
    size_t bound = deflateBound(stream, row_size * (size_t)image.frame->height);
    uint8_t *row = (uint8_t *)buffer_reserve(&encoder->row, row_size);
    stream->next_out = (Bytef *)buffer_reserve(&encoder->compressed, bound);
    stream->avail_out = (uInt)bound;
    if (!row || !stream->next_out)
        return false;
    for (int y = 0; y < image.frame->height; y++) {
        copy_row(row, image, y);
        stream->next_in = row;
        stream->avail_in = (uInt)row_size;
        deflate(stream, Z_NO_FLUSH);
    }
    bool is_whole = deflate(stream, Z_FINISH) == Z_STREAM_END;
    encoder->compressed.length = stream->total_out;
    return is_whole;
}

static void append_base64(Buffer *out, const uint8_t *bytes, size_t count)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = (count + 2) / 3 * 4;
    char *to = buffer_reserve(out, length);
    if (!to)
        return;
    for (size_t at = 0; at < count; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < count ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *to++ = (char)(at + i <= count ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
    }
    out->length += length;
}

void kitty_encode(KittyEncoder *encoder, Buffer *out, KittyImage image)
{
    if (!compress_image(encoder, image)) {
        out->failed = true;
        return;
    }
    buffer_printf(out, "\033_Ga=T,f=24,o=z,s=%d,v=%d,", image.frame->width, image.frame->height);
    if (image.id != 0)
        buffer_printf(out, "i=%d,p=1,c=%d,r=%d,z=%d,C=1,", image.id, image.columns, image.rows,
                      image.layer);
    const Buffer *compressed = &encoder->compressed;
    for (size_t at = 0; at < compressed->length; at += CHUNK_BYTES) {
        bool has_more = compressed->length - at > CHUNK_BYTES;
        buffer_printf(out, "%sq=2,m=%d;", at > 0 ? "\033_G" : "", has_more);
        append_base64(out, (const uint8_t *)compressed->bytes + at,
                      has_more ? CHUNK_BYTES : compressed->length - at);
        buffer_append_text(out, "\033\\");
    }
}

void kitty_delete_layer(Buffer *out, int layer)
{
    buffer_printf(out, "\033_Ga=d,d=Z,z=%d,q=2\033\\", layer);
}

bool kitty_encode_still(Buffer *out, const Frame *frame, Error *error)
{
    KittyEncoder *encoder = kitty_create(error);
    if (!encoder)
        return false;
    kitty_encode(encoder, out, (KittyImage){.frame = frame});
    kitty_destroy(encoder);
    return !out->failed || error_out_of_memory(error);
}
