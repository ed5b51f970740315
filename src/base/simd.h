/* The instruction sets that the vector kernels are built for. All give the same picture. */
#ifndef BASE_SIMD_H
#define BASE_SIMD_H

#include <stdbool.h>

typedef enum {
    SIMD_BASELINE, /* SSE2, NEON or plain C: four lanes */
    SIMD_AVX2,     /* eight lanes */
} Simd;

/* Whether this build and this processor can run `simd`. */
bool simd_available(Simd simd);
Simd simd_best(void);

#endif
