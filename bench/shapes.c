#include "shapes.h"

#include "benchmark.h"
#include "inputs/prepared_model.h"
#include "inputs/shape_models.h"
#include "quality.h"

#include "base/array.h"
#include "import/load.h"
#include "scenes/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MILLION = 1000 * 1000 };

/* It is generated, or else read from `path`. */
typedef struct {
    const char *name;
    bool (*generate)(Model *model, uint32_t count, Error *error);
    uint32_t count;
    const char *path, *package;
} Shape;

static const Shape SHAPES[] = {
    {"pipes", shape_pipes, .count = MILLION},
    {"building", shape_building, .count = 10 * MILLION},
    {"instances", shape_instances, .count = MILLION / 10},
    {"coloured", shape_colored, .count = 10 * MILLION},
    {"shuffled", shape_shuffled, .count = 10 * MILLION},
    {"bunny", .path = "/usr/share/glmark2/models/bunny.obj", .package = "glmark2-data"},
};

enum { SHAPE_COUNT = ARRAY_LENGTH(SHAPES) };

typedef struct {
    World pillars;
    const char *script;
} Table;

static bool print_model(const Table *table, const char *name, Model *model, Error *error)
{
    size_t triangles = model->asset.triangle_count;
    PreparedModel prepared;
    if (!prepared_model_of(&prepared, model, error))
        return false;
    enum { PILLARS, AUTO, FULL, COUNT };
    const World *world = &prepared.world;
    const Benchmark benchmarks[COUNT] = {
        benchmark_unit(&table->pillars, 4),
        {world, table->script, .lod_tolerance = LOD_CELL_TOLERANCE, .frames = 4, .rounds = 4},
        {world, table->script, .frames = 4, .rounds = 2}};
    double times[COUNT];
    Quality quality;
    bool ok = benchmark_cells_in_turn(benchmarks, COUNT, times, error) &&
              quality_measure(QUALITY_CELL_LOD, world, table->script, &quality, error);
    if (ok)
        printf("| %s | %.2fM | %.2f | %.1f | %.1f | %.1f | %.2f | %.2f | %.2f | %.2f |\n", name,
               (double)triangles / MILLION, times[AUTO], times[AUTO] / times[PILLARS], times[FULL],
               times[FULL] / times[PILLARS], quality.baseline, quality.baseline - quality.fast,
               prepared.normal_seconds, prepared.meshlet_seconds);
    world_free(&prepared.world);
    return ok;
}

static bool print_shape(const Table *table, Shape shape, Error *error)
{
    if (shape.package && access(shape.path, F_OK) != 0) {
        fprintf(stderr, "bench: skipped %s, which needs the package %s\n", shape.name,
                shape.package);
        return true;
    }
    Model model;
    return (shape.generate ? shape.generate(&model, shape.count, error)
                           : model_load(&model, shape.path, (LoadOptions){0}, error)) &&
           print_model(table, shape.name, &model, error);
}

static Shape find_shape(const char *word)
{
    for (int i = 0; i < SHAPE_COUNT; i++)
        if (strcmp(word, SHAPES[i].name) == 0)
            return SHAPES[i];
    return (Shape){.name = word, .path = word};
}

static bool print_chosen(const Table *table, const char *choice, Error *error)
{
    char *words = strdup(choice), *rest;
    if (!words)
        return error_out_of_memory(error);
    bool ok = true;
    for (char *word = strtok_r(words, " ", &rest); ok && word; word = strtok_r(NULL, " ", &rest))
        ok = print_shape(table, find_shape(word), error);
    free(words);
    return ok;
}

static bool print_all(const Table *table, Error *error)
{
    for (int i = 0; i < SHAPE_COUNT; i++)
        if (!print_shape(table, SHAPES[i], error))
            return false;
    return true;
}

bool shapes_print_table(Error *error)
{
    const char *choice = getenv("SHAPES"), *script = getenv("FLIGHT");
    Table table = {.script = script && *script ? script : "yaw 140 over 10"};
    if (!builtin_scene(&table.pillars, BUILTIN_PILLARS, 1, error))
        return false;
    puts("\n| Model | Triangles | `--lod auto`, ms | Frames of `pillars` | Full detail, ms "
         "| Frames of `pillars` | Full detail, dB | Loss, dB | Normals, s | Meshlets, s |\n"
         "|---|---|---|---|---|---|---|---|---|---|");
    bool ok = choice && *choice ? print_chosen(&table, choice, error) : print_all(&table, error);
    world_free(&table.pillars);
    return ok;
}
