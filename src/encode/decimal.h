/* Numbers in escape sequences, of which there are too many to format with the C library. */
#ifndef ENCODE_DECIMAL_H
#define ENCODE_DECIMAL_H

/* Writes `number`, which is not negative, where the caller has made room. Returns the new end. */
static inline char *decimal_write(char *to, int number)
{
    char *end = to + 1;
    for (int rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

#endif
