#include "import/image/decode.h"

#include "base/array.h"
#include "base/missing_library.h"
#include "config.h"
#include "import/helper/process.h"
#include "import/image/limits.h"
#include "import/image/png_callbacks.h"
#include "import/image/tga_header.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#ifdef HAVE_JPEG
#include <jpeglib.h>

#include <jerror.h>
#endif
#ifdef HAVE_WEBP
#include <webp/decode.h>
#endif

/* A decoder may leave a texture behind when it fails. */
typedef struct {
    DecodeRequest *request;
    const uint8_t *bytes;
    size_t size;
    Texture *texture;
    size_t max_texels; /* in the finest level of the result */
} Decoding;

/* Where a decoder finishes its rows in order, the levels that are not wanted never take memory. */
static bool create_texture(Decoding *decoding, size_t width, size_t height, bool is_in_order,
                           Error *error)
{
    DecodeRequest *request = decoding->request;
    if (!image_check_file(width, height, request->texel_count, decoding->size, error))
        return false;
    request->texel_count += width * height;
    if (request->mode == DECODE_CHECK)
        decoding->max_texels = 1;
    else if (request->mode == DECODE_MIPMAP && width * height > request->max_whole_texels)
        decoding->max_texels = request->max_texels;
    bool is_coarse = is_in_order || request->mode == DECODE_CHECK;
    decoding->texture = texture_create_coarse((int)width, (int)height,
                                              is_coarse ? decoding->max_texels : SIZE_MAX, error);
    if (!decoding->texture)
        return false;
    decoding->texture->wrap_u = request->wrap_u;
    decoding->texture->wrap_v = request->wrap_v;
    return true;
}

static bool report(const Decoding *decoding, double share, Error *error)
{
    return progress_report(decoding->request->progress, "decoding", share, error);
}

/* Row y of level 0 holds Pixels. */
static bool finish_row(const Decoding *decoding, int y, Error *error)
{
    if (decoding->request->mode == DECODE_MIPMAP)
        texture_finish_row(decoding->texture, y);
    return report(decoding, (double)y / decoding->texture->levels[0].height, error);
}

/* The same, but it holds bytes: red, green, blue and, with four channels, alpha. */
static inline bool finish_row_of_bytes(const Decoding *decoding, int y, int channels, Error *error)
{
    if (decoding->request->mode == DECODE_CHECK)
        return true;
    Pixel *row = texture_row(decoding->texture, 0, y);
    for (ptrdiff_t x = decoding->texture->levels[0].width - 1; x >= 0; x--) {
        const uint8_t *bytes = (const uint8_t *)row + x * channels;
        row[x] = pixel_rgba(bytes[0], bytes[1], bytes[2], channels == 4 ? bytes[3] : 255);
    }
    return finish_row(decoding, y, error);
}

/* Inflating a large file only to check it is slow, and truncation or damage shows in its chunks.
 * Each is a length, a type, the data, and a CRC of the last two. */
static bool is_large_intact_png(const Decoding *decoding)
{
    enum { LARGE_BYTES = 256 << 10, SIGNATURE_BYTES = 8, FIELD = 4, OVERHEAD = 3 * FIELD };
    if (decoding->size < LARGE_BYTES)
        return false;
    for (size_t at = SIGNATURE_BYTES; decoding->size - at >= OVERHEAD;) {
        const uint8_t *type = decoding->bytes + at + FIELD;
        size_t length = png_get_uint_32(decoding->bytes + at);
        if (length > decoding->size - at - OVERHEAD ||
            crc32_z(0, type, FIELD + length) != png_get_uint_32(type + FIELD + length))
            return false;
        if (memcmp(type, "IEND", FIELD) == 0)
            return true;
        at += OVERHEAD + length;
    }
    return false;
}

/* Samples are taken as sRGB whatever gAMA, cHRM or iCCP say, as glTF requires. libpng's simplified
 * API cannot do that. */
