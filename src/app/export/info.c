#include "app/export/info.h"

#include "app/document/document_plan.h"
#include "app/document/shown_parts.h"
#include "app/export/json.h"
#include "app/report.h"
#include "base/input.h"
#include "base/output.h"
#include "base/text.h"
#include "import/common/origin.h"
#include "import/load.h"
#include "math/scalar.h"
#include "scene/fields/color_scale.h"
#include "scene/measure/mesh_stats.h"

#include <limits.h>
#include <stdlib.h>

static void write_json_clips(Json *json, const Animation *animation)
{
    JsonList list = json_begin_list(json, "animations");
    for (size_t i = 0; i < animation->clip_count; i++) {
        Json clip = json_add_object(&list);
        json_text(&clip, "name", animation->clips[i].name);
        /* Keys' times are floats, whose digits past the microsecond are noise. */
        json_number(&clip, "seconds", round(animation->clips[i].seconds * 1e6) / 1e6);
        json_end_object(&clip);
    }
    json_end_list(&list);
}

static void write_json_fields(Json *json, const FieldList *fields)
{
    JsonList list = json_begin_list(json, "fields");
    for (size_t i = 0; i < fields->count; i++) {
        Json field = json_add_object(&list);
        json_text(&field, "name", fields->items[i].name);
        json_exact(&field, "min", fields->items[i].min);
        json_exact(&field, "max", fields->items[i].max);
        json_end_object(&field);
    }
    json_end_list(&list);
}

/* A failure shows in the buffer. */
static void write_json_parts(Json *json, const Asset *asset)
{
    Parts parts;
    const char **names = parts_find(&parts, asset, &(Error){0})
                             ? calloc((size_t)parts.count + 1, sizeof *names)
                             : NULL;
    for (int32_t i = 0; names && i < parts.count; i++)
        names[i] = parts.items[i].name;
    json_texts(json, "parts", names, names ? parts.count : 0);
    json->out->failed |= !names;
    free((void *)names);
    parts_free(&parts);
}

static void write_parts(Buffer *out, const Asset *asset)
{
    enum { MOST_ROWS = 40, MOST_DEPTH = 12 };
    Parts parts;
    out->failed |= !parts_find(&parts, asset, &(Error){0});
    for (int32_t i = 0; i < parts.count && i < MOST_ROWS; i++) {
        char name[NODE_MAX_NAME + 1];
        text_copy_printable(name, sizeof name, parts.items[i].name);
        buffer_printf(out, "  %-11s%*s%s\n", i == 0 ? "parts" : "",
                      2 * int_min(parts.items[i].depth, MOST_DEPTH), "", name);
    }
    if (parts.count > MOST_ROWS)
        buffer_printf(out, "  %-11s(and %d more, which --json lists)\n", "",
                      parts.count - MOST_ROWS);
    parts_free(&parts);
}

static size_t count_splats(const Asset *asset)
{
    size_t count = 0;
    for (size_t i = 0; i < asset->submesh_count; i++)
        if (asset->submeshes[i].mesh.splats)
            count += asset->submeshes[i].mesh.vertex_count;
    return count;
}

static void write_json(Buffer *out, const char *path, const Model *model, const MeshStats *stats)
{
    const char *warnings[MODEL_MAX_WARNINGS];
    for (int i = 0; i < model->warning_count; i++)
        warnings[i] = model->warnings[i];
    Json json = json_begin(out);
    json_text(&json, "file", path);
    json_text(&json, "format", model->format);
    json_number(&json, "triangles", (double)model->asset.triangle_count);
    json_number(&json, "points", (double)model->asset.point_count);
    json_number(&json, "lines", (double)model->asset.line_count);
    json_number(&json, "splats", (double)count_splats(&model->asset));
    json_exact_vec3(&json, "min", model->asset.bounds.min);
    json_exact_vec3(&json, "max", model->asset.bounds.max);
    json_exact(&json, "area", stats->area);
    json_exact(&json, "volume", stats->is_closed ? stats->volume : NAN);
    json_number(&json, "open_edges", (double)stats->open_edges);
    json_number(&json, "nonmanifold_edges", (double)stats->nonmanifold_edges);
    json_number(&json, "flipped_faces", (double)stats->flipped_faces);
    json_text(&json, "up", AXIS_NAMES[model->up]);
    write_json_clips(&json, &model->asset.animation);
    write_json_fields(&json, &model->asset.fields);
    write_json_parts(&json, &model->asset);
    json_texts(&json, "warnings", warnings, model->warning_count);
    json_end(&json);
}

