#include "splats.h"

#include "benchmark.h"
#include "inputs/ball.h"
#include "inputs/meshes.h"
#include "quality.h"

#include "base/random.h"
#include "geometry/splats.h"

#include <stdio.h>

enum { SPLATS = 500 * 1000, TRIANGLES = 1000 * 1000 };

/* Closer than BALL_FLIGHT, so that the ball fills a third of the frame. */
#define CLOSE_FLIGHT "fov 45; position 0 0.8 2.75; look-at 0 0 0; yaw 120 over 10"

/* Flat, and lying in the surface. As in a capture, most are small and a few are large. */
static Splat splat_on(const Mesh *mesh, uint32_t vertex, Random *random)
{
    const double SPACING = 0.005;
    Vec3 normal = vec3_from_floats(mesh->normals + 3 * (size_t)vertex);
    Splat splat = {.rotation = {(float)(1 + normal.z), (float)-normal.y, (float)normal.x, 0},
                   .opacity = (float)random_between(random, 0.2, 1)};
    double size = 0.25 * SPACING / sqrt(random_between(random, 0.005, 1));
    vec3_to_floats(vec3_advance(mesh_position(mesh, vertex), normal,
                                random_between(random, -SPACING, SPACING)),
                   splat.center);
    for (int i = 0; i < 3; i++) {
        splat.scale[i] = (float)(size * (i == 2 ? 0.2 : random_between(random, 0.5, 2)));
        splat.color[i] = (float)(pixel_channel(mesh->colors[vertex], i) / 320.0 +
                                 random_between(random, 0, 0.2));
    }
    return splat;
}

static bool make_splats(Mesh *cloud, Error *error)
{
    Mesh ball;
    Random random = {1};
    *cloud = (Mesh){0};
    if (!meshes_bumpy(&ball, 2 * SPLATS, error) || !meshes_color(&ball, error))
        return false;
    if (mesh_allocate(cloud, ball.vertex_count, 0, 0, error))
        cloud->splats = splat_set_create(ball.vertex_count, 0, error);
    for (uint32_t i = 0; cloud->splats && i < ball.vertex_count; i++) {
        Splat splat = splat_on(&ball, i, &random);
        vec3_to_floats(vec3_from_floats(splat.center), cloud->positions + 3 * (size_t)i);
        splat_set_add(cloud->splats, &splat);
    }
    mesh_free(&ball);
    if (cloud->splats && splat_set_finish(cloud->splats, NULL, error))
        return true;
    mesh_free(cloud);
    return false;
}

static bool time_triangles(BenchmarkResult *result, Error *error)
{
    PreparedModel ball;
    if (!ball_prepare(&ball, BALL_PLAIN, TRIANGLES, error))
        return false;
    Benchmark benchmark = {&ball.world, BALL_FLIGHT, 400, 200, .frames = 3, .rounds = 3};
    bool ok = benchmark_pixels(&benchmark, result, error);
    world_free(&ball.world);
    return ok;
}

static bool print_rows(const World *world, Error *error)
{
    Benchmark exact = {world, CLOSE_FLIGHT, 400, 200, .frames = 2, .rounds = 2}, moving = exact;
    moving.lod_tolerance = LOD_IMAGE_TOLERANCE;
    moving.rounds = 2 * exact.rounds;
    BenchmarkResult triangles, full, coarse;
    Quality quality;
    if (!time_triangles(&triangles, error) || !benchmark_pixels(&exact, &full, error) ||
        !benchmark_alone(&moving, &coarse, error) ||
        !quality_measure(QUALITY_PIXEL_LOD, world, CLOSE_FLIGHT, &quality, error))
        return false;
    puts("\n| Work | termflight, ms | llvmpipe, ms | Times faster | Share of its 1M triangles | "
         "Covered | Difference | Loss, dB |\n|---|---|---|---|---|---|---|---|");
    printf("| 500k splats, 400x200 | %.2f | %.2f | %.1f | %.2f | %.0f%% | %.2f | |\n", full.ours,
           full.theirs, full.theirs / full.ours, full.ours / triangles.theirs, 100 * full.coverage,
           full.difference);
    printf("| The same, `--lod auto` | %.2f | %.2f | %.1f | %.2f | %.0f%% | | %.2f |\n",
           coarse.ours, full.theirs, full.theirs / coarse.ours, coarse.ours / triangles.theirs,
           100 * coarse.coverage, quality.baseline - quality.fast);
    return true;
}

bool splats_print_table(Error *error)
{
    Mesh cloud;
    Model model;
    PreparedModel ball;
    if (!make_splats(&cloud, error) || !prepared_model_import(&model, &cloud, error) ||
        !prepared_model_of(&ball, &model, error))
        return false;
    ball.world.settings.effects = 0;
    bool ok = print_rows(&ball.world, error);
    world_free(&ball.world);
    return ok;
}
