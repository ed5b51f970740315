/* TGA and BMP images, with stb_image. */
#include "base/byte_order.h"
#include "helper/bmp.h"
#include "helper/jobs.h"
#include "import/image/tga_header.h"

#include <limits.h>
#include <stb_image.h>

static bool decode(const char *format, const void *bytes, size_t size, Orientation orientation,
                   Buffer *reply, Error *error)
{
    int width, height, channels;
    Pixel *pixels = (Pixel *)stbi_load_from_memory(bytes, size < INT_MAX ? (int)size : INT_MAX,
                                                   &width, &height, &channels, STBI_rgb_alpha);
    if (!pixels)
        return error_set(error, "an unreadable %s image (%s)", format, stbi_failure_reason());
    size_t count = (size_t)width * (size_t)height;
    Pixel any = 0;
    for (size_t i = 0; i < count; i++)
        any |= pixels[i] = little_endian_32(pixels[i]);
    /* Programs that do not use the alpha channel often fill it with zeros. */
    for (size_t i = 0; pixel_alpha(any) == 0 && i < count; i++)
        pixels[i] |= pixel_rgb(0, 0, 0);
    image_job_reply(pixels, (size_t)width, (size_t)height, orientation, reply);
    stbi_image_free(pixels);
    return true;
}

/* stb_image would make up the pixels that a truncated file lacks. */
static bool has_all_pixels(const ImageJob *job, const TgaHeader *tga)
{
    enum { PACKET_IS_RUN = 0x80 };
    size_t count = tga->width * tga->height, at = tga->pixel_offset, done = 0;
    if (!tga->is_run_length_encoded)
        return at + count * tga->pixel_size <= job->size;
    while (done < count && at < job->size) {
        size_t packet = job->bytes[at], length = packet % PACKET_IS_RUN + 1;
        at += 1 + (packet & PACKET_IS_RUN ? 1 : length) * tga->pixel_size;
        done += length;
    }
    return done >= count && at <= job->size;
}

bool decode_tga(Message request, Buffer *reply, Error *error)
{
    ImageJob job = image_job_open(request);
    TgaHeader tga;
    if (!tga_header_read(job.bytes, job.size, &tga))
        return error_set(error, "not a TGA image");
    if (!image_job_check_size(&job, tga.width, tga.height, error))
        return false;
    if (tga.first_palette_index > 0)
        return error_set(error, "a TGA palette that does not start at index 0 is unsupported");
    if (!has_all_pixels(&job, &tga))
        return error_set(error, "a truncated TGA image");
    /* stb_image handles only the vertical direction. */
    return decode("TGA", job.bytes, job.size,
                  (Orientation){.is_right_to_left = tga.is_right_to_left}, reply, error);
}

bool decode_bmp(Message request, Buffer *reply, Error *error)
{
    ImageJob job = image_job_open(request);
    Buffer normalized = {0};
    bool ok = bmp_normalize(&job, &normalized, error) &&
              decode("BMP", normalized.bytes, normalized.length, (Orientation){0}, reply, error);
    buffer_free(&normalized);
    return ok;
}
