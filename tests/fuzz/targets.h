/* One fuzz target for each parser. libFuzzer runs them through fuzzer.c, and
 * tests/fuzz/sweep_test.c runs them on every truncation of their seeds and with every allocation
 * failing. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "base/buffer.h"
#include "input.h"

typedef struct {
    const char *name; /* also of its folder in seeds/, and of its dictionary in words/ */
    bool (*run)(FuzzInput input, Error *error); /* fails if the input is refused */
    const char *samples;                        /* a pattern for more seeds, in the source tree */
    void (*make_seed)(Buffer *seed);            /* for a format that depends on the machine */
} FuzzTarget;

enum { FUZZ_TARGET_COUNT = 28 };

extern const FuzzTarget FUZZ_TARGETS[FUZZ_TARGET_COUNT];

/* Whether the input was accepted. Aborts if what was accepted breaks an invariant, or if a refusal
 * has no message. */
bool fuzz_run(const FuzzTarget *target, FuzzInput input);

typedef void SeedVisitor(const FuzzTarget *target, const char *name, const Buffer *seed);

/* `top` is the top of the source tree. Returns how many seeds there are. */
size_t fuzz_visit_seeds(const FuzzTarget *target, const char *top, SeedVisitor *visit);

#endif
