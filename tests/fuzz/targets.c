#include "targets.h"

#include "base/input.h"
#include "models.h"
#include "prompt.h"
#include "reply.h"
#include "script.h"
#include "terminal.h"

#include <glob.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define NO_CAUSE "no cause was given"
#define SAMPLES "tests/data/models/"

const FuzzTarget FUZZ_TARGETS[FUZZ_TARGET_COUNT] = {
    {"stl", fuzz_stl, SAMPLES "*.{stl,STL,stl.gz}", NULL},
    {"ply", fuzz_ply, "{" SAMPLES ",examples/}*.ply", NULL},
    {"obj", fuzz_obj, SAMPLES "*.obj", NULL},
    {"off", fuzz_off, NULL, NULL},
    {"mtl", fuzz_mtl, SAMPLES "*.mtl", NULL},
    {"gltf", fuzz_gltf, "tests/data/*/*.{gltf,glb}", NULL},
    {"3mf", fuzz_3mf, SAMPLES "*.3mf", NULL},
    {"vtk", fuzz_vtk, "tests/data/vtk/*.vtk", NULL},
    {"vtkxml", fuzz_vtk_xml, "tests/data/vtk/*.vtu", NULL},
    {"xyz", fuzz_xyz, SAMPLES "*.xyz", NULL},
    {"ptx", fuzz_ptx, NULL, NULL},
    {"pcd", fuzz_pcd, SAMPLES "*.pcd", NULL},
    {"las", fuzz_las, SAMPLES "*.las", NULL},
    {"numpy", fuzz_numpy, "tests/data/numpy/{columns,heights,structured,mesh}.np?", NULL},
    {"sweep", fuzz_sweep, NULL, NULL},
    {"colmap", fuzz_colmap, NULL, NULL},
    {"splat", fuzz_splat, NULL, NULL},
    {"spz", fuzz_spz, NULL, NULL},
    {"sog", fuzz_sog, NULL, NULL},
    {"grid", fuzz_grid, NULL, NULL},
    {"png", fuzz_png, NULL, NULL},
    {"drape", fuzz_drape, NULL, NULL},
    {"hgt", fuzz_hgt, NULL, NULL},
    {"geotiff", fuzz_geotiff, NULL, reply_make_geotiff},
    {"helper", fuzz_helper, NULL, reply_make_model},
    {"script", fuzz_script, "tests/data/*.flight", NULL},
    {"prompt", fuzz_prompt, NULL, NULL},
    {"terminal", fuzz_terminal, NULL, NULL},
};

bool fuzz_run(const FuzzTarget *target, FuzzInput input)
{
    Error error = {NO_CAUSE};
    if (target->run(input, &error))
        return true;
    /* libFuzzer learns the words that we compare with, and a message may quote the input. */
    bool is_quoted = memmem(input.bytes, input.size, NO_CAUSE, strlen(NO_CAUSE)) != NULL;
    const char *after_name = strstr(error.text, ": ");
    FUZZ_REQUIRE((is_quoted || !strstr(error.text, NO_CAUSE)) && (!after_name || after_name[2]));
    return false;
}

static size_t visit_files(const FuzzTarget *target, const char *top, const char *pattern,
                          SeedVisitor *visit)
{
    char whole[2 * PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", top, pattern);
    glob_t found = {0};
    glob(whole, GLOB_BRACE, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        Buffer seed = {0};
        Error error;
        FUZZ_REQUIRE(input_read(found.gl_pathv[i], SIZE_MAX, &seed, &error));
        visit(target, strrchr(found.gl_pathv[i], '/') + 1, &seed);
        buffer_free(&seed);
    }
    globfree(&found);
    return count;
}

size_t fuzz_visit_seeds(const FuzzTarget *target, const char *top, SeedVisitor *visit)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "tests/fuzz/seeds/%s/*", target->name);
    size_t count = visit_files(target, top, pattern, visit);
    if (target->samples)
        count += visit_files(target, top, target->samples, visit);
    if (target->make_seed) {
        Buffer seed = {0};
        target->make_seed(&seed);
        visit(target, "made", &seed);
        buffer_free(&seed);
        count++;
    }
    return count;
}
