#include "cell/cell_encoder.h"

#include "cell/ascii/ascii.h"
#include "cell/contrast.h"
#include "cell/dots.h"
#include "cell/fit.h"
#include "cell/matte.h"
#include "cell/palette_map.h"

#include <math.h>
#include <stdlib.h>

/* Below these gains (see Fit), a glyph is not worth its bytes. */
static const float MIN_GAIN_STILL = 1, MIN_GAIN_MOVING = 6;

struct CellEncoder {
    Pool *pool;
    FitKernel *kernel;
    Fit fit;
    ShapeSet shapes;
    CellStyle shapes_style; /* that `shapes` was built for */
    Palette palette;
};

CellSampling cell_encoder_sampling(CellStyle style)
{
    CellSampling sampling = {.width = 4,
                             .height = 8,
                             .samples_x = 1,
                             .samples_y = 1,
                             .without_sky = style.colors == COLORS_16};
    if (style.glyphs == GLYPHS_ASCII) {
        sampling.width = ASCII_CELL_WIDTH;
        sampling.height = ASCII_CELL_HEIGHT;
        sampling.with_gbuffer = true;
    } else if (dots_are_used(style)) {
        sampling.width = dots_across(style.glyphs);
        sampling.height = dots_down(style.glyphs);
        sampling.with_gbuffer = sampling.without_sky = true;
    } else if (style.glyphs == GLYPHS_HALF) {
        sampling.width = 1;
        sampling.height = 2;
        sampling.samples_x = sampling.samples_y = 4;
    } else if (style.fine) {
        /* Sextants and wedges need every row of pixels; eighth blocks do not. */
        sampling.width = SHAPE_MAX_WIDTH;
        sampling.samples_y = style.glyphs == GLYPHS_WEDGES ? 1 : 2;
        sampling.height = SHAPE_MAX_HEIGHT / sampling.samples_y;
    }
    return sampling;
}

CellEncoder *cell_encoder_create(Pool *pool, Simd simd, Error *error)
{
    CellEncoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) {
        error_out_of_memory(error);
        return NULL;
    }
    encoder->pool = pool;
    encoder->kernel = SIMD_CHOOSE(simd, kernel_fit);
    return encoder;
}

void cell_encoder_destroy(CellEncoder *encoder)
{
    free(encoder);
}

static void prepare_shapes(CellEncoder *encoder, CellStyle style)
{
    CellSampling sampling = cell_encoder_sampling(style);
    CellStyle built = encoder->shapes_style;
    if (built.glyphs == style.glyphs && built.dim_backgrounds == style.dim_backgrounds &&
        encoder->shapes.width == sampling.width && encoder->shapes.height == sampling.height)
        return;
    shapes_build(&encoder->shapes, style.glyphs, sampling.width, sampling.height,
                 style.dim_backgrounds);
    encoder->shapes_style = style;
}

static void fit_row(void *context, int row, int worker)
{
    (void)worker;
    const CellEncoder *encoder = context;
    const Fit *fit = &encoder->fit;
    encoder->kernel(fit, row);
    matte_threshold_alpha(fit->shapes, grid_row(fit->grid, row), fit->grid->columns);
}

static void fit_mosaic(CellEncoder *encoder, Frame *frame, CellStyle style, Grid *grid)
{
    prepare_shapes(encoder, style);
    if (style.colors != COLORS_TRUE)
        palette_map_posterize(&encoder->palette, style.colors, grid, frame);
    float min_gain = style.fine ? MIN_GAIN_STILL : MIN_GAIN_MOVING;
    encoder->fit = (Fit){frame, &encoder->shapes, grid, min_gain};
    pool_run(encoder->pool, grid->rows, fit_row, encoder);
}

void cell_encoder_run(CellEncoder *encoder, Frame *frame, CellStyle style, Grid *grid)
{
    if (style.glyphs == GLYPHS_ASCII)
        ascii_draw(frame, style, grid);
    else if (dots_are_used(style))
        dots_draw(frame, style, grid);
    else
        fit_mosaic(encoder, frame, style, grid);

    bool is_thin = style.glyphs == GLYPHS_ASCII || dots_are_used(style);
    if (is_thin && style.unknown_background && style.colors != COLORS_NONE)
        contrast_paint_black(frame, grid);
    if (style.colors == COLORS_16 || style.colors == COLORS_256)
        palette_map_cells(&encoder->palette, style, &encoder->shapes, grid);
}
