/* What every fuzz target is given, and how it reports a finding. */
#ifndef TESTS_FUZZ_INPUT_H
#define TESTS_FUZZ_INPUT_H

#include "base/error.h"

#include <stddef.h>

/* How far a model that is accepted is taken. */
typedef enum { FUZZ_LOAD, FUZZ_SET_UP, FUZZ_DRAW } FuzzStage;

typedef struct {
    const char *bytes;
    size_t size;
    FuzzStage last_stage;
} FuzzInput;

/* Takes the bytes up to the next line "====", for a target whose input has several parts. */
FuzzInput fuzz_take_section(FuzzInput *input);

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition))
_Noreturn void fuzz_fail(const char *condition);

/* Names for the two sides of the linker's --wrap. */
#define FUZZ_WRAP(name) __asm__("__wrap_" #name)
#define FUZZ_REAL(name) __asm__("__real_" #name)

#endif