static bool run_png(png_structp png, png_infop info, Decoding *decoding, Error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips all but tRNS */
    png_read_info(png, info);
    if (!create_texture(decoding, png_get_image_width(png, info), png_get_image_height(png, info),
                        png_get_interlace_type(png, info) == PNG_INTERLACE_NONE, error))
        return false;
    if (decoding->request->mode == DECODE_CHECK && is_large_intact_png(decoding))
        return true;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    Texture *texture = decoding->texture;
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < texture->levels[0].height; y++) {
            png_read_row(png, (png_bytep)texture_row(texture, 0, y), NULL);
            if (!(pass == passes ? finish_row_of_bytes(decoding, y, 4, error)
                                 : report(decoding, 0, error)))
                return false;
        }
    }
    return true;
}

static bool decode_png(Decoding *decoding, Error *error)
{
    Message unread = {(const char *)decoding->bytes, decoding->size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &unread, read_png_bytes);
    bool ok = info ? run_png(png, info, decoding, error) : error_out_of_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

#ifdef HAVE_JPEG
/* Each scan of a progressive image costs a pass over it all. Encoders write about ten. */
enum { JPEG_MAX_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct state;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    const Decoding *decoding;
    Error *error;
} Jpeg;

static void on_jpeg_error(j_common_ptr state)
{
    Jpeg *jpeg = state->client_data;
    char message[JMSG_LENGTH_MAX];
    state->err->format_message(state, message);
    error_set(jpeg->error, "an unreadable JPEG image (%s)", message);
    longjmp(jpeg->on_failure, 1);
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
    if (!report(jpeg->decoding, 0, jpeg->error))
        longjmp(jpeg->on_failure, 1);
    if (jpeg->state.input_scan_number <= JPEG_MAX_SCANS)
        return;
    error_set(jpeg->error, "a JPEG image with more than the limit of %d scans", JPEG_MAX_SCANS);
    longjmp(jpeg->on_failure, 1);
}

static bool run_jpeg(Jpeg *jpeg, Decoding *decoding)
{
    if (setjmp(jpeg->on_failure))
        return false;
    j_decompress_ptr state = &jpeg->state;
    jpeg_create_decompress(state);
    state->progress = &jpeg->progress;
    jpeg_mem_src(state, decoding->bytes, decoding->size);
    jpeg_read_header(state, TRUE);
    if (!create_texture(decoding, state->image_width, state->image_height, true, jpeg->error))
        return false;
    state->out_color_space = JCS_RGB;
    if (decoding->request->mode == DECODE_CHECK)
        state->scale_denom = DCTSIZE * state->scale_num; /* all is read, but little transformed */
    jpeg_start_decompress(state);
    while (state->output_scanline < state->output_height) {
        int y = (int)state->output_scanline;
        JSAMPROW row = (JSAMPROW)texture_row(decoding->texture, 0, y);
        jpeg_read_scanlines(state, &row, 1);
        if (!finish_row_of_bytes(decoding, y, 3, jpeg->error))
            return false;
    }
    return true;
}

static bool decode_jpeg(Decoding *decoding, Error *error)
{
    Jpeg jpeg = {
        .progress.progress_monitor = on_jpeg_progress, .decoding = decoding, .error = error};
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
    return error_missing_library(error, "JPEG", "libjpeg", "convert the image to PNG");
}
#endif

#ifdef HAVE_WEBP
/* The library gets the file a part at a time, so that it can be cancelled. */
static bool run_webp(const Decoding *decoding, WebPDecoderConfig *config, Error *error)
{
    enum { PARTS = 32 };
    WebPIDecoder *decoder = WebPIDecode(NULL, 0, config);
    if (!decoder)
        return error_out_of_memory(error);
    VP8StatusCode status = VP8_STATUS_SUSPENDED;
    bool ok = true;
    for (size_t part = 1; ok && part <= PARTS && status == VP8_STATUS_SUSPENDED; part++) {
        status = WebPIUpdate(decoder, decoding->bytes, decoding->size * part / PARTS);
        ok = report(decoding, (double)part / PARTS, error);
    }
    WebPIDelete(decoder);
    return ok && (status == VP8_STATUS_OK || error_set(error, "a broken or animated WebP image"));
}

static bool decode_webp(Decoding *decoding, Error *error)
{
    int width, height;
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) ||
        !WebPGetInfo(decoding->bytes, decoding->size, &width, &height))
        return error_set(error, "a broken WebP image");
    if (!create_texture(decoding, (size_t)width, (size_t)height, false, error))
        return false;
    int rows = height, stride = decoding->texture->levels[0].stride * (int)sizeof(Pixel);
    if (decoding->request->mode == DECODE_CHECK) { /* the last row needs all of the file */
        rows = 1;
        config.options = (WebPDecoderOptions){
            .use_cropping = 1, .crop_top = height - 1, .crop_width = width, .crop_height = 1};
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){(uint8_t *)texture_row(decoding->texture, 0, 0), stride,
                                            (size_t)stride * (size_t)rows};
    bool ok = run_webp(decoding, &config, error);
    for (int y = 0; ok && y < rows; y++)
        ok = finish_row_of_bytes(decoding, y, 4, error);
    return ok;
}
#else
static bool decode_webp(Decoding *decoding, Error *error)
{
    (void)decoding;
    return error_missing_library(error, "WebP", "libwebp", "convert the image to PNG");
}
#endif

