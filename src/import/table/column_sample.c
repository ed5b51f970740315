#include "import/table/column_sample.h"

#include <math.h>
#include <stddef.h>

enum { MIN_NUMBERED_ROWS = 5 };

static double squared_length(const RowCell *cells, int count)
{
    double square = 0;
    for (int i = 0; i < count; i++)
        square += cells[i].number * cells[i].number;
    return square;
}

static bool could_be_one(double square)
{
    return isnan(square) || fabs(square - 1) < 0.03;
}

/* The first column may label the row, and -9999 marks a void in a grid of heights. */
static bool is_smooth(const Row *row)
{
    const double VOID = -9999;
    double least = INFINITY, most = -INFINITY, previous = NAN, largest_step = 0;
    for (int i = 1; i < row->count; i++) {
        double value = row->cells[i].number;
        if (isnan(value) || value <= VOID)
            continue;
        least = fmin(least, value);
        most = fmax(most, value);
        largest_step = fmax(largest_step, fabs(value - previous));
        previous = value;
    }
    return largest_step * 3 <= most - least;
}

static void add_value(ColumnStats *stats, const Row *row, int column)
{
    const RowCell *cell = &row->cells[column];
    double value = cell->number;
    if (stats->count == 0)
        *stats = (ColumnStats){.least = value,
                               .most = value,
                               .latest = -INFINITY,
                               .fails_to_count = value != 0 && value != 1};
    else if (stats->count < SAMPLE_LEADING_ROWS)
        stats->fails_to_count |= value != stats->latest + 1;
    stats->count++;
    stats->least = fmin(stats->least, value);
    stats->most = fmax(stats->most, value);
    stats->has_fractions |= value != floor(value);
    stats->fails_to_rise |= value <= stats->latest;
    stats->latest = value;
    double square = column + 3 <= row->width ? squared_length(cell, 3) : INFINITY;
    stats->fails_as_normal |= square != 0 && !could_be_one(square);
    stats->fails_as_quaternion |= column + 4 > row->width || !could_be_one(squared_length(cell, 4));
}

void sample_add(TableSample *sample, const Row *row)
{
    sample->rows++;
    sample->smooth_rows += is_smooth(row);
    sample->width = row->width > sample->width ? row->width : sample->width;
    for (int i = 0; i < row->count; i++) {
        uint64_t bit = (uint64_t)1 << i;
        if (!((sample->numbers | sample->texts | row->missing) & bit))
            *(row->numbers & bit ? &sample->numbers : &sample->texts) |= bit;
        if (!isnan(row->cells[i].number))
            add_value(&sample->stats[i], row, i);
    }
}

/* Three columns taken together. */
static ColumnStats merge(const ColumnStats three[3])
{
    ColumnStats all = three[0];
    for (int i = 1; i < 3; i++) {
        all.least = fmin(all.least, three[i].least);
        all.most = fmax(all.most, three[i].most);
        all.has_fractions |= three[i].has_fractions;
    }
    return all;
}

static bool is_constant(const ColumnStats *stats)
{
    return stats->least == stats->most;
}

/* Pure red, green and blue have length 1 too. */
static bool are_normals(const ColumnStats three[3])
{
    ColumnStats all = merge(three);
    return !all.fails_as_normal &&
           (all.has_fractions || all.least < 0 || (is_constant(three) && is_constant(three + 1)));
}

