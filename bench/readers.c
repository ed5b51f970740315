#include "readers.h"

#include "config.h"

#include "inputs/cloud_files.h"
#include "inputs/vtk_files.h"

#include "base/array.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    const char *label, *name;
    bool (*save)(const char *path, uint32_t count, Error *error);
    uint32_t count; /* of points or cells, in the smaller file */
} Format;

static const Format FORMATS[] = {
    {"NumPy `.npy`", "cloud.npy", cloud_files_save_npy, 300000},
#ifdef HAVE_ZIP
    {"NumPy `.npz`, deflated", "cloud.npz", cloud_files_save_npz, 200000},
#endif
    {"KITTI", "cloud.bin", cloud_files_save_kitti, 300000},
    {"nuScenes", "cloud.pcd.bin", cloud_files_save_nuscenes, 300000},
    {"VTK legacy text, tetrahedra", "bar.vtk", vtk_files_save_legacy, 108000},
#ifdef HAVE_EXPAT
    {"VTU with zlib, tetrahedra", "bar.vtu", vtk_files_save_vtu, 108000},
    {"VTP with zlib, quads", "sheet.vtp", vtk_files_save_vtp, 100000},
#endif
#ifdef HAVE_LASZIP
    {"LAZ", "cloud.laz", cloud_files_save_laz, 100000},
#endif
    {"COLMAP, binary", "colmap_binary", cloud_files_save_colmap_binary, 100000},
    {"COLMAP, text", "colmap_text", cloud_files_save_colmap_text, 50000},
};

typedef struct {
    const Format *format;
    uint32_t count;
    char path[PATH_MAX];
} Sample;

/* A child's job, so that it leaves no trace in the memory of the program that is timed. */
static bool save_sample(const void *context, void *result, Error *error)
{
    (void)result;
    const Sample *sample = context;
    return sample->format->save(sample->path, sample->count, error);
}

static bool measure(const LoadingPaths *paths, const Format *format, uint32_t count, Usage *usage,
                    Error *error)
{
    Sample sample = {.format = format, .count = count};
    snprintf(sample.path, sizeof sample.path, "%s/%s", paths->folder, format->name);
    const char *command[] = {paths->termflight, sample.path, "--info", NULL};
    bool ok =
        child_call(save_sample, &sample, NULL, 0, error) && loading_measure(command, usage, error);
    remove(sample.path);
    return ok;
}

bool readers_print_table(const LoadingPaths *paths, Error *error)
{
    puts("\n| `--info` of | Points or cells | Time, s | Memory, MiB | Ten times as many, time "
         "| Ten times as many, memory |\n|---|---|---|---|---|---|");
    for (const Format *format = FORMATS; format < FORMATS + ARRAY_LENGTH(FORMATS); format++) {
        Usage small, large;
        if (!measure(paths, format, format->count, &small, error) ||
            !measure(paths, format, 10 * format->count, &large, error))
            return false;
        printf("| %s | %u | %.3f | %.0f | %.1f | %.1f |\n", format->label, format->count,
               small.cpu_seconds, small.peak_mebibytes, large.cpu_seconds / small.cpu_seconds,
               large.peak_mebibytes / small.peak_mebibytes);
    }
    return true;
}
