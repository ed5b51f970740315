/* What libFuzzer calls. $FUZZ_TARGET names the target. Its seeds are copied from the source tree
 * $TERMFLIGHT_SOURCE into the folder $FUZZ_CORPUS, if that is set. */
#include "targets.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Drawing costs far more than parsing, so only inputs of one size in so many are drawn. */
enum { DRAWN_ONE_IN = 16 };

static const FuzzTarget *chosen;

static void copy_seed(const FuzzTarget *target, const char *name, const Buffer *seed)
{
    (void)target;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("FUZZ_CORPUS"), name);
    FILE *file = fopen(path, "wbe");
    FUZZ_REQUIRE(file && fwrite(seed->bytes, 1, seed->length, file) == seed->length &&
                 fclose(file) == 0);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc, (void)argv;
    const char *name = getenv("FUZZ_TARGET");
    for (int i = 0; name && i < FUZZ_TARGET_COUNT; i++)
        if (strcmp(FUZZ_TARGETS[i].name, name) == 0)
            chosen = &FUZZ_TARGETS[i];
    if (!chosen)
        fuzz_fail("FUZZ_TARGET names a target");
    if (getenv("FUZZ_CORPUS"))
        fuzz_visit_seeds(chosen, getenv("TERMFLIGHT_SOURCE"), copy_seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    FuzzStage stage = size % DRAWN_ONE_IN == 0 ? FUZZ_DRAW : size % 2 ? FUZZ_LOAD : FUZZ_SET_UP;
    fuzz_run(chosen, (FuzzInput){(const char *)bytes, size, stage});
    return 0;
}
