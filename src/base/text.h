/* Users' text: reading names and numbers from it, and showing it safely. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The length of the UTF-8 sequence at `text`, or 0 if it is not a valid one. */
size_t text_decode(const char *text, uint32_t *code);

typedef struct {
    char bytes[5];
} EncodedCharacter;

/* A Unicode scalar value as a string of UTF-8. */
EncodedCharacter text_encode(uint32_t code);

/* Whether text_make_printable() keeps the character. */
bool text_is_printable(uint32_t code);

/* Makes `text` safe to show on a terminal, in place. Each control character (C0, DEL and C1), each
 * character that reorders or breaks a line, and each byte that is not valid UTF-8 becomes '?'. */
void text_make_printable(char *text);

/* A printable copy of `text`, cut to `size` bytes. */
void text_copy_printable(char *copy, size_t size, const char *text);

/* Whether text_make_printable() would change nothing. */
bool text_is_all_printable(const char *text);

/* Copies what lies before the first of `separators` to `first`, and returns what follows it. NULL
 * if there is none, either part is empty, or the first does not fit. */
const char *text_split(const char *text, const char *separators, char *first, size_t size);

/* What follows `prefix`, or NULL if `text` is NULL or does not start with it. */
const char *text_after(const char *text, const char *prefix);

/* The index of `word` among `names`, in any letter case, or -1. */
int text_find_name(const char *word, const char *const *names, int count);

/* The same, but a word that is not there is an error that lists the names. */
bool text_parse_name(const char *word, const char *const *names, int count, int *index,
                     Error *error);

/* The whole of `word` must be a decimal number from `low` to `high`. */
bool text_parse_number(const char *word, double low, double high, double *number, Error *error);
bool text_parse_integer(const char *word, int low, int high, int *integer, Error *error);

#endif
