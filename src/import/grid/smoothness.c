#include "import/grid/smoothness.h"

#include <math.h>

static void add_square(MeanSquare *mean, double value)
{
    mean->sum += isnan(value) ? 0 : value * value;
    mean->count += !isnan(value);
}

void smoothness_add_row(Smoothness *smoothness, const float *row, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double value = row[i];
        if (smoothness->spread.count == 0)
            smoothness->first = value;
        smoothness->sum += isnan(value) ? 0 : value - smoothness->first;
        add_square(&smoothness->spread, value - smoothness->first);
        add_square(&smoothness->across, i > 0 ? value - row[i - 1] : NAN);
        add_square(&smoothness->down, smoothness->rows > 0 ? value - smoothness->above[i] : NAN);
        smoothness->above[i] = row[i];
    }
    smoothness->columns = count;
    smoothness->rows++;
}

bool smoothness_suits_heights(const Smoothness *smoothness)
{
    const double MOST_RATIO = 0.25;
    MeanSquare across = smoothness->across, down = smoothness->down, spread = smoothness->spread;
    if (smoothness->rows < SMOOTHNESS_LEAST_SIDE || smoothness->columns < SMOOTHNESS_LEAST_SIDE ||
        across.count == 0 || down.count == 0)
        return false;
    double mean = smoothness->sum / spread.count,
           variance = spread.sum / spread.count - mean * mean;
    return fmax(across.sum / across.count, down.sum / down.count) < MOST_RATIO * variance;
}
