/* Prints a hash for each of many small frames, which together take every path from a camera to
 * pixels and cells. Two builds of it, for any two processors, must print the same.
 *
 * It draws each frame with every instruction set it has, on one thread and on three, and fails if
 * those differ; --threaded-only halves the work. It needs only the C library, so that a bare cross
 * compiler can build it. */
#include "../bench/inputs/meshes.h"
#include "base/array.h"
#include "flight/camera_commands.h"
#include "flight/script/tour.h"
#include "render/renderer.h"
#include "scenes/studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RENDERERS = 4, TOUR_STOPS = 6, BALL_TRIANGLES = 20000, TEXTURE_SIDE = 24 };
enum { ALL_EFFECTS = (1 << EFFECT_COUNT) - 1 };

/* Odd sizes, which leave lanes over at the end of each row. */
static const ImageSize IMAGE = {101, 67, 1};
static const TextSize TEXT = {27, 9, 0.5};
static const double ASPECT = 1.5;

static const char BALL_VIEW[] = "position 1.2 1 2.2; look-at 0 0 0";

typedef struct {
    Renderer *renderers[MAX_RENDERERS];
    int renderer_count;
    const char *subject; /* starts each line */
    bool all_agree;
    Error error;
} Run;

static _Noreturn void fail(const Run *run, const char *cause)
{
    fprintf(stderr, "frame_hashes: %s: %s\n", run->subject, cause);
    exit(EXIT_FAILURE);
}

static void need(const Run *run, bool ok)
{
    if (!ok)
        fail(run, run->error.text);
}

/* FNV-1a, a word at a time. */
static const uint64_t HASH_START = 0xCBF29CE484222325;

static uint64_t hash_word(uint64_t hash, uint32_t word)
{
    return (hash ^ word) * 0x100000001B3;
}

static uint64_t hash_image(Run *run, Renderer *renderer, RenderView view, ImageSize size)
{
    const Frame *frame = renderer_draw_image(renderer, view, size, &run->error);
    if (!frame)
        fail(run, run->error.text);
    uint64_t hash = HASH_START;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            hash = hash_word(hash, frame_row(frame, y)[x]);
    return hash;
}

static uint64_t hash_cells(Run *run, Renderer *renderer, RenderView view, CellStyle style)
{
    const Grid *grid = renderer_draw_cells(renderer, view, TEXT, style, &run->error);
    if (!grid)
        fail(run, run->error.text);
    uint64_t hash = HASH_START;
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        Cell cell = grid->cells[i];
        hash = hash_word(hash_word(hash_word(hash, cell.glyph), cell.foreground), cell.background);
    }
    return hash;
}

/* Ends a line with the hash that the renderers agree on, or with all of theirs. */
static void print_hashes(Run *run, const uint64_t hashes[MAX_RENDERERS])
{
    bool agree = true;
    for (int i = 1; i < run->renderer_count; i++)
        agree &= hashes[i] == hashes[0];
    for (int i = 0; i < (agree ? 1 : run->renderer_count); i++)
        printf(" %016llx", (unsigned long long)hashes[i]);
    puts(agree ? "" : " DIFFER");
    run->all_agree &= agree;
}

static void show_image(Run *run, RenderView view, int antialias)
{
    ImageSize size = {IMAGE.width, IMAGE.height, antialias};
    uint64_t hashes[MAX_RENDERERS] = {0};
    for (int i = 0; i < run->renderer_count; i++)
        hashes[i] = hash_image(run, run->renderers[i], view, size);
    printf("%s: %s effects=%u antialias=%d lod=%g section=%d %s", run->subject,
           SHADING_NAMES[view.settings.shading], view.settings.effects, antialias,
           view.settings.lod_tolerance, view.settings.section.is_on,
           PROJECTION_NAMES[view.settings.projection]);
    print_hashes(run, hashes);
}

static void show_cells(Run *run, RenderView view, CellStyle style)
{
    uint64_t hashes[MAX_RENDERERS] = {0};
    for (int i = 0; i < run->renderer_count; i++)
        hashes[i] = hash_cells(run, run->renderers[i], view, style);
    printf("%s: %s effects=%u %s colors=%s fine=%d moving=%d", run->subject,
           SHADING_NAMES[view.settings.shading], view.settings.effects, GLYPHS_NAMES[style.glyphs],
           COLORS_NAMES[style.colors], style.fine, view.is_moving);
    print_hashes(run, hashes);
}