double sample_full_scale(double most)
{
    return most <= 1 ? 1 : most <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

/* Channels share a scale and use much of it, unlike labels, classes and return numbers. */
static bool are_colors(const ColumnStats three[3])
{
    ColumnStats all = merge(three);
    if (all.least < 0 || all.most > (all.has_fractions ? 1 : UINT16_MAX) ||
        (!all.has_fractions && all.most * 8 < sample_full_scale(all.most)))
        return false;
    for (int i = 0; i < 3; i++)
        if (three[i].most > 0 && three[i].most * (is_constant(three + i) ? 32 : 8) < all.most)
            return false;
    return true;
}

/* Of four columns that could be colours, the first is an intensity unless the last is an alpha. */
static bool starts_with_intensity(const ColumnStats four[4])
{
    bool ends_opaque = is_constant(four + 3) && four[3].most == sample_full_scale(merge(four).most);
    return are_colors(four + 1) && !ends_opaque && !are_normals(four + 1) &&
           sample_full_scale(merge(four + 1).most) == sample_full_scale(merge(four).most);
}

static bool has_bits(uint64_t bits, int first, int count)
{
    return first + count <= ROW_MAX_CELLS && (~bits >> first & ((1U << count) - 1)) == 0;
}

bool sample_has_numbers(const TableSample *sample, int first, int count)
{
    return has_bits(sample->numbers, first, count);
}

int sample_find_normals(const TableSample *sample, int first)
{
    for (int i = first; i + 3 <= sample->width; i++)
        if (sample_has_numbers(sample, i, 3) && are_normals(sample->stats + i))
            return i;
    return -1;
}

bool sample_has_normals(const TableSample *sample, int first)
{
    return sample_find_normals(sample, first) >= 0;
}

int sample_find_colors(const TableSample *sample, int first)
{
    uint64_t left = sample->numbers;
    for (int i = first; i < ROW_MAX_CELLS; i++) {
        const ColumnStats *stats = sample->stats + i;
        if (stats->count * 2 < sample->rows)
            left &= ~((uint64_t)1 << i);
        else if (has_bits(left, i, 3) && are_normals(stats) && merge(stats).has_fractions)
            left &= ~((uint64_t)7 << i);
    }
    for (int i = first; i + 3 <= sample->width; i++) {
        const ColumnStats *stats = sample->stats + i;
        if (!has_bits(left, i, 3) || !are_colors(stats) || are_normals(stats))
            continue;
        bool is_one_of_four = has_bits(left, i, 4) && !has_bits(left, i, 6);
        return i + (is_one_of_four && starts_with_intensity(stats));
    }
    return -1;
}

/* As in "x y z r g b" and "x y z nx ny nz", where x may happen to rise. */
static bool has_only_triples(const TableSample *sample)
{
    const ColumnStats *second = sample->stats + 3;
    return __builtin_popcountll(sample->numbers) % 3 == 0 && sample_has_numbers(sample, 3, 3) &&
           (are_colors(second) || are_normals(second));
}

static bool starts_by_rising(const TableSample *sample)
{
    return sample_has_numbers(sample, 0, 4) && !sample->stats->fails_to_rise &&
           !has_only_triples(sample);
}

/* Surveyors' point numbers may start anywhere and have gaps. */
bool sample_starts_with_index(const TableSample *sample)
{
    const ColumnStats *first = sample->stats;
    return sample->rows >= MIN_NUMBERED_ROWS && starts_by_rising(sample) && !first->has_fractions &&
           (!first->fails_to_count || first[3].has_fractions);
}

bool sample_starts_with_time(const TableSample *sample)
{
    const double YEAR_2001 = 1e9;
    const ColumnStats *first = sample->stats;
    if (sample_has_numbers(sample, 0, 4) && first->least > YEAR_2001 &&
        fmax(first[1].most, -first[1].least) * 100 < first->least)
        return true;
    return sample->rows > 1 && sample->width == 8 && sample_has_numbers(sample, 0, 8) &&
           !first->fails_to_rise && !first[4].fails_as_quaternion;
}

bool sample_has_pose_matrices(const TableSample *sample)
{
    const ColumnStats *stats = sample->stats;
    return (sample->width == 12 || sample->width == 16) && sample_has_numbers(sample, 0, 12) &&
           !stats[0].fails_as_normal && !stats[4].fails_as_normal && !stats[8].fails_as_normal &&
           merge(stats).most > 0;
}

/* Each column's range is near that of the column before, leaving out a column of labels. */
static bool has_similar_ranges(const TableSample *sample)
{
    double least = INFINITY, most = -INFINITY, largest_step = 0;
    const ColumnStats *previous = NULL;
    for (const ColumnStats *at = sample->stats + 1; at < sample->stats + sample->width; at++) {
        if (at->count == 0)
            continue;
        least = fmin(least, at->least);
        most = fmax(most, at->most);
        if (previous)
            largest_step = fmax(largest_step, fmax(fabs(at->least - previous->least),
                                                   fabs(at->most - previous->most)));
        previous = at;
    }
    return largest_step * 5 <= (most - least) * 2;
}

bool sample_is_uniform(const TableSample *sample)
{
    return sample->smooth_rows * 2 > sample->rows || has_similar_ranges(sample);
}
