/* What choosing colours needs to know of the values that an asset has loaded. */
#ifndef SCENE_VALUE_SUMMARY_H
#define SCENE_VALUE_SUMMARY_H

#include "scene/asset.h"

enum { SUMMARY_MAX_DISTINCT = 256 };

/* A zeroed ValueSummary has no values. */
typedef struct {
    bool has_values, has_missing;
    double min, max;
    double low, high; /* the same without outliers */

    bool is_continuous; /* some value is not a whole number, or there are too many to list */
    int distinct_count;
    double distinct[SUMMARY_MAX_DISTINCT]; /* ascending */
} ValueSummary;

/* Triangles and points without values count as missing. */
bool value_summary_of(ValueSummary *summary, const Asset *asset, Error *error);

/* Makes `whole` suit the values of `part` too, so that several files can share their colours. */
void value_summary_merge(ValueSummary *whole, const ValueSummary *part);

/* The index of the first distinct value that is not less. */
int value_summary_place(const ValueSummary *summary, double value);

#endif
