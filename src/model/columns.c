#include "model/columns.h"

#include <math.h>
#include <string.h>

enum { NAME_SIZE = 24, LEAST_NUMBERED_ROWS = 5 };

/* In lower case, without punctuation, and each between spaces. */
static const char *const NAMES[COLUMN_ROLES] = {
    " x xm xmm xcm xft px posx xpos positionx pointx coordx xcoord xcoordinate points0 e east "
    "easting ",
    " y ym ymm ycm yft py posy ypos positiony pointy coordy ycoord ycoordinate points1 n north "
    "northing ",
    " z zm zmm zcm zft pz posz zpos positionz pointz coordz zcoord zcoordinate points2 h height "
    "elev elevation alt altitude ",
    " r rf red colorr colourr colorred diffusered rgb0 ",
    " g gf green colorg colourg colorgreen diffusegreen rgb1 ",
    " b bf blue colorb colourb colorblue diffuseblue rgb2 ",
};

static bool opens_unit(char c)
{
    return c == '(' || c == '[';
}

/* How far down the role's list the cell's name stands, or -1. */
static int rank_name(const RowCell *cell, int role)
{
    char name[NAME_SIZE + 2] = " ";
    size_t length = 1;
    for (const char *at = cell->start; at < cell->end && !opens_unit(*at) && length < NAME_SIZE;
         at++) {
        if (*at >= 'A' && *at <= 'Z')
            name[length++] = (char)(*at - 'A' + 'a');
        else if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9'))
            name[length++] = *at;
    }
    name[length] = ' ';
    const char *found = strstr(NAMES[role], name);
    return found ? (int)(found - NAMES[role]) : -1;
}

bool columns_from_header(Columns *columns, const Row *header)
{
    Columns found = {0};
    int ranks[COLUMN_ROLES] = {-1, -1, -1, -1, -1, -1};
    for (const RowCell *cell = header->cells; cell < header->cells + header->count; cell++) {
        if (opens_unit(*cell->start)) /* blanks have parted it from its name */
            continue;
        for (int role = 0; role < COLUMN_ROLES; role++) {
            int rank = rank_name(cell, role);
            if (rank >= 0 && (ranks[role] < 0 || rank < ranks[role])) {
                ranks[role] = rank;
                found.at[role] = found.named;
            }
        }
        found.named++;
    }
    if (ranks[COLUMN_X] < 0 || ranks[COLUMN_Y] < 0 || ranks[COLUMN_Z] < 0)
        return false;
    found.has_colors =
        ranks[COLUMN_RED] >= 0 && ranks[COLUMN_GREEN] >= 0 && ranks[COLUMN_BLUE] >= 0;
    *columns = found;
    return true;
}

static bool could_be_normal(const RowCell cells[3])
{
    double square = 0;
    for (int i = 0; i < 3; i++)
        square += cells[i].number * cells[i].number;
    return isnan(square) || square == 0 || fabs(square - 1) < 0.03;
}

void columns_sample(Sample *sample, const Row *row)
{
    if (sample->rows++ == 0) {
        sample->numbers = row->numbers;
        for (int i = 0; i < ROW_MAX_CELLS; i++)
            sample->profiles[i] =
                (Profile){.least = INFINITY, .most = -INFINITY, .latest = -INFINITY};
    }
    for (int i = 0; i < row->count; i++) {
        Profile *profile = &sample->profiles[i];
        double value = row->cells[i].number;
        if (isnan(value))
            continue;
        profile->least = fmin(profile->least, value);
        profile->most = fmax(profile->most, value);
        profile->has_fractions |= value != floor(value);
        profile->fails_to_rise |= value <= profile->latest;
        profile->fails_as_normal |= i + 3 > row->count || !could_be_normal(row->cells + i);
        profile->latest = value;
    }
}

/* Three columns taken together. */
static Profile merge(const Profile three[3])
{
    Profile all = three[0];
    for (int i = 1; i < 3; i++) {
        all.least = fmin(all.least, three[i].least);
        all.most = fmax(all.most, three[i].most);
        all.has_fractions |= three[i].has_fractions;
    }
    return all;
}

static bool is_constant(const Profile *profile)
{
    return profile->least == profile->most;
}

/* Pure red, green and blue have length 1 too. */
static bool are_normals(const Profile three[3])
{
    Profile all = merge(three);
    return !all.fails_as_normal &&
           (all.has_fractions || all.least < 0 || (is_constant(three) && is_constant(three + 1)));
}

static double full_scale(double most)
{
    return most <= 1 ? 1 : most <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

/* Channels share a scale, unlike an intensity beside a return number or a class. */
static bool are_colors(const Profile three[3])
{
    Profile all = merge(three);
    if (all.least < 0 || all.most > (all.has_fractions ? 1 : UINT16_MAX))
        return false;
    for (int i = 0; i < 3; i++)
        if (three[i].most > 0 && three[i].most * 32 < all.most)
            return false;
    return true;
}

/* Of four columns that could be colours, the first is an intensity unless the last is an alpha. */
static bool starts_with_intensity(const Profile four[4])
{
    bool ends_opaque = is_constant(four + 3) && four[3].most == full_scale(merge(four).most);
    return are_colors(four + 1) && !ends_opaque && !are_normals(four + 1) &&
           full_scale(merge(four + 1).most) == full_scale(merge(four).most);
}

static bool has_numbers(uint64_t numbers, int first, int count)
{
    return first + count <= ROW_MAX_CELLS && (~numbers >> first & ((1U << count) - 1)) == 0;
}

static void guess_colors(Columns *columns, const Sample *sample, int first)
{
    uint64_t numbers = sample->numbers;
    for (int i = first; i + 3 <= ROW_MAX_CELLS; i++)
        if (has_numbers(numbers, i, 3) && are_normals(sample->profiles + i) &&
            merge(sample->profiles + i).has_fractions)
            numbers &= ~((uint64_t)7 << i);
    for (int i = first; i + 3 <= ROW_MAX_CELLS && !columns->has_colors; i++) {
        const Profile *profiles = sample->profiles + i;
        if (!has_numbers(numbers, i, 3) || !are_colors(profiles) || are_normals(profiles))
            continue;
        bool is_one_of_four = has_numbers(numbers, i, 4) && !has_numbers(numbers, i, 6);
        int red = i + (is_one_of_four && starts_with_intensity(profiles));
        for (int channel = 0; channel < 3; channel++)
            columns->at[COLUMN_RED + channel] = red + channel;
        columns->has_colors = true;
    }
}

/* Surveyors number their points, in a column before the three coordinates. */
static bool starts_with_numbering(const Sample *sample)
{
    const Profile *first = sample->profiles;
    return sample->rows >= LEAST_NUMBERED_ROWS && has_numbers(sample->numbers, 0, 4) &&
           __builtin_popcountll(sample->numbers) % 3 != 0 && !first->has_fractions &&
           !first->fails_to_rise && first[3].has_fractions;
}

void columns_guess(Columns *columns, const Sample *sample)
{
    if (columns->named == 0) {
        uint64_t left = sample->numbers & ~(uint64_t)starts_with_numbering(sample);
        for (int role = COLUMN_X; role <= COLUMN_Z; role++, left &= left - 1)
            columns->at[role] = __builtin_ctzll(left);
    }
    if (!columns->has_colors)
        guess_colors(columns, sample, columns->named ? columns->named : columns->at[COLUMN_Z] + 1);
    double most = 0;
    for (int role = COLUMN_RED; columns->has_colors && role <= COLUMN_BLUE; role++)
        most = fmax(most, sample->profiles[columns->at[role]].most);
    columns->full_color = full_scale(most);
}
