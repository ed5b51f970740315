#include "import/table/table.h"

#include "import/io/scan.h"

#include <stdlib.h>

enum {
    MAX_PREAMBLE = 1000, /* lines above the first point */
    SAMPLE_ROWS = 4096,
};

/* As in "#1,0.5,2,3" and "#N/A,2,3", and unlike "# 1 2 3". */
static bool starts_with_hash_word(const Row *row)
{
    const RowCell *cell = row->cells;
    return *cell->start == '#' && cell->end - cell->start > 1 && !scan_is_blank(cell->start[1]);
}

bool table_is_comment(const Table *table, const char *line, const Row *row)
{
    if (!row_comment(line))
        return false;
    if (!starts_with_hash_word(row) || row->width < 3)
        return true;
    return !(row->missing & 1) && !(table->has_labels && columns_fit(&table->columns, row));
}

/* Reads the first row from `line` on that is neither empty nor a comment, if one is near. */
static void read_row_below(Row *row, const char *line, char separator)
{
    for (int i = 0; i < ROW_MAX_CELLS && *line; i++) {
        const char *next = row_read(row, line, separator);
        if (row->count > 0 && !row_comment(line))
            return;
        line = next;
    }
    row_read(row, "", separator);
}

/* A title may have three numbers too, but not in the same columns as the row below it. */
static bool is_point(const Row *row, const Row *below)
{
    return row_number_count(row) == row->count || below->count == 0 ||
           __builtin_popcountll(row_values(row) & row_values(below)) >= 3;
}

/* Whether the numbers in the row are 0, 1, 2 and so on, as pandas names columns by default. */
static bool counts_columns(const Row *row)
{
    int first = __builtin_ctzll(row->numbers);
    for (int i = 0; i < row_number_count(row); i++)
        if (row->cells[first + i].number != i)
            return false;
    return first <= 1;
}

/* Such a row may also be a point. Sets a warning if the row below does not settle it. */
static bool take_numbered_header(Table *table, const Row *row, const Row *below)
{
    if (!counts_columns(row) || below->count == 0)
        return false;
    int first = __builtin_ctzll(row->numbers), decimals = 0;
    for (int i = first; i < first + 3 && i < below->count; i++)
        decimals += row_has_number(below, i) && !row_cell_integer(&below->cells[i], &(int64_t){0});
    bool has_index = below->width == row->width + 1 ||
                     (first == 1 && (row->missing & 1 || row_has_number(below, 0)));
    if (!has_index && !row_cell_integer(&row->cells[first], &(int64_t){0}))
        return false;
    if (!has_index && decimals == 3)
        table->warning =
            "left out the first row, \"0, 1, 2\", as the column numbers that pandas writes";
    else if (!has_index && first == 0 && table->separator == ',')
        table->warning =
            "took the first row, \"0, 1, 2\", as a point, though it may be column numbers";
    if (!has_index && decimals < 3)
        return false;
    table->header = table->first;
    table->names = (ColumnNames){.count = below->width, .keys = has_index};
    return true;
}

static bool find_first_point(Table *table, const char *line, bool allows_hash)
{
    *table = (Table){0};
    for (int i = 0; i < MAX_PREAMBLE && *line; i++, line = scan_line(line)) {
        Row row, below;
        table->first = line;
        table->separator = row_guess_separator(line);
        const char *next = row_read(&row, line, table->separator);
        if (row_number_count(&row) < 3 ||
            (row_comment(line) && !(allows_hash && starts_with_hash_word(&row))))
            continue;
        read_row_below(&below, next, table->separator);
        if (!is_point(&row, &below) ||
            (!table->header && take_numbered_header(table, &row, &below)))
            continue;
        table->width = row.width;
        table->values = __builtin_popcountll(row_values(&row));
        return true;
    }
    return false;
}

static bool fits_within(const ColumnNames *names, int width)
{
    return names->at[COLUMN_X] < width && names->at[COLUMN_Y] < width &&
           names->at[COLUMN_Z] < width;
}

/* How well the line serves as the header, from 0 for not at all to 3. Prose may mention x, y and z
 * too, so less evidence in the names needs a closer fit to the rows. */
