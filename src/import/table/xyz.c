/* Points as a table in text: XYZ, CSV, TXT and PTS. Each row becomes a point or is counted in a
 * warning. */
#include "import/table/xyz.h"

#include "import/common/cloud.h"
#include "import/common/fields.h"
#include "import/io/scan.h"
#include "import/table/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef enum {
    NOTE_MISSING,
    NOTE_TEXT,
    NOTE_TOTALS,
    NOTE_COMMENTED,
    NOTE_RAGGED,
    NOTE_FIELD_TEXT,
    NOTE_KINDS
} Note;

typedef struct {
    Reading *reading;
    Table table;
    Cloud cloud;
    int fields[ROW_MAX_CELLS]; /* for the columns whose values are needed, */
    uint64_t needed;           /* which each have a bit here */
    int64_t declared_count;    /* by lines that hold only a count, as PTS has before each scan */
    bool follows_text;
    const char *line; /* the one being read */
    struct {
        size_t count;
        const char *first_line;
    } notes[NOTE_KINDS];
} Parser;

/* Other formats have rows of numbers too, after a keyword or below a longer header. */
static Match match_xyz(const char *bytes, size_t size)
{
    (void)size;
    Table table;
    if (!table_find(&table, bytes))
        return MATCH_NONE;
    Row row;
    row_read(&row, table.first, table.separator);
    return table.names.has_xy || row_has_number(&row, 0) ? MATCH_POSSIBLE : MATCH_NONE;
}

static void note(Parser *parser, Note kind)
{
    if (parser->notes[kind].count++ == 0)
        parser->notes[kind].first_line = parser->line;
}

static void give_warnings(const Parser *parser)
{
    static const char *const WORDS[NOTE_KINDS][2] = {
        [NOTE_MISSING] = {"left out", "without a number for x, y or z"},
        [NOTE_TEXT] = {"left out", "without numbers among the points"},
        [NOTE_TOTALS] = {"left out", "of totals"},
        [NOTE_COMMENTED] = {"left out", "of numbers marked as a comment"},
        [NOTE_RAGGED] = {"columns may be shifted in", "with more or fewer values than the first"},
        [NOTE_FIELD_TEXT] = {"a field has no value in", "where it is not a plain number"},
    };
    Model *model = parser->reading->model;
    for (int kind = 0; kind < NOTE_KINDS; kind++) {
        size_t count = parser->notes[kind].count;
        if (count > 0)
            model_warn(model, "%s %zu row%s %s (%s line %zu)", WORDS[kind][0], count,
                       count == 1 ? "" : "s", WORDS[kind][1], count == 1 ? "on" : "from",
                       scan_line_number(parser->reading->bytes, parser->notes[kind].first_line));
    }
    uint32_t points = parser->cloud.mesh.vertex_count;
    if (parser->declared_count > 0 && parser->declared_count != points)
        model_warn(model, "its count says %" PRId64 " points, but it has %u",
                   parser->declared_count, points);
}

/* Whether the row is one whole number. */
static bool is_count(const Row *row, int64_t *count)
{
    return row->count == 1 && row_cell_integer(row->cells, count) && *count > 0 &&
           *count <= UINT32_MAX;
}

static bool check_row(const Table *table, const Row *row, Error *error)
{
    for (int role = COLUMN_X; role <= COLUMN_Z; role++) {
        int at = table->columns.at[role];
        const RowCell *cell = &row->cells[at];
        if (at >= row->width)
            return error_set(error, "the row ends before %c, in column %d", "xyz"[role], at + 1);
        if (!(row_values(row) >> at & 1))
            return error_set(error, "expected a plain number for %c in column %d, not \"%.*s\"",
                             "xyz"[role], at + 1, scan_quoted_length(cell->start, cell->end),
                             cell->start);
    }
    if (table->separator == ',' && table->names.has_xy && row->count > table->names.count)
        return error_set(
            error,
            "%d values under %d names: with decimal commas, separate the values with semicolons",
            row->count, table->names.count);
    return true;
}

/* Without a header, or a separator that marks an empty cell, a gap moves the later values. */
static bool is_ragged(const Table *table, const Row *row)
{
    int values = __builtin_popcountll(row_values(row));
    if (!table->names.has_xy)
        return values != table->values;
    return table->separator == ' ' && values < table->values && row->width < table->names.count;
}

static bool take_point(Parser *parser, const Row *row, Error *error)
{
    const Columns *columns = &parser->table.columns;
    if (!check_row(&parser->table, row, error))
        return false;
    if (row->width != parser->table.width && is_ragged(&parser->table, row)) {
        if (parser->follows_text)
            return error_set(error, "a second table starts here, with other columns: this may be "
                                    "a mesh in a format that termflight does not read");
        note(parser, NOTE_RAGGED);
    }
    parser->follows_text = false;
    double values[COLUMN_ROLES] = {0};
    for (int role = 0; role < (columns->has_colors ? COLUMN_ROLES : COLUMN_RED); role++)
        values[role] = columns->at[role] < row->count ? row->cells[columns->at[role]].number : NAN;
    Vec3 point = vec3(values[COLUMN_X], values[COLUMN_Y], values[COLUMN_Z]);
    if (isnan(point.x) || isnan(point.y) || isnan(point.z)) {
        note(parser, NOTE_MISSING);
        return true;
    }
    uint64_t present = UINT64_MAX >> (ROW_MAX_CELLS - row->width);
    if (parser->needed & present & ~row_values(row))
        note(parser, NOTE_FIELD_TEXT);
    for (uint64_t left = parser->needed; left; left &= left - 1) {
        int at = __builtin_ctzll(left);
        fields_add(parser->reading->model, parser->fields[at],
                   at < row->count ? row->cells[at].number : NAN);
    }
    Pixel color = columns->has_colors ? cloud_color(values + COLUMN_RED, columns->full_color) : 0;
    return cloud_add(&parser->cloud, point, color, error);
}

