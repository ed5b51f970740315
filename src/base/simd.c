#include "base/simd.h"

bool simd_available(Simd simd)
{
#ifdef HAVE_AVX2
    if (simd == SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
#endif
    return simd == SIMD_BASELINE;
}

Simd simd_best(void)
{
    return simd_available(SIMD_AVX2) ? SIMD_AVX2 : SIMD_BASELINE;
}
