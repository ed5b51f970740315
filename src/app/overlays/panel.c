#include "app/overlays/panel.h"

#include "math/scalar.h"

enum { MAX_ROWS = 8, MIN_ROWS = 2, MIN_COLUMNS = 9, MAX_COLUMNS = 41, MARGIN = 2 };

Panel panel_place(HudCanvas canvas, PanelSide side)
{
    const Grid *picture = canvas.picture;
    for (int rows = int_min(picture->rows / 11 * 2, MAX_ROWS); rows >= MIN_ROWS; rows -= 2) {
        int columns =
            int_clamp((int)((rows + 2.5) / canvas.cell_aspect) | 1, MIN_COLUMNS, MAX_COLUMNS);
        if (columns + 2 * MARGIN <= picture->columns / 4)
            return (Panel){side == PANEL_LEFT ? MARGIN : picture->columns - MARGIN - columns,
                           picture->rows - rows - 1, columns, rows};
    }
    return (Panel){0};
}

void panel_draw_frame(HudCanvas canvas, Panel panel)
{
    bool has_sides = canvas.style.colors == COLORS_NONE;
    for (int row = -1; row <= panel.rows; row++) {
        if (row < 0 || row == panel.rows)
            hud_canvas_print(canvas, panel.left, panel.top + row, HUD_FAINT, L"%*s", panel.columns,
                             "");
        const wchar_t *side = row < 0 ? L"." : row < panel.rows ? L"|" : L"'";
        if (has_sides) {
            hud_canvas_write(canvas, panel.left - 1, panel.top + row, side, HUD_FAINT);
            hud_canvas_write(canvas, panel.left + panel.columns, panel.top + row, side, HUD_FAINT);
        }
    }
}

Cell *panel_cell(HudCanvas canvas, Panel panel, int column, int row)
{
    if (column < 0 || column >= panel.columns || row < 0 || row >= panel.rows)
        return NULL;
    return grid_row(canvas.picture, panel.top + row) + panel.left + column;
}
