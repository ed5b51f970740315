#include "app/prompt/completion.h"

#include "app/cli/patterns.h"
#include "base/platform/file_status.h"
#include "base/text.h"
#include "flight/script/quoting.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A folder is read at each key, so no more of it than takes a moment. */
enum { MAX_FOLDER_ENTRIES = 20000 };

enum { KEPT_WORDS = 3 };

/* The command that the cursor is in, up to the cursor, without quotes and escapes. */
typedef struct {
    char words[KEPT_WORDS][LINE_SIZE];
    int index;    /* of the last word, which may be empty */
    size_t start; /* of that word in the line */
    bool is_quoted, is_comment;
} Words;

static void split(Words *split, const LineEditor *line)
{
    size_t length = 0;
    for (size_t at = 0; at < line->cursor; at++) {
        char byte = line->text[at];
        bool is_syntax = !split->is_quoted && !split->is_comment;
        if (byte == '\n' || (is_syntax && byte == ';')) {
            split->index = 0;
            split->start = at + 1;
            split->is_quoted = split->is_comment = false;
            split->words[0][length = 0] = '\0';
        } else if (is_syntax && byte == ' ') {
            split->index += at > split->start;
            split->start = at + 1;
            length = 0;
            if (split->index < KEPT_WORDS)
                split->words[split->index][0] = '\0';
        } else if (is_syntax && byte == '#') {
            split->is_comment = true;
        } else if (byte == '"') {
            split->is_quoted = !split->is_quoted;
        } else {
            if (split->is_quoted && byte == '\\' && at + 1 < line->cursor &&
                strchr("\"\\", line->text[at + 1]))
                byte = line->text[++at];
            if (split->index < KEPT_WORDS) {
                split->words[split->index][length++] = byte;
                split->words[split->index][length] = '\0';
            }
        }
    }
}

/* Cuts `common` to the whole characters that `name` starts with too. */
static void keep_common(char *common, const char *name)
{
    size_t length = 0;
    for (size_t step; common[length]; length += step) {
        step = text_decode(common + length, &(uint32_t){0});
        if (step == 0 || strncmp(common + length, name + length, step) != 0)
            break;
    }
    common[length] = '\0';
}

static void add(Completions *found, const char *name, const char *suffix)
{
    CompletionName whole;
    snprintf(whole.text, sizeof whole.text, "%s%s", name, suffix);
    if (found->total++ == 0)
        found->common = whole;
    keep_common(found->common.text, whole.text);
    if (found->count < COMPLETION_MAX_NAMES)
        found->names[found->count++] = whole;
}

static void offer(Completions *found, const char *word, const char *name)
{
    if (strncasecmp(name, word, strlen(word)) == 0)
        add(found, name, "");
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const CompletionName *)a)->text, ((const CompletionName *)b)->text);
}

static void offer_files(Completions *found, const char *word)
{
    const char *slash = strrchr(word, '/'), *start = slash ? slash + 1 : word;
    snprintf(found->folder, sizeof found->folder, "%.*s", (int)(start - word), word);
    found->typed = strlen(start);
    DIR *folder = opendir(slash ? found->folder : ".");
    if (!folder)
        return;
    const struct dirent *entry;
    for (int i = 0; i < MAX_FOLDER_ENTRIES && (entry = readdir(folder)); i++) {
        const char *name = entry->d_name;
        if (text_after(name, start) && (name[0] != '.' || start[0] == '.') &&
            text_is_all_printable(name))
            add(found, name, file_status_is_folder(folder, entry) ? "/" : "");
    }
    closedir(folder);
    qsort(found->names, (size_t)found->count, sizeof found->names[0], compare_names);
}

