#include "app/overlays/map.h"

#include "app/overlays/compass.h"
#include "app/overlays/panel.h"
#include "app/overlays/readings.h"
#include "camera/camera_traits.h"
#include "math/scalar.h"

enum { MIN_ROWS = 4 };

/* The width of an endless terrain's map, in metres. The first is for a walk or a race. */
static const double CLOSE_WIDTH = 3000, FLYING_WIDTH = 10000;

/* A map of a scene widens by this factor, at most so many times, to show the camera. */
static const double WIDENING = 1.5;
enum { MAX_WIDENINGS = 4 };

void map_free(Map *map)
{
    grid_free(&map->cells);
    map_image_free(&map->image);
    cell_encoder_destroy(map->encoder);
    if (map->pool)
        pool_destroy(map->pool);
    *map = (Map){0};
}

/* 0 in the middle of the area, and 1 on its edge. */
static double eccentricity(MapArea area, Vec3 point)
{
    return 2 * fmax(fabs(point.x - area.x) / area.width, fabs(point.z - area.z) / area.depth);
}

/* A new area has more of its room ahead of the camera. */
static MapArea follow_camera(MapArea old, const Camera *camera, double width, double aspect)
{
    const double LEAD = 0.15, MAX_ECCENTRICITY = 0.55;
    MapArea area = {.width = width, .depth = width / aspect};
    if (old.width == area.width && old.depth == area.depth &&
        eccentricity(old, camera->position) < MAX_ECCENTRICITY)
        return old;
    area.x = camera->position.x + LEAD * area.width * camera->look.x;
    area.z = camera->position.z + LEAD * area.depth * camera->look.z;
    return area;
}

/* Of `scene`, `factor` times as wide, with the new room on the eye's side. */
static MapArea widen_toward(MapArea scene, double factor, Vec3 eye)
{
    double across = clamp(trunc(2 * (eye.x - scene.x) / scene.width), -1, 1),
           along = clamp(trunc(2 * (eye.z - scene.z) / scene.depth), -1, 1);
    return (MapArea){scene.x + across * (factor - 1) * scene.width / 2,
                     scene.z + along * (factor - 1) * scene.depth / 2, factor * scene.width,
                     factor * scene.depth};
}

/* The narrowest that has the scene and the eye. The old one is kept unless another is clearly
 * better (hysteresis). */
static MapArea frame_scene(MapArea old, Bounds bounds, Vec3 eye, double aspect)
{
    const double CLEARLY = 0.8;
    Vec3 center = bounds_center(bounds), size = bounds_size(bounds);
    double width = 1.15 * fmax(fmax(size.x, size.z * aspect), size.y / 4), factor = 1;
    MapArea scene = {center.x, center.z, width, width / aspect}, area = scene;
    for (int i = 0; i < MAX_WIDENINGS; i++) {
        if (eccentricity(area, eye) < (area.width < old.width ? CLEARLY : 1))
            break;
        factor *= WIDENING;
        area = widen_toward(scene, factor, eye);
    }
    bool is_old_as_good = area.width == old.width && area.depth == old.depth &&
                          eccentricity(old, eye) < fmax(1, eccentricity(area, eye) / CLEARLY);
    return is_old_as_good ? old : area;
}

static bool uses_letters(CellStyle style)
{
    return style.glyphs == GLYPHS_ASCII || style.colors == COLORS_NONE;
}

/* One pixel for each cell: denser letters are higher. */
static void write_letters(Map *map, HudCanvas canvas, bool has_water)
{
    static const wchar_t RAMP[] = L"..::+*#";
    const Frame *frame = &map->image.frame;
    float lowest = INFINITY, highest = -INFINITY;
    for (int y = 0; y < frame->height; y++) {
        const float *heights = map->image.heights + (size_t)y * frame->stride;
        for (int x = 0; x < frame->width; x++) {
            lowest = isfinite(heights[x]) ? fminf(lowest, heights[x]) : lowest;
            highest = fmaxf(highest, heights[x]);
        }
    }
    for (int y = 0; y < frame->height; y++) {
        const float *heights = map->image.heights + (size_t)y * frame->stride;
        for (int x = 0; x < frame->width; x++) {
            double level = fmax(fmin((heights[x] - lowest) / (highest - lowest), 0.99), 0);
            grid_row(&map->cells, y)[x] =
                isfinite(heights[x])
                    ? hud_canvas_cell(canvas, RAMP[(int)(level * 7)],
                                      level < 0.5 && has_water ? HUD_LOWLAND : HUD_FAINT,
                                      HUD_BACKGROUND)
                    : hud_canvas_cell(canvas, has_water ? L'~' : L' ', HUD_WATER, HUD_BACKGROUND);
        }
    }
}

static bool make_cells(Map *map, HudCanvas canvas, const DrawList *list, Error *error)
{
    Grid *cells = &map->cells;
    if (uses_letters(map->style)) {
        if (!map_image_draw(&map->image, list, map->area, cells->columns, cells->rows, error))
            return false;
        write_letters(map, canvas, list->environment.terrain.kind != TERRAIN_NONE);
        return true;
    }
    map->pool = map->pool ? map->pool : pool_create(1, error);
    if (map->pool && !map->encoder)
        map->encoder = cell_encoder_create(map->pool, SIMD_BASELINE, error);
    CellSampling sampling = cell_encoder_sampling(map->style);
    if (!map->encoder ||
        !map_image_draw(&map->image, list, map->area, cells->columns * sampling.width,
                        cells->rows * sampling.height, error))
        return false;
    cell_encoder_run(map->encoder, &map->image.frame, map->style, cells);
    return true;
}

