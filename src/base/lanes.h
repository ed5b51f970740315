/* SIMD vectors of LANES numbers, as wide as the instruction set that this file is compiled for.
 *
 * Kernels are written once on these types and compiled for each Simd. Every operation here gives
 * each lane the same bits on every processor, whatever the other lanes hold. A comparison gives a
 * mask: all ones in the lanes where it holds, and zero in the rest. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX2__) && defined(BUILDING_FOR_AVX2)
#include <immintrin.h>
#define LANES 8
#define KERNEL(name) name##_avx2
#define X86(operation) _mm256_##operation
#else
#define LANES 4
#define KERNEL(name) name##_baseline
#if defined(__SSE2__)
#include <emmintrin.h>
#define X86(operation) _mm_##operation
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif
#endif

/* A call would pass the vectors through memory. */
#define LANES_INLINE static inline __attribute__((always_inline))

/* Makes the compiler read single lanes from `array`, which is faster than out of a register. */
#define LANES_KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))

enum { ALL_LANES = (1 << LANES) - 1 };

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint16_t Halves __attribute__((vector_size(4 * LANES))); /* two to a lane */

LANES_INLINE Floats floats_all(float value)
{
    return value - (Floats){0};
}

LANES_INLINE Ints ints_all(int32_t value)
{
    return value - (Ints){0};
}

