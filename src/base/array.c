#include "base/array.h"

#include "base/pages.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size)
{
    /* Geometric growth makes appending take amortized constant time. */
    size_t count = *capacity + *capacity / 2;
    if (count < needed)
        count = needed;

    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size))
        return false;

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = pages_prefer_huge(realloc(items, size));
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
    return true;
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

void array_sort_numbers(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, compare_numbers);
}
