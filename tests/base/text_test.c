#include "base/array.h"
#include "base/input.h"
#include "base/text.h"
#include "support/suite.h"

#include <stdio.h>

static const struct {
    const char *given, *shown;
} TEXTS[] = {
    {"caf\xC3\xA9 \xE6\x9F\xB1 \xF0\x9F\x9B\xA9 %s",
     "caf\xC3\xA9 \xE6\x9F\xB1 \xF0\x9F\x9B\xA9 %s"},
    {"\033[2J\a\r\n\t\x7F.", "?[2J?????."},
    {"\xC2\x9BH \x9BH", "?H ?H"},                  /* C1, as UTF-8 and as a bare byte */
    {"\xC0\x9B \xE0\x82\x9B.", "?? ???."},         /* overlong forms */
    {"\xED\xA0\x80 \xF4\x90\x80\x80", "??? ????"}, /* a surrogate, and past U+10FFFF */
    {"cut \xE6\x9F", "cut ??"},
    {"x\xE2\x80\xAEgnp\xE2\x80\xAC", "x?gnp?"}, /* right-to-left override */
};

START_TEST(text_cannot_control_a_terminal)
{
    char text[64];
    snprintf(text, sizeof text, "%s", TEXTS[_i].given);
    text_make_printable(text);
    ck_assert_str_eq(text, TEXTS[_i].shown);
}

static const struct {
    const char *utf16;
    size_t length;
    const char *utf8; /* or the error */
} UTF16[] = {
    {"\xFF\xFE\xAC\x20\x01\xD8\x37\xDC", 8, "\xE2\x82\xAC\xF0\x90\x90\xB7"}, /* U+20AC, U+10437 */
    {"\xFE\xFF\xDB\xFF\xDF\xFF\0z", 8, "\xF4\x8F\xBF\xBFz"},
    {"\xFE\xFF\xD8\x01", 4, "broken UTF-16 at byte 2"},
    {"\xFE\xFF\xD8\x01\0z", 6, "broken UTF-16 at byte 2"},
    {"\xFE\xFF\0z\xDC\x37", 6, "broken UTF-16 at byte 4"},
    {"\xFE\xFF\0z\0", 5, "broken UTF-16 at byte 4"},
};

START_TEST(utf16_has_whole_units_and_paired_surrogates)
{
    Buffer text = {0};
    Error error;
    buffer_append(&text, UTF16[_i].utf16, UTF16[_i].length);
    bool ok = input_decode_text(&text, &error);
    buffer_append(&text, "", 1);
    ck_assert_str_eq(ok ? text.bytes : error.text, UTF16[_i].utf8);
    buffer_free(&text);
}

START_TEST(only_whole_decimal_words_are_numbers)
{
    static const char *const WRONG[] = {"",    " 1",  "1 ", "1x", "0x10",
                                        "inf", "nan", "1e", "-",  "1.2.3"};
    Error error;
    double number;
    for (size_t i = 0; i < ARRAY_LENGTH(WRONG); i++)
        ck_assert_msg(!text_parse_number(WRONG[i], -99, 99, &number, &error), "'%s'", WRONG[i]);
    ck_assert(text_parse_number("-1.25E+1", -99, 99, &number, &error));
    ck_assert_double_eq(number, -12.5);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, text_cannot_control_a_terminal, 0, ARRAY_LENGTH(TEXTS));
    tcase_add_loop_test(tests, utf16_has_whole_units_and_paired_surrogates, 0, ARRAY_LENGTH(UTF16));
    tcase_add_test(tests, only_whole_decimal_words_are_numbers);
}