typedef struct {
    int x, y, z;
} Digits;

static void write_vector(Buffer *out, const char *label, Vec3 v, Digits digits)
{
    buffer_printf(out, "  %-11s%.*g  %.*g  %.*g\n", label, digits.x, v.x + 0.0, digits.y, v.y + 0.0,
                  digits.z, v.z + 0.0);
}

/* Only an axis that is stored relative to an origin has more digits than a float holds. */
static void write_box(Buffer *out, const Asset *asset)
{
    enum { FLOAT_DIGITS = 7, MAP_DIGITS = 11 };
    Vec3 origin = origin_near(asset_bulk(asset).min);
    bool in_degrees = asset->coordinates == COORDINATES_DEGREES;
    Digits digits = {in_degrees || origin.x != 0 ? MAP_DIGITS : FLOAT_DIGITS,
                     in_degrees || origin.y != 0 ? MAP_DIGITS : FLOAT_DIGITS,
                     origin.z != 0 ? MAP_DIGITS : FLOAT_DIGITS};
    write_vector(out, "size", bounds_size(asset->bounds),
                 (Digits){FLOAT_DIGITS, FLOAT_DIGITS, FLOAT_DIGITS});
    write_vector(out, "min", asset->bounds.min, digits);
    write_vector(out, "max", asset->bounds.max, digits);
    if (in_degrees)
        buffer_append_text(out, "  x and y    in degrees, drawn in metres\n");
}

static void write_surface(Buffer *out, const MeshStats *stats)
{
    buffer_printf(out, "  area       %.7g\n", stats->area);
    if (stats->is_closed)
        buffer_printf(out, "  volume     %.7g\n", stats->volume);
    else
        buffer_append_text(out, "  volume     none: the surface is not closed\n");
    buffer_printf(out, "  edges      %zu open, %zu non-manifold\n", stats->open_edges,
                  stats->nonmanifold_edges);
    buffer_printf(out, "  faces      %zu flipped\n", stats->flipped_faces);
}

static void write_clips(Buffer *out, const Animation *animation)
{
    for (size_t i = 0; i < animation->clip_count; i++) {
        char name[NODE_MAX_NAME + 1];
        text_copy_printable(name, sizeof name, animation->clips[i].name);
        buffer_printf(out, "  %-11s%zu  %s%s%.4g s\n", i == 0 ? "animations" : "", i, name,
                      name[0] ? ", " : "", animation->clips[i].seconds);
    }
}

static void write_fields(Buffer *out, const FieldList *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        Field field = fields->items[i];
        text_make_printable(field.name);
        buffer_printf(out, "  %-11s%s: ", i == 0 ? "fields" : "", field.name);
        if (field.components > 1)
            buffer_printf(out, "%d components, length ", field.components);
        int digits = color_scale_digits(field.min, field.max, 7);
        if (field.min > field.max)
            buffer_append_text(out, "all missing\n");
        else if (field.min == field.max)
            buffer_printf(out, "%.*g\n", digits, field.min + 0.0);
        else
            buffer_printf(out, "%.*g to %.*g\n", digits, field.min + 0.0, digits, field.max + 0.0);
    }
}

static void write_text(Buffer *out, const char *path, const Model *model, const MeshStats *stats)
{
    const Asset *asset = &model->asset;
    char name[PATH_MAX];
    text_copy_printable(name, sizeof name, input_name(path));
    buffer_printf(out, "%s\n  format     %s\n", name, model->format);
    if (asset->grid)
        buffer_printf(out, "  grid       %d by %d cells of %.7g by %.7g\n",
                      asset->grid->levels->columns, asset->grid->levels->rows,
                      asset->grid->place.step_x, asset->grid->place.step_y);
    if (asset->triangle_count > 0)
        buffer_printf(out, "  triangles  %zu\n", asset->triangle_count);
    if (asset->line_count > 0)
        buffer_printf(out, "  lines      %zu\n", asset->line_count);
    if (asset->point_count > 0)
        buffer_printf(out, "  %-11s%zu\n", count_splats(asset) > 0 ? "splats" : "points",
                      asset->point_count);
    write_box(out, asset);
    if (asset->triangle_count > 0)
        write_surface(out, stats);
    buffer_printf(out, "  up         %s\n", AXIS_NAMES[model->up]);
    write_clips(out, &asset->animation);
    write_fields(out, &asset->fields);
    write_parts(out, asset);
}

