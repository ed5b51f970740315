#include "import/colmap/records.h"

#include "import/io/binary.h"
#include "import/io/scan.h"

#include <stdarg.h>
#include <stdio.h>

bool records_fail(Records *records, const char *format, ...)
{
    if (records->has_failed)
        return false;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    records->has_failed = true;
    if (records->is_text)
        return error_set(records->error, "%s:%zu: %s", records->name,
                         scan_line_number(records->start, records->at), cause);
    return error_set(records->error, "%s: %s, at offset %td", records->name, cause,
                     records->at - records->start);
}

Records records_open(const char *name, const char *bytes, size_t size, Error *error)
{
    Records records = {name,          bytes, bytes, bytes + size, strstr(name, ".txt") != NULL,
                       .error = error};
    if (!records.is_text && size > 0)
        records.left = records_integer(&records, sizeof(uint64_t), "the count");
    return records;
}

bool records_next(Records *records)
{
    if (records->has_failed)
        return false;
    if (!records->is_text && records->left > 0) {
        records->left--;
        return true;
    }
    if (records->is_text) {
        records->at = scan_comments(records->at);
        if (*records->at)
            return true;
    }
    return records->at < records->end &&
           records_fail(records, records->is_text ? "not text: there is a zero byte"
                                                  : "more follows the last record");
}

static bool has_bytes(Records *records, uint64_t count, size_t size, const char *what)
{
    return !records->has_failed && (count <= (size_t)(records->end - records->at) / size ||
                                    records_fail(records, "truncated: it ends before %s", what));
}

static uint64_t take_bytes(Records *records, size_t size, const char *what)
{
    if (!has_bytes(records, 1, size, what))
        return 0;
    records->at += size;
    return binary_unsigned(records->at - size, size);
}

/* `end` is where the value stopped, or NULL if there is none. */
static bool take_text(Records *records, const char *end, const char *kind, const char *what)
{
    if (end && scan_word(end) == end && !records->has_failed) {
        records->at = end;
        return true;
    }
    const char *word = scan_blanks(records->at);
    if (scan_is_line_end(*word))
        return records_fail(records, "the line ends before %s", what);
    return records_fail(records, "expected %s for %s, not \"%.*s\"", kind, what,
                        scan_quoted_length(word, scan_word(word)), word);
}

uint64_t records_integer(Records *records, size_t size, const char *what)
{
    if (!records->is_text)
        return take_bytes(records, size, what);
    double value = 0; /* numpy.savetxt() writes 1 as 1.000e+00 */
    const char *end = scan_number(records->at, true, &value);
    bool fits = value >= 0 && value < 0x1p64 && (size == 8 || (uint64_t)value >> 8 * size == 0) &&
                (double)(uint64_t)value == value;
    const char *kind = size == 1 ? "a whole number up to 255" : "a whole number";
    return take_text(records, fits ? end : NULL, kind, what) ? (uint64_t)value : 0;
}

double records_number(Records *records, const char *what)
{
    if (!records->is_text)
        return binary_double(take_bytes(records, sizeof(double), what));
    double value = 0;
    return take_text(records, scan_number(records->at, true, &value), "a number", what) ? value : 0;
}

const char *records_word(Records *records, size_t *length)
{
    const char *word = scan_blanks(records->at);
    records->at = scan_word(word);
    *length = (size_t)(records->at - word);
    return word;
}

const char *records_string(Records *records, size_t *length)
{
    const char *text = records->is_text ? scan_blanks(records->at) : records->at;
    *length = strcspn(text, records->is_text ? "\r\n" : "");
    records->at = text + *length;
    if (!records->is_text)
        take_bytes(records, 1, "the end of a name");
    while (records->is_text && *length > 0 && scan_is_blank(text[*length - 1]))
        --*length;
    return text;
}

/* Up to the end of the line, or a comment. `last` is the start of the last of them. */
static size_t count_words(const char *at, const char **last)
{
    size_t count = 0;
    for (at = scan_blanks(at); !scan_is_line_end(*at) && *at != '#'; count++) {
        *last = at;
        at = scan_blanks(scan_word(at));
    }
    return count;
}

uint64_t records_skip_list(Records *records, size_t words, size_t size, const char *what)
{
    if (!records->is_text) {
        uint64_t count = take_bytes(records, sizeof count, what);
        if (!has_bytes(records, count, size, what))
            return 0;
        records->at += count * size;
        return count;
    }
    size_t count = count_words(records->at, &(const char *){NULL});
    if (count % words != 0)
        return records_fail(records, "%s has %zu numbers, and not a multiple of %zu", what, count,
                            words);
    records->at = scan_line(records->at);
    return count / words;
}

void records_skip_line_list(Records *records, size_t words, size_t size, const char *what)
{
    if (!records->is_text) {
        records_skip_list(records, words, size, what);
        return;
    }
    const char *line = scan_comments(records->at), *last = NULL;
    if (count_words(line, &last) % words == 0 && last &&
        scan_number(last, true, &(double){0}) == scan_word(last))
        records->at = scan_line(line);
}
