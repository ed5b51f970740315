/* Converting between the machine's byte order and a file's. Each function is its own inverse. */
#ifndef BASE_BYTE_ORDER_H
#define BASE_BYTE_ORDER_H

#include <stdint.h>

static inline uint32_t little_endian_32(uint32_t bits)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bits : __builtin_bswap32(bits);
}

static inline uint64_t little_endian_64(uint64_t bits)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bits : __builtin_bswap64(bits);
}

static inline uint32_t big_endian_32(uint32_t bits)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bits : __builtin_bswap32(bits);
}

static inline uint64_t big_endian_64(uint64_t bits)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bits : __builtin_bswap64(bits);
}

#endif