static bool describe_list(Buffer *out, const Options *options, const char *path, const Model *model,
                          const DrawList *list, Error *error)
{
    MeshStats stats;
    if (!mesh_stats_measure(list, &stats, error))
        return false;
    if (options_fail_on_flaws(options, &options->picture))
        report_flaws(input_name(path), &stats);
    (options->json ? write_json : write_text)(out, path, model, &stats);
    return true;
}

static bool describe_rest(Buffer *out, const Options *options, const char *path, const Model *model,
                          Error *error)
{
    DrawList list = {0};
    bool ok = model_flatten(model, &list, error) &&
              describe_list(out, options, path, model, &list, error);
    draw_list_free(&list);
    return ok;
}

/* Where x and y are degrees, its area is in square metres. */
static bool describe_grid(Buffer *out, const Options *options, const char *path, const Model *model,
                          Error *error)
{
    HeightGrid *grid = model->asset.grid;
    if (!height_grid_finish(grid, error))
        return false;
    MeshStats stats = {.area = height_grid_area(grid, grid->place.is_known ? model->asset.axis_scale
                                                                           : vec3(1, 1, 1)),
                       .open_edges = 2 * (size_t)(grid->levels->columns + grid->levels->rows - 2)};
    (options->json ? write_json : write_text)(out, path, model, &stats);
    return true;
}

/* Leaves the model in its own coordinates, which converting back from the world's would round. */
static bool pose_at_flight_end(Document *document, const FileList *files, Error *error)
{
    if (!document_plan(document, files, 1, error))
        return false;
    world_pose(&document->world, flight_duration(&document->flight));
    document->world.placements->transform = mat4_identity();
    return world_update(&document->world, error);
}

static bool describe_pose(Buffer *out, const FileList *files, const char *path, Model *model,
                          Error *error)
{
    Model posed = *model; /* it only borrows the asset */
    Document document = {.name = input_name(path), .world = world_empty()};
    bool ok = document_set_model(&document, files, model, error) &&
              pose_at_flight_end(&document, files, error);
    if (ok) {
        const DrawList *list = world_shown(&document.world);
        posed.asset.bounds = draw_list_measure(list);
        ok = describe_list(out, files->options, path, &posed, list, error);
    }
    document_free(&document);
    return ok;
}

static bool describe(Buffer *out, const FileList *files, const char *path, Error *error)
{
    const Options *options = files->options;
    Model model;
    LoadOptions loading = input_options_loading(&options->input, options->threads, NULL);
    loading.skips_field_ranges = false;
    if (!model_inspect(&model, path, loading, error))
        return false;
    if (options->input.has_up && options->input.upright == 0)
        model.up = options->input.up;
    Buffer warnings = {0};
    report_list_warnings(&warnings, input_name(path), &model);
    PartChoice choice;
    bool ok =
        shown_parts_choose(&choice, &model, &options->input, input_name(path), &warnings, error);
    part_choice_free(&choice);
    report_lines(&warnings);
    buffer_free(&warnings);

    bool is_posed = file_list_plays_clip(files) &&
                    (options->input.animation || model.asset.animation.clip_count > 0);
    ok = ok && (model.asset.grid ? describe_grid(out, options, path, &model, error)
                : is_posed       ? describe_pose(out, files, path, &model, error)
                                 : describe_rest(out, options, path, &model, error));
    model_free(&model);
    return ok || error_prefix(error, "%s: ", input_name(path));
}

bool info_run(const FileList *files, Error *error)
{
    const Options *options = files->options;
    Buffer out = {0};
    bool ok = true, all_read = true;
    for (size_t i = 0; ok && i < options->input.model_count; i++) {
        buffer_clear(&out);
        if (describe(&out, files, options->input.models[i], error))
            ok = output_save("-", &out, error);
        else
            all_read = report_and_continue(error);
    }
    buffer_free(&out);
    return ok && all_read;
}
