#include "encode/y4m.h"

#include "math/scalar.h"

#include <math.h>

/* One of Y, Cb and Cr, from 8-bit red, green and blue. Weights are in 65536ths. */
typedef struct {
    int offset, red, green, blue;
} Component;

static const Component LUMA = {16, 16829, 33039, 6416};
static const Component BLUE_DIFFERENCE = {128, -9714, -19070, 28784};
static const Component RED_DIFFERENCE = {128, 28784, -24103, -4681};

void y4m_encode_header(Buffer *out, int width, int height, double fps)
{
    long frames = lround(fps * 1000), seconds = 1000;
    for (; seconds > 1 && frames % 10 == 0; seconds /= 10)
        frames /= 10;
    buffer_printf(out, "YUV4MPEG2 W%d H%d F%ld:%ld Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", width,
                  height, frames, seconds);
}

/* In 65536ths, with a half added for rounding. */
static int weigh(Component component, Pixel pixel)
{
    return (component.offset << 16) + (1 << 15) + component.red * pixel_channel(pixel, PIXEL_RED) +
           component.green * pixel_channel(pixel, PIXEL_GREEN) +
           component.blue * pixel_channel(pixel, PIXEL_BLUE);
}

static uint8_t *write_luma(uint8_t *to, const Frame *frame)
{
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            *to++ = (uint8_t)(weigh(LUMA, frame_row(frame, y)[x]) >> 16);
    return to;
}

/* The mean of each 2 x 2 pixels. An odd size repeats its last row or column. */
static uint8_t *write_chroma(uint8_t *to, const Frame *frame, Component component)
{
    for (int y = 0; y < frame->height; y += 2) {
        const Pixel *top = frame_row(frame, y);
        const Pixel *bottom = frame_row(frame, int_min(y + 1, frame->height - 1));
        for (int left = 0; left < frame->width; left += 2) {
            int right = int_min(left + 1, frame->width - 1);
            int sum = weigh(component, top[left]) + weigh(component, top[right]) +
                      weigh(component, bottom[left]) + weigh(component, bottom[right]);
            *to++ = (uint8_t)(sum >> 18);
        }
    }
    return to;
}

void y4m_encode_frame(Buffer *out, const Frame *frame)
{
    size_t width = (size_t)frame->width, height = (size_t)frame->height;
    size_t size = width * height + 2 * ((width + 1) / 2) * ((height + 1) / 2);
    buffer_append_text(out, "FRAME\n");
    uint8_t *to = (uint8_t *)buffer_reserve(out, size);
    if (!to)
        return;
    to = write_luma(to, frame);
    to = write_chroma(to, frame, BLUE_DIFFERENCE);
    write_chroma(to, frame, RED_DIFFERENCE);
    out->length += size;
}
