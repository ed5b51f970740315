#include "input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FuzzInput fuzz_take_section(FuzzInput *input)
{
    static const char DIVIDER[] = "\n====\n";
    FuzzInput section = *input;
    const char *end = memmem(input->bytes, input->size, DIVIDER, strlen(DIVIDER));
    if (end)
        section.size = (size_t)(end - input->bytes);
    size_t taken = section.size + (end ? strlen(DIVIDER) : 0);
    input->bytes += taken;
    input->size -= taken;
    return section;
}

void fuzz_fail(const char *condition)
{
    fprintf(stderr, "SUMMARY: it does not hold that %s\n", condition);
    abort();
}
