/* What it costs to get from the command to a first picture of a large file. */
#ifndef BENCH_LOADING_H
#define BENCH_LOADING_H

#include "child.h"

typedef struct {
    const char *termflight, *assimp_load; /* the two programs */
    const char *folder;                   /* for one file at a time, of up to 500 MB */
} LoadingPaths;

/* Prints two tables: the cost beside assimp's, and its growth with the file. */
bool loading_print_tables(const LoadingPaths *paths, Error *error);

/* Prints the cost of a model with many large textures. */
bool loading_print_textures(const LoadingPaths *paths, Error *error);

/* Of three runs: the median time, which compares fairly with a peer's single run, and the most
 * memory. */
bool loading_measure(const char *const command[], Usage *usage, Error *error);

/* A movie of ten files, and of a thousand. */
bool loading_print_sequences(const LoadingPaths *paths, Error *error);

#endif
