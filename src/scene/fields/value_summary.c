#include "scene/fields/value_summary.h"

#include "base/array.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_SIZE = 16384 };

typedef struct {
    double *values;
    size_t count, stride, skip; /* one in `stride` is taken on average, the next after `skip` */
    Random random;
} Sample;

int value_summary_place(const ValueSummary *summary, double value)
{
    int low = 0;
    for (int high = summary->distinct_count; low < high;) {
        int middle = (low + high) / 2;
        if (summary->distinct[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_distinct(ValueSummary *summary, double value)
{
    int place = value_summary_place(summary, value), count = summary->distinct_count;
    if (place < count && summary->distinct[place] == value)
        return;
    summary->is_continuous |= value != floor(value) || count == SUMMARY_MAX_DISTINCT;
    if (summary->is_continuous)
        return;
    double *at = summary->distinct + place;
    memmove(at + 1, at, (size_t)(count - place) * sizeof *at);
    *at = value;
    summary->distinct_count++;
}

/* Samples at steps of random length, as even steps would alias with data on a grid. */
static void sample_value(Sample *sample, double value)
{
    if (sample->skip-- > 0)
        return;
    sample->skip = random_bits(&sample->random) % (2 * sample->stride - 1);
    if (sample->count < 2 * (size_t)SAMPLE_SIZE)
        sample->values[sample->count++] = value;
}

static size_t count_values(const Mesh *mesh)
{
    return mesh->values ? mesh->vertex_count : mesh->face_values ? mesh_face_count(mesh) : 0;
}

static void add_mesh(ValueSummary *summary, Sample *sample, const Mesh *mesh)
{
    const float *values = mesh->values ? mesh->values : mesh->face_values;
    summary->has_missing |=
        !values && mesh->kind != PRIMITIVE_LINES && mesh_primitive_count(mesh) > 0;
    for (size_t i = 0, count = count_values(mesh); values && i < count; i++) {
        double value = values[i] + mesh->value_offset;
        if (isnan(value)) {
            summary->has_missing = true;
            continue;
        }
        summary->min = value < summary->min ? value : summary->min;
        summary->max = value > summary->max ? value : summary->max;
        if (!summary->is_continuous)
            add_distinct(summary, value);
        sample_value(sample, value);
    }
}

/* The range between the 2nd and 98th percentiles, with each end moved out to the extreme unless
 * that lies far beyond it. So a smooth field keeps its peaks. */
static void leave_out_outliers(ValueSummary *summary, Sample *sample)
{
    array_sort_numbers(sample->values, sample->count);
    size_t tail = (sample->count + 30) / 50;
    double low = sample->values[tail], high = sample->values[sample->count - 1 - tail];
    double reach = high > low ? (high - low) / 2 : INFINITY;
    summary->low = low - summary->min > reach ? low : summary->min;
    summary->high = summary->max - high > reach ? high : summary->max;
}

bool value_summary_of(ValueSummary *summary, const Asset *asset, Error *error)
{
    *summary = (ValueSummary){.min = INFINITY, .max = -INFINITY};
    size_t total = 0;
    for (size_t i = 0; i < asset->submesh_count; i++)
        total += count_values(&asset->submeshes[i].mesh);
    Sample sample = {.values = malloc(2 * sizeof(double) * SAMPLE_SIZE),
                     .stride = total / SAMPLE_SIZE + 1};
    if (!sample.values)
        return error_out_of_memory(error);
    for (size_t i = 0; i < asset->submesh_count; i++)
        add_mesh(summary, &sample, &asset->submeshes[i].mesh);
    summary->has_values = sample.count > 0;
    if (summary->has_values)
        leave_out_outliers(summary, &sample);
    free(sample.values);
    return true;
}

void value_summary_merge(ValueSummary *whole, const ValueSummary *part)
{
    bool has_missing = whole->has_missing || part->has_missing;
    if (!whole->has_values) {
        *whole = *part;
    } else if (part->has_values) {
        whole->min = fmin(whole->min, part->min);
        whole->max = fmax(whole->max, part->max);
        whole->low = fmin(whole->low, part->low);
        whole->high = fmax(whole->high, part->high);
        whole->is_continuous |= part->is_continuous;
        for (int i = 0; i < part->distinct_count; i++)
            add_distinct(whole, part->distinct[i]);
    }
    whole->has_missing = has_missing;
}