static void show_shadings(Run *run, RenderView view)
{
    for (int shading = 0; shading < SHADING_COUNT; shading++) {
        view.settings.shading = (ShadingMode)shading;
        show_image(run, view, 1);
    }
}

static void show_effects(Run *run, RenderView view)
{
    view.settings.effects = 0;
    show_image(run, view, 2);
    view.settings.background = pixel_rgb(32, 48, 64);
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        view.settings.effects = 1U << effect;
        show_image(run, view, 1);
    }
    view.settings.effects = ALL_EFFECTS;
    show_image(run, view, 3);
}

static void show_styles(Run *run, RenderView view)
{
    RenderView wire = view, bare = view;
    bare.settings = (RenderSettings){0}; /* on a transparent background */
    wire.settings.shading = SHADING_WIRE;
    for (int glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
        for (int colors = 0; colors < COLORS_COUNT; colors++)
            show_cells(run, view, (CellStyle){.glyphs = glyphs, .colors = colors});
        show_cells(run, view,
                   (CellStyle){.glyphs = glyphs,
                               .colors = COLORS_16,
                               .dim_backgrounds = true,
                               .light_background = true,
                               .fine = true});
        show_cells(run, wire, (CellStyle){.glyphs = glyphs, .colors = COLORS_TRUE});
        show_cells(run, bare, (CellStyle){.glyphs = glyphs, .colors = COLORS_TRUE});
    }
}

/* Moving frames of cells are shaded coarsely. */
static void show_moving(Run *run, RenderView view)
{
    view.is_moving = true;
    show_cells(run, view, (CellStyle){.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE});
    show_cells(run, view, (CellStyle){.glyphs = GLYPHS_HALF, .colors = COLORS_TRUE});
    view.settings.effects = 0;
    show_cells(run, view,
               (CellStyle){.glyphs = GLYPHS_WEDGES, .colors = COLORS_TRUE, .fine = true});
}

/* At even steps along the flight, which it then frees. */
static void show_flight(Run *run, Flight *flight)
{
    for (int stop = 1; stop <= TOUR_STOPS; stop++) {
        FlightState state =
            flight_state_at(flight, flight_duration(flight) * stop / (TOUR_STOPS + 0.3));
        RenderView view = render_view_of(flight->world, &state.view);
        view.caption = state.caption;
        show_image(run, view, 1);
    }
    flight_free(flight);
}

static Flight fly(Run *run, const World *world, FlightState start, const char *commands)
{
    Script script = {0};
    Flight flight = {0};
    need(run, script_parse(&script, "script", commands, strlen(commands), &run->error) &&
                  flight_plan(&flight, world, &script, start, &run->error));
    script_free(&script);
    return flight;
}

static CameraState camera_state_after(Run *run, const World *world, const char *commands)
{
    Flight flight =
        fly(run, world, (FlightState){.view = camera_state_start(world, ASPECT)}, commands);
    CameraState end = flight.end.view;
    flight_free(&flight);
    return end;
}

/* One narrow view, as each tile takes long to make under emulation. */
static void show_mountains(Run *run)
{
    run->subject = BUILTIN_NAMES[BUILTIN_MOUNTAINS];
    World world;
    need(run, builtin_scene(&world, BUILTIN_MOUNTAINS, 1, &run->error));
    CameraState state = camera_state_after(run, &world, "fov 22");
    RenderView view = render_view_of(&world, &state);
    show_image(run, view, 1);
    show_moving(run, view);
    show_cells(run, view, (CellStyle){.glyphs = GLYPHS_ASCII, .colors = COLORS_256});
    world_free(&world);
}

static void show_builtin(Run *run, Builtin which)
{
    run->subject = BUILTIN_NAMES[which];
    World world;
    need(run, builtin_scene(&world, which, 1, &run->error));
    CollisionWorld *collision = collision_world_new(&world.draw_list);
    if (!collision)
        fail(run, "out of memory");
    FlightState start = {.view = camera_state_start(&world, ASPECT)};
    start.character = character_new(collision, world.eye_height);

    Flight flight = {0};
    need(run, tour_plan(&flight, &world, &(Script){0}, start, (TourChoice){which, 1, true, false},
                        &run->error));
    show_flight(run, &flight);
    flight = fly(run, &world, start, "solid on; walk 14 yaw 25 over 2; strafe 9 walk 20 over 2");
    show_flight(run, &flight);
    flight = fly(run, &world, start,
                 "pose -9 8 -20  1 -0.2 2  0 1 0 over 1; pose 8 12 5  -1 -1 0  0 1 1 over 3;"
                 "pose 2 9 14  0 -0.3 -1  0.3 1 0 over 1");
    show_flight(run, &flight);

    RenderView view = render_view_of(&world, &start.view);
    show_shadings(run, view);
    show_effects(run, view);
    show_moving(run, view);
    if (which == BUILTIN_PILLARS)
        show_styles(run, view);
    collision_world_free(collision);
    world_free(&world);
}

