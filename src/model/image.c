#include "model/image.h"

#include "config.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_JPEG
#include <jpeglib.h>

#include <jerror.h>
#endif
#ifdef HAVE_WEBP
#include <webp/decode.h>
#endif

Texture *image_create(Model *model, size_t width, size_t height, Error *error)
{
    if (width == 0 || height == 0 || width > TEXTURE_MAX_SIDE || height > TEXTURE_MAX_SIDE) {
        error_set(error, "it is %zux%zu, and the limit is %d on a side", width, height,
                  TEXTURE_MAX_SIDE);
        return NULL;
    }
    if (width * height > MODEL_MAX_TEXELS - model->texel_count) {
        error_set(error, "the model's textures pass the limit of %zu pixels", MODEL_MAX_TEXELS);
        return NULL;
    }
    model->texel_count += width * height;
    return texture_create((int)width, (int)height, error);
}

static int row_bytes(const Texture *texture)
{
    return texture->levels[0].stride * (int)sizeof(Pixel);
}

/* A decoder leaves each row as bytes: red, green, blue and, with four channels, alpha. */
static void bytes_to_pixels(Texture *texture, int channels)
{
    for (int y = 0; y < texture->levels[0].height; y++) {
        Pixel *row = texture_row(texture, 0, y);
        for (ptrdiff_t x = texture->levels[0].width - 1; x >= 0; x--) {
            const uint8_t *bytes = (const uint8_t *)row + x * channels;
            row[x] = pixel_rgba(bytes[0], bytes[1], bytes[2], channels == 4 ? bytes[3] : 255);
        }
    }
}

/* A decoder may leave a texture behind when it fails. */
typedef struct {
    Model *model;
    const uint8_t *bytes;
    size_t size;
    Texture *texture;
} Decoding;

/* A header alone must not cost gigabytes. No PNG file packs its texels tighter than this. */
static bool create_texture(Decoding *decoding, size_t width, size_t height, Error *error)
{
    enum { FREE_TEXELS = 1 << 24, TEXELS_PER_BYTE = 8192 };
    if (width <= TEXTURE_MAX_SIDE && height <= TEXTURE_MAX_SIDE &&
        width * height > FREE_TEXELS + (uint64_t)TEXELS_PER_BYTE * decoding->size)
        error_set(error, "it is %zux%zu, past the limit for an image of %zu bytes", width, height,
                  decoding->size);
    else
        decoding->texture = image_create(decoding->model, width, height, error);
    return decoding->texture;
}

static bool decode_png(Decoding *decoding, Error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, decoding->bytes, decoding->size))
        return error_set(error, "a broken PNG image (%s)", png.message);
    if (!create_texture(decoding, png.width, png.height, error)) {
        png_image_free(&png);
        return false;
    }
    Texture *texture = decoding->texture;
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!png_image_finish_read(&png, NULL, texture_row(texture, 0, 0), row_bytes(texture), NULL))
        return error_set(error, "a broken PNG image (%s)", png.message);
    bytes_to_pixels(texture, 4);
    return true;
}

#ifdef HAVE_JPEG
/* Each scan of a progressive image costs a pass over it all. Encoders write about ten. */
enum { JPEG_MAX_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct state;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Error *error;
} Jpeg;

static void on_jpeg_error(j_common_ptr state)
{
    Jpeg *jpeg = state->client_data;
    char message[JMSG_LENGTH_MAX];
    state->err->format_message(state, message);
    error_set(jpeg->error, "an unreadable JPEG image (%s)", message);
    longjmp(jpeg->escape, 1);
}

/* The library would paint the rest of a truncated image grey. */
static void on_jpeg_message(j_common_ptr state, int level)
{
    if (level < 0 && state->err->msg_code == JWRN_HIT_MARKER)
        on_jpeg_error(state);
}

static void on_jpeg_progress(j_common_ptr state)
{
    Jpeg *jpeg = state->client_data;
    if (jpeg->state.input_scan_number <= JPEG_MAX_SCANS)
        return;
    error_set(jpeg->error, "a JPEG image with more than the limit of %d scans", JPEG_MAX_SCANS);
    longjmp(jpeg->escape, 1);
}

