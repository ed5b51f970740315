#include "model/row.h"

#include "model/scan.h"

#include <math.h>
#include <string.h>

static bool ends_cell(char c, char separator)
{
    return c == separator || scan_is_line_end(c) || (separator == ' ' && scan_is_blank(c));
}

static const char *skip_padding(const char *at, char separator)
{
    while (scan_is_blank(*at) && (*at != '\t' || separator != '\t'))
        at++;
    return at;
}

static const char *find_cell_end(const char *at, char separator)
{
    while (!ends_cell(*at, separator))
        at++;
    return at;
}

/* Within quotes, a quote is written twice. */
static const char *find_closing_quote(const char *at)
{
    while (!scan_is_line_end(*at) && (*at != '"' || at[1] == '"'))
        at += *at == '"' ? 2 : 1;
    return at;
}

/* Returns the place of the separator or line end that follows. */
static const char *read_cell(RowCell *cell, const char *at, char separator, bool *is_number)
{
    bool is_quoted = *at == '"';
    cell->start = is_quoted ? scan_blanks(at + 1) : at;
    const char *number_end =
        *cell->start == '\t'
            ? NULL
            : scan_number(cell->start, is_quoted || separator != ',', &cell->number);
    at = number_end ? number_end : cell->start;
    cell->end = is_quoted ? find_closing_quote(at) : find_cell_end(at, separator);
    at = is_quoted ? find_cell_end(cell->end, separator) : cell->end;
    while (cell->end > cell->start && scan_is_blank(cell->end[-1]))
        cell->end--;
    *is_number = cell->end == number_end;
    if (!*is_number)
        cell->number = NAN;
    return at;
}

const char *row_read(Row *row, const char *line, char separator)
{
    row->count = 0;
    row->numbers = 0;
    const char *at = line;
    for (int i = 0; i < ROW_MAX_CELLS; i++, at++) {
        RowCell *cell = &row->cells[i];
        bool is_number;
        at = read_cell(cell, skip_padding(at, separator), separator, &is_number);
        row->numbers |= (uint64_t)is_number << i;
        if (cell->end > cell->start)
            row->count = i + 1;
        if (scan_is_line_end(*at))
            break;
    }
    return scan_line(at);
}

char row_guess_separator(const char *line)
{
    char best = ' ';
    int most = 0;
    for (const char *separator = ";|\t, "; *separator; separator++) {
        Row row;
        row_read(&row, line, *separator);
        if (row_number_count(&row) > most) {
            most = row_number_count(&row);
            best = *separator;
        }
    }
    return best;
}

const char *row_comment(const char *line)
{
    line = scan_blanks(line);
    return *line == '#' || *line == '%' || (line[0] == '/' && line[1] == '/')
               ? line + strspn(line, "#%/")
               : NULL;
}
