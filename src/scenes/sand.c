#include "scenes/sand.h"

#include "math/noise.h"
#include "math/scalar.h"

#include <math.h>

enum { SIDE = 256 };

static double pattern(double u, double v, int features)
{
    return value_noise(u * features, v * features, features);
}

/* From about -1 to 1. It is soft, as fine detail costs a terminal many bytes and shows little. */
static double sand_tone(double u, double v)
{
    double blotches = 0.5 * pattern(u, v, 5) + 0.3 * pattern(u, v, 13) + 0.15 * pattern(u, v, 37);
    double phase = 19 * u + 43 * v + 1.6 * pattern(u, v, 9);
    double ripple = 2 * smoothstep(2 * fabs(phase - floor(phase) - 0.5)) - 1;
    return blotches + ripple * (0.16 + 0.14 * pattern(u, v, 7));
}

Texture *sand_texture(Error *error)
{
    Texture *texture = texture_create(SIDE, SIDE, error);
    if (!texture)
        return NULL;
    for (int y = 0; y < SIDE; y++) {
        Pixel *row = texture_row(texture, 0, y);
        for (int x = 0; x < SIDE; x++) {
            double tone = sand_tone((double)x / SIDE, (double)y / SIDE);
            row[x] =
                pixel_rgb((int)(214 + 13 * tone), (int)(174 + 15 * tone), (int)(120 + 15 * tone));
        }
    }
    texture_finish(texture, WRAP_REPEAT, WRAP_REPEAT);
    return texture;
}