static bool update(Map *map, HudCanvas canvas, Panel panel, const DrawList *list,
                   const Camera *camera, bool is_racing, Error *error)
{
    const Terrain *terrain = &list->environment.terrain;
    double width =
        is_racing || camera_traits(camera->type).follows_ground ? CLOSE_WIDTH : FLYING_WIDTH;
    double aspect = panel.columns * canvas.cell_aspect / panel.rows;
    MapArea old = map->revision == list->revision ? map->area : (MapArea){0};
    MapArea area = terrain->kind == TERRAIN_MOUNTAINS
                       ? follow_camera(old, camera, width * terrain->scale, aspect)
                       : frame_scene(old, list->bounds, camera->position, aspect);
    /* Dots are too faint for a map, and a still's is the same as a moving frame's. */
    CellStyle style = {.glyphs = canvas.style.glyphs == GLYPHS_BRAILLE ? GLYPHS_BLOCKS
                                                                       : canvas.style.glyphs,
                       .colors = canvas.style.colors,
                       .dim_backgrounds = canvas.style.dim_backgrounds};
    if (area.x == old.x && area.z == old.z && area.width == old.width && area.depth == old.depth &&
        map->cells.columns == panel.columns && map->cells.rows == panel.rows &&
        style.glyphs == map->style.glyphs && style.colors == map->style.colors &&
        style.dim_backgrounds == map->style.dim_backgrounds)
        return true;
    map->area = area;
    map->style = style;
    map->revision = list->revision;
    return grid_resize(&map->cells, panel.columns, panel.rows, error) &&
           make_cells(map, canvas, list, error);
}

/* A point that is off the map is drawn on its edge, in the right direction from the middle. */
static Cell *cell_at(HudCanvas canvas, Panel panel, MapArea area, Vec3 point)
{
    double shrink = fmax(eccentricity(area, point), 1);
    double x = 0.5 + (point.x - area.x) / area.width / shrink,
           y = 0.5 - (point.z - area.z) / area.depth / shrink;
    return panel_cell(canvas, panel, (int)fmin(fmax(x * panel.columns, 0), panel.columns - 1),
                      (int)fmin(fmax(y * panel.rows, 0), panel.rows - 1));
}

/* A bar of a round length, and that length. */
static void draw_scale(HudCanvas canvas, Panel panel, MapArea area, double unit)
{
    double metres = unit > 0 ? unit : 1, cell = area.width / panel.columns;
    double length = round_up_to_125(area.width * metres / 6) / metres;
    int cells = int_clamp((int)lround(length / cell), 2, panel.columns / 2),
        row = panel.top + panel.rows;
    const wchar_t *parts = hud_canvas_is_ascii(canvas) ? L"|-|" : L"├─┤";
    Quantity label = quantity_of_round_length(length, unit);
    int room = panel.columns - (cells + 1) - 1 - (int)wcslen(label.text);
    if (room < 0)
        return;
    for (int i = 0; i <= cells; i++)
        hud_canvas_print(canvas, panel.left + room / 2 + i, row, HUD_FAINT, L"%lc",
                         parts[(i > 0) + (i == cells)]);
    hud_canvas_write(canvas, panel.left + room / 2 + cells + 2, row, label.text, HUD_FAINT);
}

/* Rings passed and the clock or, without a course, which way is north. */
static void draw_title(HudCanvas canvas, Panel panel, Race race)
{
    enum { CLOCK_WIDTH = 7 };
    int row = panel.top - 1;
    if (!race.is_on) {
        hud_canvas_write(canvas, panel.left + panel.columns / 2, row, L"N", HUD_FAINT);
        return;
    }
    int tenths = (int)clamp(race.seconds * 10, 0, 59999), inset = panel.columns > 13;
    hud_canvas_print(canvas, panel.left + inset, row, HUD_COURSE, L"%d/%d", race.next, race.count);
    hud_canvas_print(canvas, panel.left + panel.columns - CLOCK_WIDTH - inset, row,
                     race.next < race.count ? HUD_BRIGHT : HUD_ACCENT, L"%2d:%02d.%d", tenths / 600,
                     tenths / 10 % 60, tenths % 10);
}

bool map_draw(Map *map, HudCanvas canvas, const DrawList *list, const Camera *camera, Race race,
              double unit, Error *error)
{
    Panel panel = panel_place(canvas, PANEL_RIGHT);
    double radius = bounds_is_empty(list->bounds) ? 0 : bounds_radius(list->bounds);
    if (panel.rows < MIN_ROWS || !(radius > 0))
        return true;
    if (!update(map, canvas, panel, list, camera, race.is_on, error))
        return false;
    panel_draw_frame(canvas, panel);
    draw_title(canvas, panel, race);
    draw_scale(canvas, panel, map->area, unit);
    grid_paste(canvas.picture, panel.left, panel.top, &map->cells);
    if (race.is_on && race.next < race.count)
        *cell_at(canvas, panel, map->area, race.next_ring) =
            hud_canvas_cell(canvas, L'O', HUD_BACKGROUND, HUD_COURSE);
    *cell_at(canvas, panel, map->area, camera->position) = hud_canvas_cell(
        canvas, hud_canvas_arrow(canvas, compass_heading(camera)), HUD_BACKGROUND, HUD_ACCENT);
    return true;
}
