/* The numbers of binary formats, on a machine of either byte order. */
#ifndef IMPORT_IO_BINARY_H
#define IMPORT_IO_BINARY_H

#include "base/byte_order.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A little-endian number of 0 to 8 bytes. The usual sizes are constants here, so that each is one
 * load even where `size` varies. */
static inline uint64_t binary_unsigned(const void *at, size_t size)
{
    uint64_t bits = 0;
    if (size == 1)
        memcpy(&bits, at, 1);
    else if (size == 2)
        memcpy(&bits, at, 2);
    else if (size == 4)
        memcpy(&bits, at, 4);
    else if (size == 8)
        memcpy(&bits, at, 8);
    else
        memcpy(&bits, at, size);
    return little_endian_64(bits);
}

static inline uint32_t binary_uint32(const void *at)
{
    return (uint32_t)binary_unsigned(at, 4);
}

static inline float binary_float(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline double binary_double(uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* binary_unsigned() in either byte order, for 1 to 8 bytes. */
static inline uint64_t binary_in_order(const void *at, size_t size, bool is_big_endian)
{
    uint64_t bits = binary_unsigned(at, size);
    return is_big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

/* Sign extension of a two's complement number of 1 to 8 bytes. */
static inline int64_t binary_signed(uint64_t bits, size_t size)
{
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return (int64_t)((bits ^ sign) - sign);
}

/* An IEEE 754 number of 4 or 8 bytes. */
static inline double binary_real(uint64_t bits, size_t size)
{
    return size == 4 ? binary_float((uint32_t)bits) : binary_double(bits);
}

#endif
