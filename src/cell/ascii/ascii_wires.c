#include "cell/ascii/ascii_wires.h"

#include "cell/ascii/ascii_stroke.h"

/* In fully covered pixels. Less than the minimum is no line. Where several lines cross, the glyph
 * shows their density. */
static const float MIN_COVERAGE = 2, MEDIUM_COVERAGE = 7, DENSE_COVERAGE = 16;

/* A greater variance across the principal axis, in square pixels, means several lines. */
static const float MAX_LINE_VARIANCE = 0.75F;

/* Image moments: sums over a cell's pixels, each weighted by how much of it a line covers. */
typedef struct {
    int mass, x, y, xx, xy, yy;
} Moments;

static Moments moments_of(const Frame *frame, int column, int row)
{
    Moments sum = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const GBufferTexel *texel = gbuffer_at(frame, column * WIDTH + x, row * HEIGHT + y);
            int coverage = texel->pattern == PATTERN_LINE                            ? 255
                           : frame->is_wireframe && texel->subject == SUBJECT_OBJECT ? texel->light
                                                                                     : 0;
            sum.mass += coverage;
            sum.x += coverage * x;
            sum.y += coverage * y;
            sum.xx += coverage * x * x;
            sum.xy += coverage * x * y;
            sum.yy += coverage * y * y;
        }
    }
    return sum;
}

uint32_t ascii_wires_glyph(const Frame *frame, int column, int row)
{
    Moments sum = moments_of(frame, column, row);
    float mass = (float)sum.mass, pixels = mass / 255;
    if (pixels < MIN_COVERAGE)
        return 0;
    float x = (float)sum.x / mass, y = (float)sum.y / mass;
    float xx = (float)sum.xx / mass - x * x, xy = (float)sum.xy / mass - x * y;
    float yy = (float)sum.yy / mass - y * y;

    /* Principal component analysis: the covariance matrix's eigenvalues are the variances along the
     * principal axis and across it. A single line has little across. */
    float spread = sqrtf((xx - yy) * (xx - yy) / 4 + xy * xy);
    float along = (xx + yy) / 2 + spread, across = (xx + yy) / 2 - spread;
    if (across > MAX_LINE_VARIANCE)
        return pixels > DENSE_COVERAGE ? '#' : pixels > MEDIUM_COVERAGE ? '+' : ':';

    float right = xx > yy ? along - yy : xy, down = xx > yy ? xy : along - xx;
    float run = down != 0 ? right * HEIGHT / (down * WIDTH) : INFINITY,
          cell_y = (y + 0.5F) / HEIGHT;
    if (fabsf(run) >= STEEP_RUN)
        return shallow_stroke(run, cell_y);
    /* Where a steep line only clips the cell, its neighbour draws it. */
    return fabsf(cell_y - 0.5F) < 0.25F ? steep_stroke(run) : 0;
}