static int rate_header(const Table *table, const char *line, char separator, ColumnNames *names)
{
    Row row;
    const char *comment = row_comment(line);
    row_read(&row, comment ? comment : line, separator);
    *names = column_names_read(&row);
    bool fits = names->count == table->width || names->count == table->width - 1;
    if (names->has_xyz)
        return (separator == table->separator || fits) &&
                       (!comment || fits_within(names, table->width))
                   ? 3
                   : 0;
    bool is_numbered = row.numbers && row.missing == 1 && counts_columns(&row);
    if (!fits || (row.numbers && !is_numbered) || row.missing >> 1)
        return 0;
    if (names->has_xy)
        return separator != ' ' || abs(names->at[COLUMN_X] - names->at[COLUMN_Y]) == 1 ? 2 : 0;
    return names->keys || names->has_colors;
}

/* numpy's savetxt() writes the header as it is given, whatever separates the values. */
static void find_header(Table *table, const char *line)
{
    const char separators[] = {table->separator, ',', ' ', '\0'};
    for (int best = 1; line < table->first; line = scan_line(line)) {
        for (const char *separator = separators; *separator; separator++) {
            ColumnNames names;
            int rating = rate_header(table, line, *separator, &names);
            if (rating < best)
                continue;
            best = rating;
            table->header = line;
            table->names = names;
            break;
        }
    }
}

bool table_find(Table *table, const char *text)
{
    if (!find_first_point(table, text, false) && !find_first_point(table, text, true))
        return false;
    if (!table->header)
        find_header(table, text);
    return true;
}

static void take_sample(const Table *table, const char *end, TableSample *sample)
{
    size_t stride = (size_t)(end - table->first) / SAMPLE_ROWS;
    bool allows_hash = row_comment(table->first) != NULL;
    for (const char *line = table->first; *line;) {
        Row row;
        const char *next = row_read(&row, line, table->separator);
        if (row_number_count(&row) >= 3 &&
            (!row_comment(line) || (allows_hash && starts_with_hash_word(&row))))
            sample_add(sample, &row);
        bool skips = sample->rows >= SAMPLE_LEADING_ROWS && (size_t)(end - next) > stride &&
                     (size_t)(next - line) < stride;
        line = skips ? scan_line(line + stride) : next;
    }
}

/* A header that is one name short may lack the last name or, as R's write.table() has it, the
 * first: that of the row names, which R quotes. */
static bool has_unnamed_index(const Table *table, const TableSample *sample)
{
    const ColumnNames *names = &table->names;
    Row row;
    row_read(&row, table->first, table->separator);
    if (names->count != row.count - 1 || row.count == ROW_MAX_CELLS)
        return false;
    int x = names->has_xy ? names->at[COLUMN_X] : 0;
    if (sample->texts >> x & 1 || (row_has_number(&row, 0) && *scan_blanks(table->first) == '"' &&
                                   row.cells[x + 1].start[-1] != '"'))
        return true;
    bool counts = sample->rows > 2 && !sample->stats->fails_to_count;
    return x == 0 && !(names->keys & 1) && (counts || sample_starts_with_index(sample));
}

/* Rows named x and y, of more values than a point has. */
static bool has_axes_in_rows(const Table *table)
{
    Row row, below;
    read_row_below(&below, row_read(&row, table->first, table->separator), table->separator);
    return !table->names.has_xy && row_number_count(&row) > 3 &&
           row_cell_is_one_of(row.cells, " x ") && row_cell_is_one_of(below.cells, " y ");
}

/* Where spaces separate values, a title such as "Point cloud of site" can pass for a header. */
static void drop_keys_that_do_not_rise(ColumnNames *names, const TableSample *sample)
{
    for (int i = 0; i < ROW_MAX_CELLS; i++)
        if (sample->stats[i].fails_to_rise && sample->stats[i].has_fractions)
            names->keys &= ~((uint64_t)1 << i);
}

bool table_choose_columns(Table *table, const Reading *reading, Error *error)
{
    if (has_axes_in_rows(table))
        return error_set(error, "its rows are named x and y, so the points are in columns: "
                                "transpose it, to have a point in each row");
    TableSample sample = {0};
    take_sample(table, reading->bytes + reading->size, &sample);
    ColumnNames *names = &table->names;
    if (has_unnamed_index(table, &sample))
        column_names_add_index(names);
    if (table->separator == ' ' && !names->has_xy)
        drop_keys_that_do_not_rise(names, &sample);
    if (table->separator == ' ' && names->has_xy && names->count > sample.width &&
        names->at[COLUMN_X] > 1)
        table->warning = "its header has more words than its rows have values: if a name has a "
                         "space in it, the wrong columns were read";
    if (table->warning)
        model_warn(reading->model, "%s", table->warning);
    table->has_labels = sample.stats->count == 0;
    return columns_choose(&table->columns, names, &sample, reading, error);
}
