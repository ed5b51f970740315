/* Value noise: smooth random patterns, the same on every machine. */
#ifndef MATH_NOISE_H
#define MATH_NOISE_H

/* From -1 to 1, with features about one unit wide. Repeats every `period` units in x and y. */
double value_noise(double x, double y, int period);

#endif
