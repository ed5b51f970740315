#include "base/text.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

size_t text_decode(const char *text, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)text;
    static const uint32_t MIN_CODE_FOR_LENGTH[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xC0 || *code >= 0xF8)
        return 0;

    size_t length = 2 + (size_t)(*code >= 0xE0) + (size_t)(*code >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < MIN_CODE_FOR_LENGTH[length] || *code > 0x10FFFF || is_surrogate ? 0 : length;
}

EncodedCharacter text_encode(uint32_t code)
{
    static const uint32_t LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int last = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    EncodedCharacter encoded = {{0}};
    for (int i = last; i > 0; i--, code >>= 6)
        encoded.bytes[i] = (char)(0x80 | (code & 0x3F));
    encoded.bytes[0] = (char)(LEADS[last] | code);
    return encoded;
}

bool text_is_printable(uint32_t code)
{
    bool is_control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    bool changes_layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !changes_layout;
}

void text_make_printable(char *text)
{
    char *kept = text;
    while (*text) {
        uint32_t code;
        size_t length = text_decode(text, &code);
        if (length > 0 && text_is_printable(code)) {
            memmove(kept, text, length);
            kept += length;
        } else {
            *kept++ = '?';
        }
        text += length > 0 ? length : 1;
    }
    *kept = '\0';
}

void text_copy_printable(char *copy, size_t size, const char *text)
{
    snprintf(copy, size, "%s", text);
    text_make_printable(copy);
}

bool text_is_all_printable(const char *text)
{
    uint32_t code;
    for (size_t length; *text; text += length)
        if ((length = text_decode(text, &code)) == 0 || !text_is_printable(code))
            return false;
    return true;
}

const char *text_split(const char *text, const char *separators, char *first, size_t size)
{
    size_t length = strcspn(text, separators);
    if (length == 0 || length >= size || !text[length] || !text[length + 1])
        return NULL;
    memcpy(first, text, length);
    first[length] = '\0';
    return text + length + 1;
}

const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

int text_find_name(const char *word, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(word, names[i]) == 0)
            return i;
    return -1;
}

bool text_parse_name(const char *word, const char *const *names, int count, int *index,
                     Error *error)
{
    *index = text_find_name(word, names, count);
    if (*index >= 0)
        return true;
    error_set(error, "%s", names[count - 1]);
    for (int i = count - 2; i >= 0; i--)
        error_prefix(error, "%s%s", names[i], i == count - 2 ? " or " : ", ");
    return error_prefix(error, "'%.60s' is not ", word);
}

bool text_parse_number(const char *word, double low, double high, double *number, Error *error)
{
    char *end;
    *number = strtod(word, &end);
    /* strtod() alone would also accept leading spaces, hexadecimal, "inf" and "nan". */
    if (end == word || *end || word[strspn(word, "0123456789+-.eE")])
        return error_set(error, "'%.60s' is not a number%s", word,
                         *end == ',' ? " (write decimals with a point, as in 1.5)" : "");
    if (*number < low || *number > high)
        return error_set(error, "%.60s is not between %.10g and %.10g", word, low, high);
    return true;
}

bool text_parse_integer(const char *word, int low, int high, int *integer, Error *error)
{
    double number;
    if (!text_parse_number(word, low, high, &number, error))
        return false;
    if (number != floor(number))
        return error_set(error, "%.60s is not a whole number", word);
    *integer = (int)number;
    return true;
}
