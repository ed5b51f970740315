#include "cell/palette.h"

#include "math/scalar.h"

#include <math.h>

enum { FIRST_CUBE = 16, FIRST_GREY = 232, ENTRIES = 256 };
enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, GREY, BRIGHT, WHITE = BRIGHT + GREY };

static int cube_level(int step)
{
    return step > 0 ? 55 + 40 * step : 0;
}

Pixel palette_color(int index)
{
    static const uint8_t BASIC[FIRST_CUBE][3] = {
        {0, 0, 0},     {205, 0, 0},     {0, 205, 0},     {205, 205, 0},  {0, 0, 238}, {205, 0, 205},
        {0, 205, 205}, {229, 229, 229}, {127, 127, 127}, {255, 0, 0},    {0, 255, 0}, {255, 255, 0},
        {92, 92, 255}, {255, 0, 255},   {0, 255, 255},   {255, 255, 255}};
    if (index < FIRST_CUBE)
        return pixel_rgb(BASIC[index][0], BASIC[index][1], BASIC[index][2]);
    if (index >= FIRST_GREY) {
        int level = 8 + 10 * (index - FIRST_GREY);
        return pixel_rgb(level, level, level);
    }
    int cube = index - FIRST_CUBE;
    return pixel_rgb(cube_level(cube / 36), cube_level(cube / 6 % 6), cube_level(cube % 6));
}

/* Lightness, and a point on the colour wheel whose distance from the middle is `chroma`. */
typedef struct {
    double lightness, x, y, chroma;
} Tone;

static Tone tone_of(Pixel color)
{
    double red = pixel_channel(color, PIXEL_RED), green = pixel_channel(color, PIXEL_GREEN);
    double blue = pixel_channel(color, PIXEL_BLUE);
    double x = red - (green + blue) / 2, y = (green - blue) * sqrt(3) / 2;
    return (Tone){0.299 * red + 0.587 * green + 0.114 * blue, x, y, sqrt(x * x + y * y)};
}

static double mismatch(Tone wanted, Tone offered)
{
    double lightness = offered.lightness - wanted.lightness,
           chroma = offered.chroma - wanted.chroma;
    /* The square of the distance around the wheel. */
    double hue = 2 * (wanted.chroma * offered.chroma - wanted.x * offered.x - wanted.y * offered.y);
    return lightness * lightness + (chroma > 0 ? 0.6 : 0.25) * chroma * chroma + 5 * hue;
}

static int match_256(Pixel color)
{
    Tone wanted = tone_of(color);
    int best = FIRST_CUBE;
    double least = INFINITY;
    for (int index = FIRST_CUBE; index < ENTRIES; index++) {
        double cost = mismatch(wanted, tone_of(palette_color(index)));
        if (cost < least) {
            least = cost;
            best = index;
        }
    }
    return best;
}

/* Themes change these 16, so they are chosen by name: a hue, then dim or bright. */
static int match_16(Pixel color)
{
    int channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = pixel_channel(color, i);
    int high = int_max(channels[0], int_max(channels[1], channels[2]));
    int low = int_min(channels[0], int_min(channels[1], channels[2]));
    if (high < 48)
        return BLACK;
    if (3 * (high - low) < high)
        return high < 72 ? BLACK : high < 170 ? BRIGHT + BLACK : high < 240 ? GREY : WHITE;

    /* An entry's number is a bit each for red, green and blue. Orange counts as yellow, but
     * sky blue not as cyan. */
    int range = high - low, green_needed = channels[0] == high ? 35 : 65;
    int hue = (2 * (channels[0] - low) > range ? RED : 0) |
              (100 * (channels[1] - low) > green_needed * range ? GREEN : 0) |
              (2 * (channels[2] - low) > range ? BLUE : 0);
    /* Blue is so dark that it needs its bright form early; yellow glares in its. */
    int lightness = (int)tone_of(color).lightness;
    if (hue == YELLOW && lightness < 125)
        return BRIGHT + BLACK;
    int bright_from = hue == BLUE                    ? 80
                      : hue == RED || hue == MAGENTA ? 70
                      : hue == GREEN                 ? 140
                                                     : 205;
    return lightness >= bright_from ? BRIGHT + hue : hue;
}

int palette_match(Palette *palette, Colors colors, Pixel color)
{
    if (colors == COLORS_16)
        return match_16(color);

    const int DROPPED = 8 - PALETTE_KEY_BITS;
    int key = 0, rounded[3];
    for (int i = 0; i < 3; i++) {
        int level = pixel_channel(color, i) >> DROPPED;
        key = key << PALETTE_KEY_BITS | level;
        rounded[i] = level * 255 / ((1 << PALETTE_KEY_BITS) - 1);
    }
    if (!palette->known[key])
        palette->known[key] = (uint8_t)match_256(pixel_rgb(rounded[0], rounded[1], rounded[2]));
    return palette->known[key];
}