/* 0, 1, 2, ... */
LANES_INLINE Ints lanes_index(void)
{
#if LANES == 8
    return (Ints){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (Ints){0, 1, 2, 3};
#endif
}

/* Loads and stores need no alignment. */
LANES_INLINE Floats floats_load(const float *from)
{
    Floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANES_INLINE Ints ints_load(const void *from)
{
    Ints values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANES_INLINE void floats_store(float *to, Floats values)
{
    memcpy(to, &values, sizeof values);
}

LANES_INLINE void ints_store(void *to, Ints values)
{
    memcpy(to, &values, sizeof values);
}

/* Bit i is set if lane i is negative, as the true lanes of a mask are. */
LANES_INLINE unsigned lanes_bits(Ints mask)
{
#ifdef X86
    return (unsigned)X86(movemask_ps)((Floats)mask);
#elif defined(__aarch64__)
    return (unsigned)vaddvq_s32((mask >> 31) & (Ints){1, 2, 4, 8});
#else
    Ints bits = (mask >> 31) & (Ints){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* The reverse: a mask. */
LANES_INLINE Ints lanes_from_bits(unsigned bits)
{
    return (ints_all(1) << lanes_index() & (int32_t)bits) != 0;
}

LANES_INLINE bool lanes_any(Ints mask)
{
#ifdef __aarch64__
    return vminvq_s32(mask) < 0;
#else
    return lanes_bits(mask) != 0;
#endif
}

LANES_INLINE bool lanes_all(Ints mask)
{
#ifdef __aarch64__
    return vmaxvq_s32(mask) < 0;
#else
    return lanes_bits(mask) == ALL_LANES;
#endif
}

/* The index of the lowest set bit, of which there must be one. */
LANES_INLINE int lanes_first(unsigned bits)
{
    return __builtin_ctz(bits);
}

LANES_INLINE Ints ints_select(Ints mask, Ints if_true, Ints if_false)
{
#if LANES == 8
    return (Ints)_mm256_blendv_ps((Floats)if_false, (Floats)if_true, (Floats)mask);
#elif defined(__aarch64__)
    return vbslq_s32((Words)mask, if_true, if_false);
#else
    return (mask & if_true) | (~mask & if_false);
#endif
}

LANES_INLINE Floats floats_select(Ints mask, Floats if_true, Floats if_false)
{
    return (Floats)ints_select(mask, (Ints)if_true, (Ints)if_false);
}

/* Zero outside the mask. */
LANES_INLINE Floats floats_keep(Ints mask, Floats values)
{
    return (Floats)(mask & (Ints)values);
}

LANES_INLINE Ints ints_min(Ints a, Ints b)
{
#if LANES == 8
    return (Ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
#elif defined(__aarch64__)
    return vminq_s32(a, b);
#else
    return ints_select(a < b, a, b);
#endif
}

LANES_INLINE Ints ints_max(Ints a, Ints b)
{
#if LANES == 8
    return (Ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
#elif defined(__aarch64__)
    return vmaxq_s32(a, b);
#else
    return ints_select(a > b, a, b);
#endif
}

/* Where `a` is NaN, these two give `b`. NEON's own minimum and maximum treat NaN and the sign of
 * zero otherwise, so there they compare and select. */
LANES_INLINE Floats floats_min(Floats a, Floats b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return floats_select(a < b, a, b);
#endif
}

LANES_INLINE Floats floats_max(Floats a, Floats b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return floats_select(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
LANES_INLINE Floats floats_clamp(Floats values, float low, float high)
{
    return floats_min(floats_max(values, floats_all(low)), floats_all(high));
}

LANES_INLINE Floats floats_abs(Floats values)
{
    return (Floats)((Ints)values & INT32_MAX);
}

LANES_INLINE Floats floats_lerp(Floats from, Floats to, Floats t)
{
    return from + (to - from) * t;
}

LANES_INLINE Floats floats_sqrt(Floats values)
{
#ifdef X86
    return X86(sqrt_ps)(values);
#elif defined(__aarch64__)
    return vsqrtq_f32(values);
#else
    return (Floats){sqrtf(values[0]), sqrtf(values[1]), sqrtf(values[2]), sqrtf(values[3])};
#endif
}

LANES_INLINE Floats floats_from_ints(Ints values)
{
    return __builtin_convertvector(values, Floats);
}

/* first, first + 1, first + 2, ... */
LANES_INLINE Floats floats_counting_from(int first)
{
    return floats_from_ints(lanes_index() + first);
}

/* Toward zero. The lanes must fit an integer. */
LANES_INLINE Ints ints_truncate(Floats values)
{
    return __builtin_convertvector(values, Ints);
}

/* To the nearest integer. Lanes that do not fit one come out differently on each processor. */
LANES_INLINE Ints ints_round(Floats values)
{
#ifdef X86
    return (Ints)X86(cvtps_epi32)(values);
#elif defined(__aarch64__)
    return vcvtnq_s32_f32(values);
#else
    return (Ints){(int32_t)lrintf(values[0]), (int32_t)lrintf(values[1]),
                  (int32_t)lrintf(values[2]), (int32_t)lrintf(values[3])};
#endif
}

/* The signed distance from the nearest integer, for values below four million. */
LANES_INLINE Floats floats_remainder(Floats values)
{
    const float NO_FRACTION_BITS = 0x1.8p23F;
    return values - ((values + NO_FRACTION_BITS) - NO_FRACTION_BITS);
}

/* Picks a lane for each constant index, counting through `a` and then `b`. */
#if defined(__clang__) || __GNUC__ >= 12
#define LANES_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Ints){__VA_ARGS__})
#endif

#if LANES == 8
#define DOUBLED_LANES(i) i, i, (i) + 1, (i) + 1, (i) + 2, (i) + 2, (i) + 3, (i) + 3
#define SWAPPED_LANES 1, 0, 3, 2, 5, 4, 7, 6
#else
#define DOUBLED_LANES(i) i, i, (i) + 1, (i) + 1
#define SWAPPED_LANES 1, 0, 3, 2
#endif

/* Lanes 0, 2, 4, ... of two vectors that follow each other, and lanes 1, 3, 5, ... */
LANES_INLINE Ints lanes_even(Ints first, Ints second)
{
#if LANES == 8
    return (Ints)_mm256_permute4x64_epi64(
        (__m256i)_mm256_shuffle_ps((Floats)first, (Floats)second, 0x88), 0xD8);
#else
    return LANES_SHUFFLE(first, second, 0, 2, 4, 6);
#endif
}

LANES_INLINE Ints lanes_odd(Ints first, Ints second)
{
#if LANES == 8
    return (Ints)_mm256_permute4x64_epi64(
        (__m256i)_mm256_shuffle_ps((Floats)first, (Floats)second, 0xDD), 0xD8);
#else
    return LANES_SHUFFLE(first, second, 1, 3, 5, 7);
#endif
}

/* Each lane of the lower half twice over, and of the upper half. */
LANES_INLINE Ints lanes_double_lower(Ints values)
{
    return LANES_SHUFFLE(values, values, DOUBLED_LANES(0));
}

LANES_INLINE Ints lanes_double_upper(Ints values)
{
    return LANES_SHUFFLE(values, values, DOUBLED_LANES(LANES / 2));
}

/* Lanes 1, 0, 3, 2, ... */
LANES_INLINE Floats floats_swap_pairs(Floats values)
{
    return LANES_SHUFFLE(values, values, SWAPPED_LANES);
}

/* Four numbers for each lane. */
typedef struct {
    Floats field[4];
} Records;

/* Reads the four 32-bit numbers from array[stride * index] on, for each lane's index. Plain loads
 * and shuffles are faster than the processor's own gather. */
LANES_INLINE Records lanes_gather(const void *array, size_t stride, const uint32_t index[LANES])
{
    const float *numbers = array;
    Floats row[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
#if LANES == 8
        row[i] = _mm256_loadu2_m128(numbers + stride * index[i + 4], numbers + stride * index[i]);
#define INTERLEAVE(a, b, i)                                                                        \
    LANES_SHUFFLE(a, b, i, (i) + 8, (i) + 1, (i) + 9, (i) + 4, (i) + 12, (i) + 5, (i) + 13)
#define JOIN_PAIRS(a, b, i)                                                                        \
    LANES_SHUFFLE(a, b, i, (i) + 1, (i) + 8, (i) + 9, (i) + 4, (i) + 5, (i) + 12, (i) + 13)
#else
        row[i] = floats_load(numbers + stride * index[i]);
#define INTERLEAVE(a, b, i) LANES_SHUFFLE(a, b, i, (i) + 4, (i) + 1, (i) + 5)
#define JOIN_PAIRS(a, b, i) LANES_SHUFFLE(a, b, i, (i) + 1, (i) + 4, (i) + 5)
#endif
    Floats low01 = INTERLEAVE(row[0], row[1], 0), high01 = INTERLEAVE(row[0], row[1], 2);
    Floats low23 = INTERLEAVE(row[2], row[3], 0), high23 = INTERLEAVE(row[2], row[3], 2);
    return (Records){{JOIN_PAIRS(low01, low23, 0), JOIN_PAIRS(low01, low23, 2),
                      JOIN_PAIRS(high01, high23, 0), JOIN_PAIRS(high01, high23, 2)}};
#undef INTERLEAVE
#undef JOIN_PAIRS
}

/* lanes_gather(), with the indices in a vector. */
LANES_INLINE Records lanes_gather_at(const void *array, size_t stride, Ints index)
{
    uint32_t indices[LANES];
    ints_store(indices, index);
    LANES_KEEP_IN_MEMORY(indices);
    return lanes_gather(array, stride, indices);
}

/* One 32-bit number for each lane, from array[index]. */
LANES_INLINE Ints ints_gather(const void *array, Ints index)
{
    uint32_t indices[LANES];
    ints_store(indices, index);
    LANES_KEEP_IN_MEMORY(indices);
    Ints values = {0};
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++) {
        int32_t value;
        memcpy(&value, (const int32_t *)array + indices[i], sizeof value);
        values[i] = value;
    }
    return values;
}

/* array[index] and array[index + 1] as the first two fields, for indices that never fall from one
 * lane to the next. It may read up to array[index + LANES]. */
LANES_INLINE Records lanes_gather_pairs(const float *array, Ints index)
{
#if LANES == 8
    int first = index[0];
    __m256i offsets = (__m256i)(index - first);
    if (lanes_all((Ints)offsets < LANES))
        return (Records){{_mm256_permutevar8x32_ps(floats_load(array + first), offsets),
                          _mm256_permutevar8x32_ps(floats_load(array + first + 1), offsets)}};
#endif
    return lanes_gather_at(array, 1, index);
}

/* Stores each lane at array[index]. Where two have one index, the later is kept. */
LANES_INLINE void ints_scatter(uint32_t *array, Ints index, Ints values)
{
    uint32_t indices[LANES], numbers[LANES];
    ints_store(indices, index);
    ints_store(numbers, values);
    LANES_KEEP_IN_MEMORY(indices);
    LANES_KEEP_IN_MEMORY(numbers);
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        array[indices[i]] = numbers[i];
}

/* Stream compaction: lists first + i for each bit i that is set, and returns how many there are.
 * It may write up to LANES numbers. */
LANES_INLINE int lanes_list(unsigned bits, int32_t first, int32_t *list)
{
    typedef int32_t Four __attribute__((vector_size(16)));
    static const Four SET_BITS[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                      {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                      {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    int count = 0;
#pragma GCC unroll 2
    for (int i = 0; i < LANES; i += 4) {
        Four listed = SET_BITS[bits >> i & 15] + (first + i);
        memcpy(list + count, &listed, sizeof listed);
        count += COUNTS[bits >> i & 15];
    }
    return count;
}

/* For `from` and `to` up to 255, and `t` in 256ths. Halves round up. */
LANES_INLINE Halves halves_lerp(Halves from, Halves to, Halves t)
{
#if LANES == 8
    /* Both factors are negated, as -32768 fits in a signed half and 32768 does not. */
    return from + (Halves)_mm256_mulhrs_epi16((__m256i)(from - to), (__m256i)(t * (uint16_t)-128));
#else
    return (from * (256 - t) + to * t + 128) >> 8;
#endif
}

/* Pixels with each channel widened to 16 bits, which leaves room to add and multiply. */
typedef struct {
    Halves red_blue, green_alpha;
} WidePixels;

LANES_INLINE WidePixels pixels_widen(Ints pixels)
{
    return (WidePixels){(Halves)pixels & 255, (Halves)pixels >> 8};
}

LANES_INLINE WidePixels pixels_add(WidePixels a, WidePixels b)
{
    return (WidePixels){a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

LANES_INLINE WidePixels pixels_subtract(WidePixels a, WidePixels b)
{
    return (WidePixels){a.red_blue - b.red_blue, a.green_alpha - b.green_alpha};
}

/* The mask of the lanes in which some channel of two plain pixels differs by more than that
 * channel of `limits`. */
LANES_INLINE Ints pixels_differ(Ints a, Ints b, Ints limits)
{
#ifdef X86
    typedef long long Register __attribute__((vector_size(4 * LANES)));
    Register distance =
        X86(subs_epu8)((Register)a, (Register)b) | X86(subs_epu8)((Register)b, (Register)a);
    return (Ints)X86(subs_epu8)(distance, (Register)limits) != 0;
#else
    typedef uint8_t Bytes __attribute__((vector_size(4 * LANES)));
    Bytes is_less = (Bytes)((Bytes)a < (Bytes)b);
    Bytes distance = (((Bytes)a - (Bytes)b) ^ is_less) - is_less;
    return (Ints)(distance > (Bytes)limits) != 0;
#endif
}

/* `channel` is PIXEL_RED or one of its like. */
LANES_INLINE Floats pixels_channel(WidePixels pixels, int channel)
{
    Words pair = (Words)(channel & 1 ? pixels.green_alpha : pixels.red_blue);
    return floats_from_ints((Ints)(channel & 2 ? pair >> 16 : pair & 0xFFFF));
}

/* Back to plain pixels. `factor` must bring every channel down to 255 or less. */
LANES_INLINE Ints pixels_scale(WidePixels pixels, Floats factor)
{
    Words packed = {0};
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++)
        packed |= (Words)ints_round(pixels_channel(pixels, channel) * factor) << (8 * channel);
    return (Ints)packed;
}

#endif
