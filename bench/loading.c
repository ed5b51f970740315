#include "loading.h"

#include "config.h"

#include "child.h"
#include "inputs/mesh_file.h"
#include "inputs/meshes.h"
#include "inputs/texture_model.h"

#include "math/scalar.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALL = 1000 * 1000, LARGE = 10 * SMALL, GRID_SIDE = 10000, STEP_TRIANGLES = 2000 };

typedef struct {
    MeshFile format;
    uint32_t triangles;
    char path[PATH_MAX];
} Sample;

typedef struct {
    Usage small, large, peer;
} Costs;

/* A child's job, so that the mesh leaves no trace in the memory of the programs that are timed. */
static bool save_sample(const void *context, void *result, Error *error)
{
    (void)result;
    const Sample *sample = context;
    Mesh mesh;
    if (!meshes_bumpy(&mesh, sample->triangles, error))
        return false;
    bool ok = mesh_file_save(&mesh, sample->format, sample->path, error);
    mesh_free(&mesh);
    return ok;
}

bool loading_measure(const char *const command[], Usage *usage, Error *error)
{
    Usage a, b, c;
    if (!child_run(command, &a, error) || !child_run(command, &b, error) ||
        !child_run(command, &c, error))
        return false;
    *usage = (Usage){clamp(a.cpu_seconds, fmin(b.cpu_seconds, c.cpu_seconds),
                           fmax(b.cpu_seconds, c.cpu_seconds)),
                     fmax(a.peak_mebibytes, fmax(b.peak_mebibytes, c.peak_mebibytes))};
    return true;
}

static bool measure_format(const LoadingPaths *paths, MeshFile format, Costs *costs, Error *error)
{
    Sample small = {.format = format, .triangles = SMALL};
    snprintf(small.path, sizeof small.path, "%s/ball.%s", paths->folder,
             MESH_FILE_EXTENSIONS[format]);
    Sample large = small;
    large.triangles = LARGE;
    const char *ours[] = {paths->termflight, small.path,   "--size=120x40",
                          "--format=ans",    "--output=-", NULL};
    const char *theirs[] = {paths->assimp_load, small.path, NULL};
    bool ok = child_call(save_sample, &small, NULL, 0, error) &&
              loading_measure(ours, &costs->small, error) &&
              child_call(save_sample, &large, NULL, 0, error) &&
              loading_measure(ours, &costs->large, error) && child_run(theirs, &costs->peer, error);
    remove(small.path);
    return ok;
}

static void print_growth(const Costs costs[MESH_FILE_COUNT])
{
    puts("\n| File | 1M triangles, s | 1M, MiB | 10M over 1M, time | 10M over 1M, memory |\n"
         "|---|---|---|---|---|");
    for (int format = 0; format < MESH_FILE_COUNT; format++) {
        Usage small = costs[format].small, large = costs[format].large;
        printf("| `.%s` | %.3f | %.0f | %.1f | %.1f |\n", MESH_FILE_EXTENSIONS[format],
               small.cpu_seconds, small.peak_mebibytes, large.cpu_seconds / small.cpu_seconds,
               large.peak_mebibytes / small.peak_mebibytes);
    }
}

/* An SRTM tile of ridges. */
static bool save_grid(const char *path, Error *error)
{
    FILE *file = fopen(path, "wb");
    bool ok = file != NULL;
    for (int y = 0; ok && y < GRID_SIDE; y++) {
        uint8_t row[GRID_SIDE][2];
        for (int x = 0; x < GRID_SIDE; x++) {
            int height = 500 + abs(x % 900 - 450) * 3 + abs(y % 700 - 350) * 2;
            row[x][0] = (uint8_t)(height >> 8);
            row[x][1] = (uint8_t)height;
        }
        ok = fwrite(row, sizeof row, 1, file) == 1;
    }
    return (file && fclose(file) == 0 && ok) || error_set(error, "cannot write %s", path);
}

static bool print_grid(const LoadingPaths *paths, Error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/N44W072.hgt", paths->folder);
    const char *command[] = {paths->termflight, path,         "--size=120x40",
                             "--format=ans",    "--output=-", NULL};
    Usage usage;
    bool ok = save_grid(path, error) && child_run(command, &usage, error);
    remove(path);
    if (ok)
        printf("\n| Heights | Time, s | Bytes a cell |\n|---|---|---|\n| `.hgt`, %d by %d | %.2f | "
               "%.1f |\n",
               GRID_SIDE, GRID_SIDE, usage.cpu_seconds,
               usage.peak_mebibytes * (1 << 20) / GRID_SIDE / GRID_SIDE);
    return ok;
}

