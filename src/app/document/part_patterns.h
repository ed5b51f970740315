/* The values of --hide and --only that repeat a choice of parts, for bookmarks and recordings. */
#ifndef APP_DOCUMENT_PART_PATTERNS_H
#define APP_DOCUMENT_PART_PATTERNS_H

#include "app/document/part_choice.h"
#include "base/buffer.h"

/* A zeroed PartPatterns is empty. */
typedef struct {
    Buffer hide, only; /* each is empty, or a value with its NUL */
} PartPatterns;

/* Replaces `patterns`. False if they come only near the choice, as when two parts share a name and
 * one is hidden, or if a value is too long for a script. */
bool part_patterns_describe(PartPatterns *patterns, const PartChoice *choice);

/* It points into `patterns`. */
PartFilter part_patterns_filter(const PartPatterns *patterns);

void part_patterns_free(PartPatterns *patterns);

#endif
