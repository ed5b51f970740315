#include "cell/typesetter.h"

#include "cell/ascii.h"
#include "cell/dots.h"
#include "cell/fit.h"
#include "cell/inks.h"
#include "cell/matte.h"

#include <math.h>
#include <stdlib.h>

/* Below these gains (see Fit), a glyph is not worth its bytes. */
static const float LEAST_GAIN_STILL = 1, LEAST_GAIN_MOVING = 6;

struct Typesetter {
    Pool *pool;
    FitKernel *fit_row;
    Fit fit;
    ShapeSet shapes;
    CellStyle shapes_style; /* that `shapes` was built for */
    Palette palette;
};

CellSampling typesetter_sampling(CellStyle style)
{
    bool without_sky = style.colors == COLORS_16;
    if (style.glyphs == GLYPHS_ASCII)
        return (CellSampling){ASCII_CELL_WIDTH, ASCII_CELL_HEIGHT, 1, 1, true, without_sky};
    if (dots_suit(style))
        return (CellSampling){dots_across(style.glyphs), dots_down(style.glyphs), 1, 1, true, true};
    if (style.glyphs == GLYPHS_HALF)
        return (CellSampling){1, 2, 4, 4, false, without_sky};
    /* Thirds and slopes need every row; eighths do not. */
    if (style.fine && style.glyphs == GLYPHS_WEDGES)
        return (CellSampling){8, 16, 1, 1, false, without_sky};
    if (style.fine)
        return (CellSampling){8, 8, 1, 2, false, without_sky};
    return (CellSampling){4, 8, 1, 1, false, without_sky};
}

Typesetter *typesetter_create(Pool *pool, Simd simd, Error *error)
{
    Typesetter *typesetter = calloc(1, sizeof *typesetter);
    if (!typesetter) {
        error_out_of_memory(error);
        return NULL;
    }
    typesetter->pool = pool;
    typesetter->fit_row = SIMD_CHOOSE(simd, kernel_fit);
    return typesetter;
}

void typesetter_destroy(Typesetter *typesetter)
{
    free(typesetter);
}

static void prepare_shapes(Typesetter *typesetter, CellStyle style)
{
    CellSampling sampling = typesetter_sampling(style);
    CellStyle built = typesetter->shapes_style;
    if (built.glyphs == style.glyphs && built.dim_backgrounds == style.dim_backgrounds &&
        typesetter->shapes.width == sampling.width && typesetter->shapes.height == sampling.height)
        return;
    shapes_build(&typesetter->shapes, style.glyphs, sampling.width, sampling.height,
                 style.dim_backgrounds);
    typesetter->shapes_style = style;
}

static void fit_row(void *context, int row, int worker)
{
    (void)worker;
    const Typesetter *typesetter = context;
    const Fit *fit = &typesetter->fit;
    typesetter->fit_row(fit, row);
    matte_cut(fit->shapes, grid_row(fit->grid, row), fit->grid->columns);
}

static void fit_mosaic(Typesetter *typesetter, Frame *frame, CellStyle style, Grid *grid)
{
    prepare_shapes(typesetter, style);
    if (style.colors != COLORS_TRUE)
        inks_posterize(&typesetter->palette, style.colors, grid, frame);
    float least_gain = fmaxf(style.fine ? LEAST_GAIN_STILL : LEAST_GAIN_MOVING,
                             (float)(3 * style.faintest_edge * style.faintest_edge));
    typesetter->fit = (Fit){frame, &typesetter->shapes, grid, least_gain};
    pool_run(typesetter->pool, grid->rows, fit_row, typesetter);
}

void typesetter_set(Typesetter *typesetter, Frame *frame, CellStyle style, Grid *grid)
{
    if (style.glyphs == GLYPHS_ASCII)
        ascii_draw(frame, style, grid);
    else if (dots_suit(style))
        dots_draw(frame, style, grid);
    else
        fit_mosaic(typesetter, frame, style, grid);

    if (style.colors == COLORS_16 || style.colors == COLORS_256)
        inks_match(&typesetter->palette, style, &typesetter->shapes, grid);
}
