#include "math/noise.h"

#include "base/random.h"
#include "math/scalar.h"

#include <math.h>

static double lattice_value(int x, int y, int period)
{
    uint64_t column = (uint64_t)((x % period + period) % period);
    uint64_t row = (uint64_t)((y % period + period) % period);
    Random random = {(uint64_t)period << 40 | row << 20 | column};
    return random_between(&random, -1, 1);
}

double value_noise(double x, double y, int period)
{
    int left = (int)floor(x), top = (int)floor(y);
    double across = smoothstep(x - left);
    double upper =
        lerp(lattice_value(left, top, period), lattice_value(left + 1, top, period), across);
    double lower = lerp(lattice_value(left, top + 1, period),
                        lattice_value(left + 1, top + 1, period), across);
    return lerp(upper, lower, smoothstep(y - top));
}
