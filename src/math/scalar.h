/* Small functions of plain numbers. */
#ifndef MATH_SCALAR_H
#define MATH_SCALAR_H

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

/* The quotient, rounded up. `count` is not negative, and `each` is positive. */
static inline int int_divide_up(int count, int each)
{
    return (count + each - 1) / each;
}

/* NaN becomes `low`. */
static inline double clamp(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

/* `from` at t = 0, `to` at t = 1. */
static inline double lerp(double from, double to, double t)
{
    return from + (to - from) * t;
}

/* From 0 to 1 as t goes from 0 to 1, starting and stopping gently. */
static inline double smoothstep(double t)
{
    t = clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

/* The least of 1, 2 or 5 times a power of ten that is no less than `least`, which is positive. */
static inline double round_up_to_125(double least)
{
    double power = 1;
    while (power > least)
        power /= 10;
    while (power * 10 < least)
        power *= 10;
    return power * (power >= least ? 1 : power * 2 >= least ? 2 : power * 5 >= least ? 5 : 10);
}

#endif
