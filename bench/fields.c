#include "fields.h"

#include "benchmark.h"
#include "inputs/meshes.h"
#include "inputs/prepared_model.h"

#include "scene/fields/coloring.h"

#include <stdio.h>

enum { PRIMITIVES = 300000 };

/* Waves across all three axes. */
static bool add_values(Mesh *mesh, Error *error)
{
    mesh->values = mesh_allocate_numbers(mesh->vertex_count);
    if (!mesh->values)
        return error_out_of_memory(error);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 at = mesh_position(mesh, i);
        mesh->values[i] = (float)(sin(9 * at.x) + sin(7 * at.y) + sin(5 * at.z));
    }
    return true;
}

static bool color_by_field(World *world, Error *error)
{
    Asset *asset = &world->placements->asset;
    ValueSummary summary;
    return add_values(&asset->submeshes->mesh, error) && value_summary_of(&summary, asset, error) &&
           coloring_by_field(world, (ColoringStyle){0}, &summary, error);
}

static bool prepare(PreparedModel *prepared, bool is_cloud, WorldChange *change, Error *error)
{
    Mesh mesh;
    Model model;
    return (is_cloud ? meshes_bumpy_cloud : meshes_bumpy)(&mesh, PRIMITIVES, error) &&
           prepared_model_import(&model, &mesh, error) &&
           prepared_model_changed(prepared, &model, change, error);
}

static bool print_row(bool is_cloud, Error *error)
{
    PreparedModel plain = {.world = world_empty()}, colored = {.world = world_empty()};
    Benchmark benchmarks[2] = {{&plain.world, "yaw 140 over 10",
                                .lod_tolerance = LOD_CELL_TOLERANCE, .frames = 20, .rounds = 5}};
    benchmarks[1] = benchmarks[0];
    benchmarks[1].world = &colored.world;
    double times[2];
    bool ok = prepare(&plain, is_cloud, NULL, error) &&
              prepare(&colored, is_cloud, color_by_field, error) &&
              benchmark_cells_in_turn(benchmarks, 2, times, error);
    if (ok)
        printf("| %dk %s | %.2f | %.2f | %.2f |\n", PRIMITIVES / 1000,
               is_cloud ? "points" : "triangles", times[0], times[1], times[1] / times[0]);
    world_free(&plain.world);
    world_free(&colored.world);
    return ok;
}

bool fields_print_table(Error *error)
{
    printf("\n| Model | Plain, ms | By a field, ms | Times as long |\n|---|---|---|---|\n");
    return print_row(false, error) && print_row(true, error);
}