/* A different colour and alpha for each number. */
static Pixel scrambled(uint32_t number)
{
    return (number + 1) * 2654435761U;
}

static Pixel *scrambled_colors(Run *run, uint32_t count)
{
    Pixel *colors = mesh_allocate_numbers(count);
    if (!colors)
        fail(run, "out of memory");
    for (uint32_t i = 0; i < count; i++)
        colors[i] = scrambled(i / 16);
    return colors;
}

static const Texture *add_texture(Run *run, Asset *model, Mesh *mesh, Wrap wrap)
{
    mesh->uvs = mesh_allocate_numbers(2 * (size_t)mesh->vertex_count);
    if (!mesh->uvs)
        fail(run, "out of memory");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        memcpy(mesh->uvs + 2 * i, mesh->positions + 3 * i, 2 * sizeof(float));

    Texture *texture = texture_create(TEXTURE_SIDE, TEXTURE_SIDE, &run->error);
    if (!texture)
        fail(run, run->error.text);
    for (int y = 0; y < TEXTURE_SIDE; y++)
        for (int x = 0; x < TEXTURE_SIDE; x++)
            texture_row(texture, 0, y)[x] = scrambled((uint32_t)(y / 3 * TEXTURE_SIDE + x / 3));
    texture_finish(texture, wrap, WRAP_REPEAT);
    need(run, asset_add_texture(model, texture, &run->error));
    return texture;
}

typedef struct {
    const char *name;
    uint32_t triangles;
    unsigned attributes; /* MeshAttribute flags; with uvs comes a texture */
    Wrap wrap;
    AlphaMode alpha_mode;
    bool is_cloud, has_maps, has_lines;
} Ball;

static const Ball BALLS[] = {
    {"smooth", BALL_TRIANGLES, .attributes = MESH_NORMALS},
    {"vertex colours", 3000, .attributes = MESH_NORMALS | MESH_COLORS},
    {"face colours", 200, .attributes = MESH_FACE_COLORS},
    {"textured", 3000, MESH_NORMALS | MESH_UVS, .wrap = WRAP_CLAMP},
    {"cut-out", 800, MESH_NORMALS | MESH_UVS, WRAP_MIRROR, .alpha_mode = ALPHA_MASK},
    {"glass", 800, MESH_NORMALS | MESH_COLORS, .alpha_mode = ALPHA_BLEND},
    {"mapped glass", 800, MESH_NORMALS | MESH_UVS, .has_maps = true},
    {"cloud", BALL_TRIANGLES, .is_cloud = true},
    {"cloud with normals", 3000, MESH_NORMALS | MESH_COLORS, .is_cloud = true},
    {"lines", 300, .has_lines = true},
};

/* All from its one texture, and the normals in coordinates of their own. */
static void add_maps(Material *material)
{
    for (int kind = 0; kind < MAP_COUNT; kind++)
        material->maps[kind] = material_map(material->texture, kind % 3);
    material->maps[MAP_NORMAL].transform = (UvTransform){{0, 0.3F, 0}, {0.4F, 0, 0.1F}};
    material->maps[MAP_EMISSION].is_nearest = material->two_sided = true;
    material->emission[0] = material->transmission = material->reflectance = 0.4F;
}

/* One edge of each triangle, with colours at its ends. */
static void add_lines(Run *run, Asset *model, const Mesh *surface)
{
    Mesh lines;
    need(run, mesh_allocate_lines(&lines, surface->vertex_count, surface->triangle_count,
                                  MESH_COLORS, &run->error));
    memcpy(lines.positions, surface->positions, 3 * sizeof(float) * lines.vertex_count);
    for (uint32_t i = 0; i < lines.vertex_count; i++)
        lines.colors[i] = scrambled(i);
    for (size_t i = 0; i < lines.line_count; i++)
        memcpy(lines.indices + 2 * i, surface->indices + 3 * i, 2 * sizeof(uint32_t));
    Material white = {.color = {1, 1, 1}, .is_unlit = true};
    need(run, asset_add_submesh(model, &lines, white, &run->error) &&
                  asset_place_last(model, mat4_identity(), ITEM_OBJECT, &run->error));
}

