#include "skinning.h"

#include "benchmark.h"
#include "inputs/meshes.h"
#include "inputs/prepared_model.h"

#include "import/finish.h"
#include "math/scalar.h"
#include "scene/animation/rest_pose.h"

#include <stdio.h>

enum { TRIANGLES = 70000, JOINTS = 64 };

/* Each vertex follows the four joints nearest its height. */
static bool add_influences(Mesh *mesh, Error *error)
{
    if (!mesh_add_influences(mesh, 1, error))
        return false;
    Bounds bounds = mesh_bounds(mesh);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        double height = (mesh_position(mesh, i).y - bounds.min.y) / bounds_size(bounds).y;
        double place = clamp(height, 0, 0.9999) * (JOINTS - 3), past = place - floor(place);
        for (int k = 0; k < INFLUENCES_PER_SET; k++) {
            mesh->deformation->influences[i].joints[k] = (uint16_t)((int)place + k);
            mesh->deformation->influences[i].weights[k] = (float)(2 - fabs(k - 1 - past));
        }
    }
    return true;
}

/* A chain of joints, each of which turns a little from the one before. */
static bool add_twist(Model *model, Error *error)
{
    float times[] = {0, 5, 10}, turns[] = {0, 0, 0, 1, 0.002F, 0.01F, 0, 1, 0, 0, 0, 1};
    Joint joints[JOINTS];
    ModelParent parent = model_no_parent();
    bool ok = animation_add_clip(&model->asset, "twist", error);
    for (int i = 0; ok && i < JOINTS; i++) {
        joints[i] = (Joint){(uint32_t)model->asset.node_count, mat4_identity()};
        Channel channel = {
            joints[i].node, CHANNEL_ROTATION, INTERPOLATION_LINEAR, 3, times, turns, 12};
        ok = model_add_node(model, &parent, (Node){.transform = mat4_identity()}, error) &&
             animation_add_channel(&model->asset, &channel, error);
    }
    return ok && animation_add_skin(&model->asset, joints, JOINTS, error) &&
           animation_set_skin(&model->asset, 0, 0, error);
}

static bool prepare(PreparedModel *prepared, Error *error)
{
    Mesh mesh = {0};
    Model model = model_empty();
    bool ok = meshes_bumpy(&mesh, TRIANGLES, error) && add_influences(&mesh, error) &&
              model_add_mesh(&model, &mesh, model_plain_material(), vec3(0, 0, 0), error) &&
              add_twist(&model, error) && rest_pose_apply(&model.asset, error) &&
              model_finish(&model, NULL, error) && prepared_model_of(prepared, &model, error);
    mesh_free(&mesh);
    model_free(&model);
    return ok;
}

bool skinning_print_table(Error *error)
{
    PreparedModel still = {.world = world_empty()}, playing = {.world = world_empty()};
    Benchmark benchmarks[2] = {{&still.world, "yaw 140 over 10",
                                .lod_tolerance = LOD_CELL_TOLERANCE, .frames = 20, .rounds = 10}};
    benchmarks[1] = benchmarks[0];
    benchmarks[1].world = benchmarks[1].posed = &playing.world;
    double times[2];
    bool ok = prepare(&still, error) && prepare(&playing, error) &&
              world_choose_clip(&playing.world, 0, error) &&
              benchmark_cells_in_turn(benchmarks, 2, times, error);
    if (ok)
        printf("\n| Model | Still, ms | Playing, ms | Times as long |\n|---|---|---|---|\n"
               "| 70k triangles, %d joints | %.2f | %.2f | %.2f |\n",
               JOINTS, times[0], times[1], times[1] / times[0]);
    world_free(&still.world);
    world_free(&playing.world);
    return ok;
}