/* As the pattern that matches only that name, which may be typed with or without its escapes. */
static void offer_part(Completions *found, const char *start, const char *name)
{
    Buffer pattern = {0};
    patterns_append_name(&pattern, name);
    buffer_append(&pattern, "", 1);
    bool is_new = !pattern.failed && pattern.length <= COMPLETION_NAME_SIZE &&
                  (strncasecmp(name, start, found->typed) == 0 ||
                   strncasecmp(pattern.bytes, start, found->typed) == 0);
    for (int i = 0; is_new && i < found->count; i++)
        is_new = strcmp(found->names[i].text, pattern.bytes) != 0;
    if (is_new)
        add(found, pattern.bytes, "");
    buffer_free(&pattern);
}

/* After a | that is not escaped, the word goes on with another name. */
static void offer_parts(Completions *found, const char *word, const Parts *parts)
{
    const char *start = word;
    for (const char *at = word; *at; at++)
        if (at[0] == '\\' && at[1])
            at++;
        else if (*at == '|')
            start = at + 1;
    snprintf(found->folder, sizeof found->folder, "%.*s", (int)(start - word), word);
    found->typed = strlen(start);
    if (start == word)
        offer(found, word, "none");
    for (int32_t i = 0; parts && i < parts->count; i++)
        if (text_is_all_printable(parts->items[i].name))
            offer_part(found, start, parts->items[i].name);
}

static void offer_for_set(Completions *found, const Words *words, CompletionRules rules)
{
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        if (!rules.can_set(setting))
            continue;
        if (words->index == 1)
            offer(found, words->words[1], setting->name);
        else if (strcasecmp(words->words[1], setting->name) == 0)
            found->setting = setting;
    }
    if (!found->setting || words->index != 2)
        return;
    for (int i = 0; i < setting_choice_count(found->setting, rules.fields); i++)
        offer(found, words->words[2], setting_choice(found->setting, rules.fields, i));
    if (found->setting->kind == SETTING_PATTERNS)
        offer_parts(found, words->words[2], rules.parts);
    if (found->setting->kind == SETTING_PATH && rules.lists_files)
        offer_files(found, words->words[2]);
}

static bool takes_file(ScriptSyntax command)
{
    return text_after(command.usage, "FILE") != NULL;
}

void completion_find(Completions *found, const LineEditor *line, CompletionRules rules)
{
    Words words = {0};
    split(&words, line);
    *found = (Completions){.start = words.start, .is_quoted = words.is_quoted};
    if (words.is_comment)
        return;
    found->typed = words.index < KEPT_WORDS ? strlen(words.words[words.index]) : 0;
    ScriptSyntax command;
    for (size_t i = 0; (command = script_syntax(i)).keyword; i++) {
        if (takes_file(command) && !rules.lists_files)
            continue;
        if (words.index == 0)
            offer(found, words.words[0], command.keyword);
        else if (strcasecmp(words.words[0], command.keyword) == 0)
            found->command = command;
    }
    command = found->command;
    if (text_after(command.usage, "OPTION"))
        offer_for_set(found, &words, rules);
    if (words.index != 1)
        return;
    for (int i = 0; i < command.choice_count; i++)
        offer(found, words.words[1], command.choices[i]);
    if (takes_file(command))
        offer_files(found, words.words[1]);
}

bool completion_apply(const Completions *found, LineEditor *line, const char *name, bool is_whole)
{
    char plain[LINE_SIZE + COMPLETION_NAME_SIZE];
    size_t length = (size_t)snprintf(plain, sizeof plain, "%s%s", found->folder, name);
    bool is_quoted = found->is_quoted || quoting_is_needed(plain);
    bool ends = is_whole && length > 0 && plain[length - 1] != '/';
    Buffer word = {0};
    if (is_quoted)
        quoting_append(&word, plain);
    else
        buffer_append_text(&word, plain);
    if (ends)
        buffer_append_text(&word, " ");
    else if (is_quoted && !word.failed)
        word.length--; /* the quotes stay open */
    buffer_append(&word, "", 1);
    bool fits = !word.failed && line_editor_replace(line, found->start, word.bytes);
    buffer_free(&word);
    return fits;
}
