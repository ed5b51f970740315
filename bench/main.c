/* Prints the tables in docs/performance.md. */
#include "race.h"
#include "walking.h"

#include "scene/builtin.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

static bool race_classic(Error *error)
{
    Scene scene;
    if (!builtin_scene(&scene, BUILTIN_CLASSIC, 1, error))
        return false;
    const char *walk = "position 0 0 -24; walk 20 over 10";
    bool ok = race_pixels(&(Race){"classic", &scene, walk, 100, 400, 200}, error) &&
              race_pixels(&(Race){"classic", &scene, walk, 20, 1920, 1080}, error);
    scene_free(&scene);
    return ok;
}

static bool race_pillars(Error *error)
{
    Scene scene;
    if (!builtin_scene(&scene, BUILTIN_PILLARS, 1, error))
        return false;
    puts("\n| Work | termflight, ms | llvmpipe and chafa, ms | Times faster |\n|---|---|---|---|");
    bool ok = race_cells(&(Race){"pillars", &scene, "walk 20 yaw 20 over 10", 20, 800, 400}, 200,
                         50, error);
    scene_free(&scene);
    return ok;
}

int main(void)
{
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    /* llvmpipe allocates in every frame. Page faults would double its time if the C library gave
     * that memory back to the system. */
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    setvbuf(stdout, NULL, _IOLBF, 0);

    puts("| Work | termflight, ms | llvmpipe, ms | Times faster | Difference, levels |\n"
         "|---|---|---|---|---|");
    Error error;
    if (race_classic(&error) && race_pillars(&error) && walking_race(&error))
        return EXIT_SUCCESS;
    fprintf(stderr, "bench: %s\n", error.text);
    return EXIT_FAILURE;
}