/* As where files have been joined. */
static bool repeats_header(const Table *table, const char *line)
{
    if (!table->header || *line != *table->header)
        return false;
    size_t length = strcspn(line, "\r\n");
    return strncmp(line, table->header, length) == 0 && scan_is_line_end(table->header[length]);
}

static bool take_text(Parser *parser, const Row *row, Error *error)
{
    ColumnNames names = column_names_read(row);
    if (names.has_xyz)
        return memcmp(names.at, parser->table.columns.at, COLUMN_RED * sizeof *names.at) == 0 ||
               error_set(error, "a second header puts x, y and z in other columns");
    note(parser, NOTE_TEXT);
    parser->follows_text = true;
    return true;
}

static bool take_row(Parser *parser, const Row *row, Error *error)
{
    const Table *table = &parser->table;
    int64_t count;
    if (row->count == 0 || repeats_header(table, parser->line))
        return true;
    if (table_is_comment(table, parser->line, row)) {
        if (row->width == table->width && row_number_count(row) + 1 >= table->values)
            note(parser, NOTE_COMMENTED);
        return true;
    }
    if (parser->declared_count > 0 && is_count(row, &count)) {
        parser->declared_count += count;
        return true;
    }
    if (!row_has_number(row, 0) &&
        row_cell_is_one_of(row->cells, " total totals sum mean average ")) {
        note(parser, NOTE_TOTALS);
        return true;
    }
    if (row->numbers == 0 && !columns_fit(&table->columns, row))
        return take_text(parser, row, error);
    return take_point(parser, row, error);
}

/* Above the first complete point are titles, and perhaps rows that lack a value or start with #. */
static bool take_leading_row(Parser *parser, const Row *row, Error *error)
{
    const Table *table = &parser->table;
    bool is_below_header = table->header && parser->line > table->header;
    int64_t count;
    if (row->count == 0 || table_is_comment(table, parser->line, row))
        return true;
    if (is_count(row, &count) && (row->width < table->width || !is_below_header)) {
        parser->declared_count = count;
        return true;
    }
    if (table->header ? !is_below_header
                      : row->width != table->width || (!row->numbers && row->count < row->width))
        return true;
    if (columns_fit(&table->columns, row))
        return take_point(parser, row, error);
    if (__builtin_popcountll(row->numbers & table->columns.axes) >= (is_below_header ? 1 : 2))
        note(parser, NOTE_MISSING);
    return true;
}

static bool read_rows(Parser *parser, Error *error)
{
    Reading *reading = parser->reading;
    const char *line = reading->bytes;
    for (size_t i = 0; *line; i++) {
        Row row;
        parser->line = line;
        const char *next = row_read(&row, line, parser->table.separator);
        if (progress_is_due(i) && !reading_report(reading, line, error))
            return false;
        if (!(line < parser->table.first ? take_leading_row : take_row)(parser, &row, error)) {
            reading->line = scan_line_number(reading->bytes, line);
            return false;
        }
        line = next;
    }
    return line == reading->bytes + reading->size ||
           error_set(error, "not text: there is a zero byte at offset %td", line - reading->bytes);
}

/* A column without a name is "column4" or the like, counted from 1. A named one is a quantity if it
 * is written as 20.0 and not as 20; a bare matrix has one type for all its columns. */
static bool declare_fields(Parser *parser, Error *error)
{
    const Table *table = &parser->table;
    Row first;
    row_read(&first, table->first, table->separator);
    for (uint64_t left = table->columns.data; left; left &= left - 1) {
        int at = __builtin_ctzll(left);
        RowCell title = at < table->names.count ? table->names.titles[at] : (RowCell){0};
        char name[FIELD_NAME_SIZE];
        if (title.start != title.end)
            snprintf(name, sizeof name, "%.*s",
                     (int)fmin((double)(title.end - title.start), sizeof name), title.start);
        else
            snprintf(name, sizeof name, "column%d", at + 1);
        FieldSpec spec = {name, .is_quantity = title.start != title.end &&
                                               row_has_number(&first, at) &&
                                               !row_cell_integer(&first.cells[at], &(int64_t){0})};
        if (!fields_declare(parser->reading->model, spec, &parser->fields[at], error))
            return false;
        parser->needed |= (uint64_t)(parser->fields[at] != FIELD_IGNORED) << at;
    }
    return true;
}

static bool read_xyz(Reading *reading, Error *error)
{
    Parser parser = {.reading = reading};
    Table *table = &parser.table;
    if (!table_find(table, reading->bytes))
        return error_set(
            error, "found no points: expected rows of at least three plain numbers, x, y and z");
    if (!table_choose_columns(table, reading, error))
        return false;
    parser.cloud.has_colors = table->columns.has_colors;
    if (table->names.is_in_degrees)
        parser.cloud.coordinates = COORDINATES_DEGREES;
    bool ok = declare_fields(&parser, error) && read_rows(&parser, error);
    give_warnings(&parser);
    return cloud_finish(&parser.cloud, ok, reading->model, error);
}

const Reader XYZ_READER = {.name = "xyz",
                           .extensions = ".xyz .xyzn .xyzrgb .csv .tsv .txt .pts .asc ",
                           .up = AXIS_Z,
                           .match = match_xyz,
                           .read = read_xyz};
