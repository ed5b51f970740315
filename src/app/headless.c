#include "app/headless.h"

#include "app/json.h"
#include "app/report.h"
#include "base/clock.h"
#include "base/output.h"
#include "encode/ansi.h"
#include "encode/kitty.h"
#include "encode/png.h"
#include "encode/sixel.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_FPS = 30 };

typedef struct {
    const Options *options;
    const Scene *scene;
    const Flight *flight;
    Studio *studio;
    Buffer bytes;       /* what is about to be written */
    StudioTimes before; /* the benchmark */
} Run;

/* Plain ASCII, unless an option or the format asks for more. */
static CellStyle choose_style(const Options *options, bool with_color)
{
    CellStyle style = {.glyphs = options->glyphs, .colors = options->colors};
    style.light_background = pixel_lightness(options->look.background) > 128;
    if (options->colors_auto)
        style.colors = with_color ? COLORS_TRUE : COLORS_NONE;
    if (options->glyphs_auto)
        style.glyphs = style.colors == COLORS_NONE ? GLYPHS_ASCII : GLYPHS_BLOCKS;
    return style;
}

static Shot shot_from(const Run *run, const Rig *rig)
{
    return (Shot){run->scene, rig, options_look(run->options, run->scene)};
}

static bool encode_graphics(Run *run, Shot shot, Error *error)
{
    const Frame *frame = studio_draw_image(run->studio, shot, run->options->resolution, error);
    if (!frame)
        return false;
    bool ok = run->options->graphics == GRAPHICS_KITTY
                  ? kitty_encode_still(&run->bytes, frame, error)
                  : sixel_encode_still(&run->bytes, frame, error);
    buffer_append_text(&run->bytes, "\n");
    return ok;
}

static bool encode_still(Run *run, Shot shot, Error *error)
{
    const Options *options = run->options;
    if (options->format == FORMAT_PNG) {
        const Frame *frame = studio_draw_image(run->studio, shot, options->resolution, error);
        return frame && png_encode(&run->bytes, frame, error);
    }
    if (options_name_graphics(options))
        return encode_graphics(run, shot, error);
    CellStyle style = choose_style(options, options->format == FORMAT_ANS);
    style.fine = true;
    const Grid *grid = studio_draw_cells(run->studio, shot, options->size, style, error);
    if (grid)
        ansi_encode_still(&run->bytes, grid);
    return grid != NULL;
}