bool loading_print_tables(const LoadingPaths *paths, Error *error)
{
    puts("\n| 10M triangles | termflight, s | assimp, s | Times faster | termflight, MiB "
         "| assimp, MiB |\n|---|---|---|---|---|---|");
    Costs costs[MESH_FILE_COUNT];
    for (MeshFile format = 0; format < MESH_FILE_COUNT; format++) {
        if (!measure_format(paths, format, &costs[format], error))
            return false;
        Usage ours = costs[format].large, theirs = costs[format].peer;
        printf("| `.%s` | %.2f | %.2f | %.1f | %.0f | %.0f |\n", MESH_FILE_EXTENSIONS[format],
               ours.cpu_seconds, theirs.cpu_seconds, theirs.cpu_seconds / ours.cpu_seconds,
               ours.peak_mebibytes, theirs.peak_mebibytes);
    }
    print_growth(costs);
    return print_grid(paths, error);
}

/* The steps are links to one file, which the program reads anew each time. */
static bool print_sequence_row(const LoadingPaths *paths, const char *model, int count,
                               Error *error)
{
    char folder[PATH_MAX], step[PATH_MAX + 16];
    snprintf(folder, sizeof folder, "%s/steps", paths->folder);
    bool ok = mkdir(folder, S_IRWXU) == 0;
    for (int i = 0; ok && i < count; i++) {
        snprintf(step, sizeof step, "%s/%d.ply", folder, i);
        ok = link(model, step) == 0;
    }
    const char *command[] = {paths->termflight, folder,         "--sequence", "--resolution=80x60",
                             "--effects=none",  "--format=y4m", "--output=-", NULL};
    Usage usage = {0};
    ok = ok ? child_run(command, &usage, error) : error_set(error, "cannot fill %s", folder);
    if (ok)
        printf("| %d | %.2f | %.1f |\n", count, usage.cpu_seconds, usage.peak_mebibytes);
    for (int i = 0; i < count; i++) {
        snprintf(step, sizeof step, "%s/%d.ply", folder, i);
        remove(step);
    }
    remove(folder);
    return ok;
}

bool loading_print_sequences(const LoadingPaths *paths, Error *error)
{
    Sample sample = {.format = MESH_FILE_PLY, .triangles = STEP_TRIANGLES};
    snprintf(sample.path, sizeof sample.path, "%s/step.ply", paths->folder);
    printf("\n| Files of %d triangles in a movie | Time, s | Memory, MiB |\n|---|---|---|\n",
           STEP_TRIANGLES);
    bool ok = child_call(save_sample, &sample, NULL, 0, error) &&
              print_sequence_row(paths, sample.path, 10, error) &&
              print_sequence_row(paths, sample.path, 1000, error);
    remove(sample.path);
    return ok;
}

#ifdef HAVE_JPEG
static bool save_textures(const void *path, void *result, Error *error)
{
    (void)result;
    return texture_model_save(path, error);
}

static bool print_texture_row(const char *name, const char *const command[], Error *error)
{
    Usage usage;
    if (!child_run(command, &usage, error))
        return false;
    printf("| %s | %.2f | %.0f |\n", name, usage.cpu_seconds, usage.peak_mebibytes);
    return true;
}

bool loading_print_textures(const LoadingPaths *paths, Error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/textures.glb", paths->folder);
    const char *info[] = {paths->termflight, path, "--info", NULL};
    const char *picture[] = {paths->termflight, path,         "--size=120x40",
                             "--format=ans",    "--output=-", NULL};
    printf("\n| %d textures of %dx%d | Time, s | Memory, MiB |\n|---|---|---|\n",
           TEXTURE_MODEL_BOXES, TEXTURE_MODEL_SIDE, TEXTURE_MODEL_SIDE);
    bool ok = child_call(save_textures, path, NULL, 0, error) &&
              print_texture_row("`--info`", info, error) &&
              print_texture_row("A 120x40 picture", picture, error);
    remove(path);
    return ok;
}
#else
bool loading_print_textures(const LoadingPaths *paths, Error *error)
{
    (void)paths, (void)error;
    fputs("bench: skipped textures, which needs libjpeg\n", stderr);
    return true;
}
#endif
