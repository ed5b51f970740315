#include "encode/pen.h"

/* SGR codes are an offset from one of these, which says whose colour changes. */
enum { SGR_FOREGROUND = 30, SGR_BACKGROUND = 40 };
enum { SGR_EXTENDED = 8, SGR_DEFAULT = 9, SGR_BRIGHT = 60 };
enum { EXTENDED_RGB = 2, EXTENDED_PALETTE = 5 };

char *pen_write_number(char *to, int number)
{
    char *end = to + 1;
    for (int rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* A number below 256 and a semicolon. The digits of colours are unpredictable, so leading zeros
 * are overwritten rather than branched around. */
static char *write_parameter(char *to, int number)
{
    *to = (char)('0' + number / 100);
    to += number >= 100;
    *to = (char)('0' + number / 10 % 10);
    to += number >= 10;
    *to++ = (char)('0' + number % 10);
    *to++ = ';';
    return to;
}

static inline char *write_ink(char *to, int layer, Ink ink)
{
    if (ink_is_rgb(ink)) {
        to = write_parameter(write_parameter(to, layer + SGR_EXTENDED), EXTENDED_RGB);
        for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
            to = write_parameter(to, pixel_channel(ink, channel));
        return to;
    }
    if (ink == INK_DEFAULT)
        return write_parameter(to, layer + SGR_DEFAULT);

    int index = ink_palette_index(ink);
    if (index < 16)
        return write_parameter(to, layer + (index < 8 ? index : SGR_BRIGHT + index - 8));
    to = write_parameter(write_parameter(to, layer + SGR_EXTENDED), EXTENDED_PALETTE);
    return write_parameter(to, index);
}

static char *change_pen(char *to, Pen *pen, Pen wanted)
{
    if (wanted.foreground == pen->foreground && wanted.background == pen->background)
        return to;
    *to++ = '\033';
    *to++ = '[';
    if (wanted.foreground == INK_DEFAULT && wanted.background == INK_DEFAULT) {
        to = write_parameter(to, 0);
    } else {
        if (wanted.foreground != pen->foreground)
            to = write_ink(to, SGR_FOREGROUND, wanted.foreground);
        if (wanted.background != pen->background)
            to = write_ink(to, SGR_BACKGROUND, wanted.background);
    }
    to[-1] = 'm'; /* in place of the last semicolon */
    *pen = wanted;
    return to;
}

/* The C library's converters follow the locale, and these bytes must not. */
static char *write_utf8(char *to, uint32_t glyph)
{
    static const uint32_t LEAD_BITS[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (glyph >= 0x80) + (glyph >= 0x800) + (glyph >= 0x10000);
    *to++ = (char)(LEAD_BITS[following] | glyph >> 6 * following);
    while (following-- > 0)
        *to++ = (char)(0x80 | (glyph >> 6 * following & 0x3F));
    return to;
}

char *pen_write_cell(char *to, Pen *pen, Cell cell)
{
    /* A space shows no foreground, so the pen's own will do. */
    Pen wanted = {cell.glyph == ' ' ? pen->foreground : cell.foreground, cell.background};
    return write_utf8(change_pen(to, pen, wanted), cell.glyph);
}

char *pen_reset(char *to, Pen *pen)
{
    return change_pen(to, pen, (Pen){INK_DEFAULT, INK_DEFAULT});
}
