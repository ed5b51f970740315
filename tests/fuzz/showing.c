#include "showing.h"

#include "app/document/color_by.h"
#include "app/document/part_choice.h"
#include "app/document/shared_space.h"
#include "flight/camera_commands.h"
#include "render/renderer.h"
#include "scenes/real_terrain.h"
#include "scenes/studio.h"
#include "terrain/ground.h"

enum { MAX_SHOWN_PRIMITIVES = 2000 };

static void draw(World *world, size_t choice)
{
    static Renderer *renderer;
    Error error;
    if (!renderer)
        renderer = renderer_create(1, simd_best(), &error);
    FUZZ_REQUIRE(renderer);
    if (choice % 3 == 0)
        FUZZ_REQUIRE(world_build_meshlets(world, &error));
    CameraState state = camera_state_start(world, 16.0 / 12);
    RenderView view = render_view_of(world, &state);
    if (choice % 7 != 0)
        view.settings.effects = 0;
    view.settings.shades_coarsely = choice / 16 % 2;
    if (choice % 5 == 0)
        view.settings.shading = (ShadingMode)(choice / 80 % SHADING_COUNT);
    FUZZ_REQUIRE(renderer_draw_image(renderer, view, (ImageSize){16, 12, 1}, &error));
}

static bool hide_a_part(Asset *asset, size_t choice, Error *error)
{
    PartChoice parts;
    bool ok = part_choice_init(&parts, asset, error);
    if (ok && parts.parts.count > 1 &&
        part_choice_toggle(&parts, (int32_t)(choice % (size_t)parts.parts.count), error))
        ok = part_choice_apply_and_measure(&parts, asset, error);
    part_choice_free(&parts);
    return ok;
}

static bool play_a_clip(World *world, size_t choice, Error *error)
{
    if (world_clip_count(world) == 0)
        return true;
    if (!world_choose_clip(world, choice % world_clip_count(world), error))
        return false;
    world_pose(world, (double)choice / 7);
    return true;
}

/* A landscape takes too long to draw. */
static void show_grid(Model *model)
{
    World world;
    if (real_terrain_set_up(&world, &model->asset, model->unit, 1, &(Error){0}))
        FUZZ_REQUIRE(isfinite(ground_height_at(&world.environment.terrain, 1, 1)));
    world_free(&world);
}

static void show_in_studio(Model *model, const char *color_by, FuzzInput input)
{
    Error error;
    SharedSpace space = {0};
    if (!hide_a_part(&model->asset, input.size / 16, &error) ||
        !shared_space_add(&space, model, &error))
        return;
    shared_space_prepare_model(&space, model);
    InputOptions options = {.color_by = color_by, .shared_values = &space.values};
    if (asset_has_splats(&model->asset))
        options.color_by = NULL;
    World world;
    if (studio_set_up(&world, &model->asset, model->up, &error) &&
        color_by_apply(&world, &options, &(ModelFiles){0}, &error) &&
        shared_space_adjust_world(&space, &world, &error) &&
        play_a_clip(&world, input.size, &error) && input.last_stage == FUZZ_DRAW)
        draw(&world, input.size);
    world_free(&world);
}

void showing_try(Model *model, const char *color_by, FuzzInput input)
{
    if (input.last_stage == FUZZ_LOAD ||
        asset_primitive_count(&model->asset) > MAX_SHOWN_PRIMITIVES)
        return;
    if (model->asset.grid)
        show_grid(model);
    else
        show_in_studio(model, color_by, input);
}
