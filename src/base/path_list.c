#include "base/path_list.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool path_list_add(PathList *list, const char *path, Error *error)
{
    char *copy = ARRAY_RESERVE(list->paths, list->capacity, list->count + 1) ? strdup(path) : NULL;
    if (!copy)
        return error_out_of_memory(error);
    list->paths[list->count++] = copy;
    return true;
}

void path_list_free(PathList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
    *list = (PathList){0};
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* Moves both past their digits. They are compared as text, so no number is too long. */
static int compare_numbers(const char **a, const char **b)
{
    const char *first = *a + strspn(*a, "0"), *second = *b + strspn(*b, "0");
    size_t length = strspn(first, "0123456789"), other_length = strspn(second, "0123456789");
    *a = first + length;
    *b = second + other_length;
    return length == other_length ? memcmp(first, second, length) : length < other_length ? -1 : 1;
}

/* The same in every locale. */
static int rank_of(char letter)
{
    if (letter == '\0' || letter == '/')
        return letter == '/';
    return 2 + (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter);
}

int path_compare(const char *first, const char *second)
{
    for (const char *a = first, *b = second; *a || *b;) {
        int order =
            is_digit(*a) && is_digit(*b) ? compare_numbers(&a, &b) : rank_of(*a++) - rank_of(*b++);
        if (order != 0)
            return order;
    }
    return strcmp(first, second);
}

static int compare_paths(const void *a, const void *b)
{
    return path_compare(*(char *const *)a, *(char *const *)b);
}

void path_list_sort(PathList *list)
{
    if (list->count > 1)
        qsort(list->paths, list->count, sizeof *list->paths, compare_paths);
}

size_t path_list_common_folder(const PathList *list)
{
    size_t common = 0;
    for (size_t at = 0; list->count > 0 && list->paths[0][at]; at++) {
        for (size_t i = 0; i < list->count; i++)
            if (list->paths[i][at] != list->paths[0][at] || !list->paths[i][at + 1])
                return common;
        if (list->paths[0][at] == '/')
            common = at + 1;
    }
    return common;
}
