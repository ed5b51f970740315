/* The instruction sets that the vector kernels are built for. All give the same picture. */
#ifndef BASE_SIMD_H
#define BASE_SIMD_H

#include "config.h"

#include <stdbool.h>

typedef enum {
    SIMD_BASELINE, /* SSE2, NEON or plain C: four lanes */
    SIMD_AVX2,     /* eight lanes */
} Simd;

/* Whether this build and this processor can run `simd`. */
bool simd_available(Simd simd);
Simd simd_best(void);

/* The build of the kernel `name` for `simd`. */
#ifdef HAVE_AVX2
#define SIMD_CHOOSE(simd, name) ((simd) == SIMD_AVX2 ? name##_avx2 : name##_baseline)
#else
#define SIMD_CHOOSE(simd, name) ((void)(simd), name##_baseline)
#endif

#endif