static bool run_jpeg(Jpeg *jpeg, Decoding *decoding)
{
    if (setjmp(jpeg->escape))
        return false;
    j_decompress_ptr state = &jpeg->state;
    jpeg_create_decompress(state);
    state->progress = &jpeg->progress;
    jpeg_mem_src(state, decoding->bytes, decoding->size);
    jpeg_read_header(state, TRUE);
    if (!create_texture(decoding, state->image_width, state->image_height, jpeg->error))
        return false;
    state->out_color_space = JCS_RGB;
    jpeg_start_decompress(state);
    while (state->output_scanline < state->output_height) {
        JSAMPROW row = (JSAMPROW)texture_row(decoding->texture, 0, (int)state->output_scanline);
        jpeg_read_scanlines(state, &row, 1);
    }
    bytes_to_pixels(decoding->texture, 3);
    return true;
}

static bool decode_jpeg(Decoding *decoding, Error *error)
{
    Jpeg jpeg = {.progress.progress_monitor = on_jpeg_progress, .error = error};
    jpeg.state.client_data = &jpeg;
    jpeg.state.err = jpeg_std_error(&jpeg.errors);
    jpeg.errors.error_exit = on_jpeg_error;
    jpeg.errors.emit_message = on_jpeg_message;
    bool ok = run_jpeg(&jpeg, decoding);
    jpeg_destroy_decompress(&jpeg.state);
    return ok;
}
#else
static bool decode_jpeg(Decoding *decoding, Error *error)
{
    (void)decoding;
    return error_set(error, "JPEG needs a termflight built with libjpeg");
}
#endif

#ifdef HAVE_WEBP
static bool decode_webp(Decoding *decoding, Error *error)
{
    int width, height;
    if (!WebPGetInfo(decoding->bytes, decoding->size, &width, &height))
        return error_set(error, "a broken WebP image");
    if (!create_texture(decoding, (size_t)width, (size_t)height, error))
        return false;
    Texture *texture = decoding->texture;
    if (!WebPDecodeRGBAInto(decoding->bytes, decoding->size, (uint8_t *)texture_row(texture, 0, 0),
                            (size_t)row_bytes(texture) * (size_t)height, row_bytes(texture)))
        return error_set(error, "a broken or animated WebP image");
    bytes_to_pixels(texture, 4);
    return true;
}
#else
static bool decode_webp(Decoding *decoding, Error *error)
{
    (void)decoding;
    return error_set(error, "WebP needs a termflight built with libwebp");
}
#endif

static bool has_mark(const Decoding *decoding, size_t offset, const char *mark)
{
    return decoding->size >= offset + strlen(mark) &&
           memcmp(decoding->bytes + offset, mark, strlen(mark)) == 0;
}

static bool decode(Decoding *decoding, Error *error)
{
    if (has_mark(decoding, 0, "\x89PNG"))
        return decode_png(decoding, error);
    if (has_mark(decoding, 0, "\xFF\xD8\xFF"))
        return decode_jpeg(decoding, error);
    if (has_mark(decoding, 0, "RIFF") && has_mark(decoding, 8, "WEBP"))
        return decode_webp(decoding, error);
    return error_set(error, "not a PNG, JPEG or WebP image");
}

Texture *image_decode(Model *model, const void *bytes, size_t size, Error *error)
{
    Decoding decoding = {.model = model, .bytes = bytes, .size = size};
    if (decode(&decoding, error))
        return decoding.texture;
    free(decoding.texture);
    return NULL;
}

bool image_has_transparency(Texture *texture)
{
    Pixel common = pixel_rgb(0, 0, 0);
    for (int y = 0; y < texture->levels[0].height; y++) {
        const Pixel *row = texture_row(texture, 0, y);
        for (int x = 0; x < texture->levels[0].width; x++)
            common &= row[x];
    }
    return pixel_channel(common, PIXEL_ALPHA) != 255;
}

bool image_add(Model *model, Texture *texture, Wrap wrap_u, Wrap wrap_v, ModelImage *image,
               Error *error)
{
    texture_finish(texture, wrap_u, wrap_v);
    if (!scene_add_texture(&model->scene, texture, error))
        return false;
    *image = (ModelImage){texture, image_has_transparency(texture)};
    return true;
}

bool image_load(Model *model, const void *bytes, size_t size, Wrap wrap_u, Wrap wrap_v,
                ModelImage *image, Error *error)
{
    Texture *texture = image_decode(model, bytes, size, error);
    return texture && image_add(model, texture, wrap_u, wrap_v, image, error);
}
