/* What the word before the cursor could become: a command from the parser's table, a setting or a
 * value from the table of settings, or the name of a file or a part. */
#ifndef APP_PROMPT_COMPLETION_H
#define APP_PROMPT_COMPLETION_H

#include "app/prompt/line_editor.h"
#include "app/prompt/setting_choices.h"
#include "flight/script/script.h"
#include "scene/parts.h"

enum { COMPLETION_MAX_NAMES = 128, COMPLETION_NAME_SIZE = 258 };

typedef struct {
    SettingFilter *can_set;
    bool lists_files;
    const FieldNames *fields; /* may be NULL */
    const Parts *parts;       /* of what is on show, or NULL */
} CompletionRules;

typedef struct {
    char text[COMPLETION_NAME_SIZE]; /* printable; a folder's ends in a slash */
} CompletionName;

typedef struct {
    ScriptSyntax command;   /* that the word is an argument of; it has no keyword if none */
    const Setting *setting; /* that the word is the value of, or NULL */
    size_t start;           /* of the word in the line */
    char folder[LINE_SIZE]; /* the word up to its last slash, if it is a file's name */
    size_t typed;           /* the length of the rest of the word */
    bool is_quoted;

    CompletionName names[COMPLETION_MAX_NAMES]; /* files are sorted */
    int count, total;                           /* of `names`, and of all that match */
    CompletionName common;                      /* what all of them start with */
} Completions;

void completion_find(Completions *found, const LineEditor *line, CompletionRules rules);

/* Puts `name` in place of the word, in quotes if it needs them. If it `is_whole` and no folder, a
 * space follows. False if the line has no room. */
bool completion_apply(const Completions *found, LineEditor *line, const char *name, bool is_whole);

#endif