static bool take_pixels(void *context, RecordKind kind, Message body, Error *error)
{
    Decoding *decoding = context;
    HelperPixels sent;
    if (kind != RECORD_PIXELS || decoding->texture || !message_take(&body, &sent, sizeof sent) ||
        body.size != sent.width * sent.height * sizeof(Pixel))
        return helper_refuse_reply(error);
    if (!create_texture(decoding, sent.width, sent.height, true, error))
        return false;
    for (int y = 0; y < (int)sent.height; y++) {
        message_take(&body, texture_row(decoding->texture, 0, y), sent.width * sizeof(Pixel));
        if (!finish_row(decoding, y, error))
            return false;
    }
    return true;
}

/* For the formats whose libraries are not made for untrusted input. */
static bool decode_in_helper(HelperJob job, Decoding *decoding, Error *error)
{
    Buffer request = {0};
    buffer_append(&request, &(HelperImageFile){decoding->request->texel_count},
                  sizeof(HelperImageFile));
    buffer_append(&request, decoding->bytes, decoding->size);
    HelperRun run = helper_prepare_run(job, &request, decoding->size, decoding->request->progress);
    run.handle = take_pixels;
    run.context = decoding;
    bool ok = helper_run(&run, error) && (decoding->texture || helper_refuse_reply(error));
    buffer_free(&request);
    return ok;
}

static bool has_signature(const Decoding *decoding, size_t offset, const char *signature)
{
    return decoding->size >= offset + strlen(signature) &&
           memcmp(decoding->bytes + offset, signature, strlen(signature)) == 0;
}

/* The byte order, and then 42 in that order, or 43 for BigTIFF. */
static bool is_tiff(const Decoding *decoding)
{
    static const char SIGNATURES[][5] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (size_t i = 0; decoding->size >= 4 && i < ARRAY_LENGTH(SIGNATURES); i++)
        if (memcmp(decoding->bytes, SIGNATURES[i], 4) == 0)
            return true;
    return false;
}

static bool decode(Decoding *decoding, Error *error)
{
    if (has_signature(decoding, 0, "\x89PNG"))
        return decode_png(decoding, error);
    if (has_signature(decoding, 0, "\xFF\xD8\xFF"))
        return decode_jpeg(decoding, error);
    if (has_signature(decoding, 0, "RIFF") && has_signature(decoding, 8, "WEBP"))
        return decode_webp(decoding, error);
    if (has_signature(decoding, 0, "BM"))
        return decode_in_helper(HELPER_BMP, decoding, error);
    if (is_tiff(decoding))
        return decode_in_helper(HELPER_TIFF, decoding, error);
    if (tga_header_read(decoding->bytes, decoding->size, &(TgaHeader){0}))
        return decode_in_helper(HELPER_TGA, decoding, error);
    return error_set(error, "not a PNG, JPEG, WebP, TGA, BMP or TIFF image");
}

Texture *decode_image(DecodeRequest *request, Error *error)
{
    Decoding decoding = {request, request->bytes, request->size, NULL, SIZE_MAX};
    if (!decode(&decoding, error)) {
        texture_destroy(decoding.texture);
        return NULL;
    }
    return texture_drop_levels(decoding.texture, decoding.max_texels);
}
