#include "walking.h"

#include "benchmark.h"
#include "inputs/meshes.h"

#include "collision/eye_height.h"
#include "collision/spawn.h"
#include "flight/control/camera_controller.h"
#include "render/renderer.h"
#include "scenes/studio.h"

#include <stdio.h>

enum { TRIANGLES = 1000000, FRAMES = 60, FPS = 60 };

/* Holds the walk key for a second, from `eye` toward `target`. */
static bool print_row(const char *name, Renderer *renderer, const World *world, Character character,
                      Vec3 eye, Vec3 target, Error *error)
{
    Flight flight = {.world = world,
                     .end = {.view = camera_state_start(world, 2), .character = character}};
    flight.end.view.camera.type = CAMERA_LAND;
    flight.end.view.camera.position = eye;
    camera_state_look_at(&flight.end.view, world, target);
    CameraController controller = controller_new(&flight, 0);
    controller_set_key(&controller, (Control){MOVE_WALK, 1}, true, 0);
    double walking = 0, drawing = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        double start = benchmark_cpu_milliseconds();
        controller_advance(&controller, (double)frame / FPS);
        double walked = benchmark_cpu_milliseconds();
        if (!renderer_draw_image(renderer, render_view_of(world, &controller.state),
                                 (ImageSize){400, 200, 1}, error))
            return false;
        walking += walked - start;
        drawing += benchmark_cpu_milliseconds() - walked;
    }
    printf("| %s | %.3f | %.2f | %.1f%% |\n", name, walking / FRAMES, drawing / FRAMES,
           100 * walking / drawing);
    return true;
}

static bool print_table(Renderer *renderer, const World *world, Character character, Error *error)
{
    Bounds bounds = world->bounds;
    Vec3 on_top = vec3(0, bounds.max.y + character.standing_height, -0.3);
    Vec3 beside = vec3(0.1, bounds.min.y + character.standing_height, -1);
    puts("\n| A million triangles | Walking, ms | Drawing, ms | Share |\n|---|---|---|---|");
    return print_row("Over them", renderer, world, character, on_top, vec3(0, 0.6, 1), error) &&
           print_row("Against them", renderer, world, character, beside, vec3(0, beside.y, 0),
                     error);
}

bool walking_print_table(Error *error)
{
    World world = world_empty();
    Asset asset = asset_empty();
    Mesh mesh;
    Renderer *renderer = renderer_create(1, simd_best(), error);
    CollisionWorld *collision = collision_world_new(&world.draw_list);
    bool ok = renderer && (collision || error_out_of_memory(error)) &&
              meshes_bumpy(&mesh, TRIANGLES, error) &&
              asset_add_submesh(&asset, &mesh, (Material){.color = {1, 1, 1}}, error) &&
              asset_place_last(&asset, mat4_identity(), ITEM_OBJECT, error);
    if (ok)
        asset.bounds = asset.submeshes->mesh.bounds;
    ok = ok && studio_set_up(&world, &asset, AXIS_Y, error) &&
         world_build_meshlets(&world, error) && collision_world_prepare(collision, error) &&
         print_table(renderer, &world,
                     character_new(collision, eye_height_for(&world.draw_list, 0)), error);
    asset_free(&asset);
    collision_world_free(collision);
    renderer_destroy(renderer);
    world_free(&world);
    return ok;
}