static bool save_still(Run *run, Error *error)
{
    const char *path = run->options->output ? run->options->output : "-";
    if (run->options->format == FORMAT_PNG && strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return error_set(error, "a PNG would garble the terminal; redirect it, or name a file");
    buffer_clear(&run->bytes);
    return encode_still(run, shot_from(run, &run->flight->end), error) &&
           output_save(path, &run->bytes, error);
}

/* Of the picture that the options describe. */
static double picture_aspect(const Options *options)
{
    bool is_image = options->format == FORMAT_PNG || options_name_graphics(options) ||
                    (options->has_resolution && !options->has_size && !options->output);
    if (is_image)
        return (double)options->resolution.width / options->resolution.height;
    return options->size.columns * options->size.cell_aspect / options->size.rows;
}

static bool print_camera(Run *run, Error *error)
{
    const Rig *rig = &run->flight->end;
    const Camera own = rig_camera_for_user(rig), *camera = &own;
    Mat4 view = mat4_multiply(run->scene->from_model, camera_view_matrix(&rig->camera));
    Mat4 projection = rig_projection_matrix(rig, run->scene, picture_aspect(run->options));

    buffer_clear(&run->bytes);
    Json json = json_begin(&run->bytes);
    json_text(&json, "type", CAMERA_TYPE_NAMES[camera->type]);
    json_vec3(&json, "position", camera->position);
    json_vec3(&json, "right", camera->right);
    json_vec3(&json, "up", camera->up);
    json_vec3(&json, "look", camera->look);
    json_mat4(&json, "view", &view);
    json_mat4(&json, "projection", &projection);
    json_end(&json);
    return output_save("-", &run->bytes, error);
}

/* The terminal that a benchmark pretends to update. */
typedef struct {
    Grid shown;
    double encode_seconds, bytes_sent;
} Screen;

/* Does the viewer's work for one moving frame, short of writing it. */
static bool bench_cells(Run *run, Shot shot, Screen *screen, Error *error)
{
    CellStyle style = choose_style(run->options, true);
    const Grid *grid = studio_draw_cells(run->studio, shot, run->options->size, style, error);
    if (!grid)
        return false;
    if (!screen->shown.cells) {
        if (!grid_resize(&screen->shown, grid->columns, grid->rows, error))
            return false;
        ansi_forget(&screen->shown);
    }
    double start = clock_now();
    buffer_clear(&run->bytes);
    ansi_encode_update(&run->bytes, &screen->shown, grid);
    screen->encode_seconds += clock_now() - start;
    screen->bytes_sent += (double)run->bytes.length;
    return !run->bytes.failed || error_out_of_memory(error);
}

static double mean_milliseconds(double seconds, int frames)
{
    return round(seconds * 1e7 / frames) / 1e4;
}

static bool print_times(Run *run, int frames, double seconds, const Screen *screen, Error *error)
{
    StudioTimes times = studio_times(run->studio);
    buffer_clear(&run->bytes);
    Json json = json_begin(&run->bytes);
    json_number(&json, "frames", frames);
    json_number(&json, "ms_per_frame", mean_milliseconds(seconds, frames));
    json_number(&json, "draw_ms", mean_milliseconds(times.draw - run->before.draw, frames));
    json_number(&json, "fit_ms", mean_milliseconds(times.fit - run->before.fit, frames));
    json_number(&json, "encode_ms", mean_milliseconds(screen->encode_seconds, frames));
    json_number(&json, "bytes_per_frame", round(screen->bytes_sent / frames));
    json_end(&json);
    return output_save("-", &run->bytes, error);
}

static bool bench(Run *run, Error *error)
{
    const Options *options = run->options;
    double fps = options->fps > 0 ? options->fps : DEFAULT_FPS;
    int frames = flight_frame_count(run->flight, fps);
    Screen screen = {0};
    bool ok = true;
    double start = clock_now();
    for (int frame = 0; ok && frame < frames; frame++) {
        Rig rig = flight_rig_at(run->flight, frame / fps);
        Shot shot = shot_from(run, &rig);
        ok = options->has_resolution
                 ? studio_draw_image(run->studio, shot, options->resolution, error) != NULL
                 : bench_cells(run, shot, &screen, error);
    }
    ok = ok && print_times(run, frames, clock_now() - start, &screen, error);
    grid_free(&screen.shown);
    return ok;
}

static bool show(const Options *options, const Exhibit *exhibit, Studio *studio, Error *error)
{
    Run run = {options, &exhibit->scene, &exhibit->flight, studio, {0}, studio_times(studio)};
    bool wants_still = options->output || (!options->bench && !options->print_camera);
    bool ok = (!wants_still || save_still(&run, error)) &&
              (!options->print_camera || print_camera(&run, error)) &&
              (!options->bench || bench(&run, error));
    buffer_free(&run.bytes);
    return ok;
}

bool headless_run(const Catalog *catalog, Studio *studio, Error *error)
{
    /* A closed pipe or a file size limit then fails a write, and we can clear up and say why. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    bool ok = true, all_opened = true;
    for (size_t i = 0; ok && i < catalog_count(catalog); i++) {
        Exhibit exhibit;
        bool is_open = exhibit_open(&exhibit, catalog, i, NULL, error);
        report_lines(&exhibit.warnings);
        if (is_open && !exhibit.omission.text[0])
            ok = exhibit_plan(&exhibit, catalog, picture_aspect(catalog->options), error) &&
                 show(catalog->options, &exhibit, studio, error);
        else
            all_opened = report_and_go_on(error);
        exhibit_free(&exhibit);
    }
    return ok && all_opened;
}