/* The ball, and behind it a smaller, mirrored one. */
static World ball_in_studio(Run *run, const Ball *ball)
{
    Asset model = asset_empty();
    Material material = {.color = {0.8F, 0.7F, 0.5F},
                         .metallic = 0.5F,
                         .smoothness = 0.7F,
                         .alpha_mode = ball->alpha_mode,
                         .cutoff = 0.5F,
                         .point_size = 0.04F,
                         .two_sided = ball->alpha_mode != ALPHA_OPAQUE};
    Mesh mesh;
    need(run, meshes_bumpy(&mesh, ball->triangles, &run->error));
    if (!(ball->attributes & MESH_NORMALS)) {
        free(mesh.normals);
        mesh.normals = NULL;
    }
    if (ball->attributes & MESH_COLORS)
        mesh.colors = scrambled_colors(run, mesh.vertex_count);
    if (ball->attributes & MESH_FACE_COLORS)
        mesh.face_colors = scrambled_colors(run, mesh.triangle_count);
    if (ball->attributes & MESH_UVS)
        material.texture = add_texture(run, &model, &mesh, ball->wrap);
    if (ball->has_maps)
        add_maps(&material);
    if (ball->has_lines)
        add_lines(run, &model, &mesh);
    if (ball->is_cloud) {
        mesh.kind = PRIMITIVE_POINTS;
        mesh.triangle_count = 0;
    }

    Mat4 behind =
        mat4_multiply(mat4_scaling(vec3(-0.5, 0.5, 0.5)), mat4_translation(vec3(0.7, 0, -1.4)));
    DrawList items = {0};
    Mat4 identity = mat4_identity();
    need(run, asset_add_submesh(&model, &mesh, material, &run->error) &&
                  asset_place_last(&model, identity, ITEM_OBJECT, &run->error) &&
                  asset_place_last(&model, behind, ITEM_OBJECT, &run->error) &&
                  draw_list_add_asset(&items, &model, &identity, &run->error));
    model.bounds = draw_list_measure(&items);
    draw_list_free(&items);
    World world;
    need(run, studio_set_up(&world, &model, AXIS_Y, &run->error));
    return world;
}

/* As runs, as meshlets, at a coarser level of detail, cut open, and from so near that triangles are
 * clipped. */
static void show_ball(Run *run, const Ball *ball)
{
    run->subject = ball->name;
    World world = ball_in_studio(run, ball);
    CameraState state = camera_state_after(run, &world, BALL_VIEW);
    RenderView view = render_view_of(&world, &state);
    show_image(run, view, 2);
    need(run, world_build_meshlets(&world, &run->error));
    show_shadings(run, view);
    show_cells(run, view, (CellStyle){.glyphs = GLYPHS_ASCII});
    show_moving(run, view);

    RenderView coarse = view;
    coarse.settings.lod_tolerance = 4;
    show_image(run, coarse, 1);
    RenderView cut = view;
    cut.settings.section = (Section){true, vec3(0.6, 0, -0.8), 0};
    show_image(run, cut, 1);
    coarse.settings.projection = cut.settings.projection = PROJECTION_ORTHO;
    show_image(run, coarse, 1);
    show_image(run, cut, 1);
    state = camera_state_after(run, &world, "position 0.6 0.6 0.6; look-at 0 1 -1; fov 120");
    show_image(run, view, 1);
    world_free(&world);
}

int main(int argc, char **argv)
{
    bool is_threaded_only = argc > 1 && strcmp(argv[1], "--threaded-only") == 0;
    Run run = {.subject = "starting", .all_agree = true};
    for (Simd simd = SIMD_BASELINE; simd <= simd_best(); simd++)
        for (int threads = is_threaded_only ? 3 : 1; threads <= 3; threads += 2) {
            Renderer *renderer = renderer_create(threads, simd, &run.error);
            need(&run, renderer != NULL);
            run.renderers[run.renderer_count++] = renderer;
        }

    for (int which = 0; which < BUILTIN_MESH_COUNT; which++)
        show_builtin(&run, (Builtin)which);
    show_mountains(&run);
    for (size_t i = 0; i < ARRAY_LENGTH(BALLS); i++)
        show_ball(&run, &BALLS[i]);

    for (int i = 0; i < run.renderer_count; i++)
        renderer_destroy(run.renderers[i]);
    if (!run.all_agree)
        fputs("frame_hashes: some frames depend on the instruction set or the threads\n", stderr);
    return run.all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
