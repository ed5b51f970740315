#include "app/headless/take.h"

enum { DEFAULT_FPS = 30 };

double take_fps(const Take *take)
{
    return take->options->fps > 0 ? take->options->fps : DEFAULT_FPS;
}

Shot take_shot(const Take *take, const Rig *rig)
{
    Shot shot = {
        .scene = take->scene, .rig = rig, .look = options_look(take->options, take->scene)};
    if (take->options->lod == LOD_AUTO && !take->is_single)
        shot.look.grain = STUDIO_IMAGE_GRAIN;
    return shot;
}

CellStyle take_style(const Options *options, bool with_color)
{
    CellStyle style = {.glyphs = options->glyphs, .colors = options->colors};
    style.light_background = pixel_lightness(options->look.background) > 128;
    if (options->colors_auto)
        style.colors = with_color ? COLORS_TRUE : COLORS_NONE;
    if (options->glyphs_auto)
        style.glyphs = style.colors == COLORS_NONE ? GLYPHS_ASCII : GLYPHS_BLOCKS;
    return style;
}

Frame *take_draw_image(Take *take, const Rig *rig, Error *error)
{
    return studio_draw_image(take->studio, take_shot(take, rig), take->options->resolution, error);
}

Grid *take_draw_cells(Take *take, const Rig *rig, Error *error)
{
    const Options *options = take->options;
    CellStyle style = take_style(options, options->format != FORMAT_TXT);
    style.fine = true;
    return studio_draw_cells(take->studio, take_shot(take, rig), options->size, style, error);
}
