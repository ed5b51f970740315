/* The table of settings. Each row gives one setting's name, the values that it takes and where in
 * Options it is stored. The table drives the command line, --help, `set` and the menu. */
#ifndef APP_CLI_SETTINGS_H
#define APP_CLI_SETTINGS_H

#include "app/cli/options.h"
#include "flight/script/script.h"

typedef enum {
    SETTING_FLAG,     /* takes no value, and turns on a bool */
    SETTING_CHOICE,   /* one of `choices`, stored as its index in an enum */
    SETTING_NUMBER,   /* a double from `min` to `max` */
    SETTING_INTEGER,  /* an int from `min` to `max` */
    SETTING_PATH,     /* any text that is not empty, stored as a pointer */
    SETTING_PATTERNS, /* added to a Patterns, which `set` empties first */
    SETTING_CUSTOM,   /* read and stored by `parse`, and turned back into text by `write` */
} SettingKind;

/* Whether a script or the prompt may `set` it, and what must follow. */
typedef enum {
    SET_NEVER,
    SET_PICTURE, /* nothing: each frame reads it from the Options */
    SET_WORLD,   /* document_apply_options() */
    SET_SUBJECT, /* the same. It belongs to one model, and so a cut undoes it. */
    SET_LOADING, /* the document must be opened again. A cut undoes it too. */
} SettingScope;

enum { SETTING_MAX_GLIDING = 2 };

/* As long as a script's value may be. */
typedef struct {
    char text[SCRIPT_MAX_TEXT + 1];
} SettingText;

typedef bool SettingParser(Options *options, const char *value, Error *error);
typedef SettingText SettingWriter(const Options *options);

/* The offsets are into Options. */
typedef struct {
    const char *name;
    char letter;            /* of its short option, or 0 */
    const char *value_name; /* in --help; NULL for a flag */
    const char *help;
    const char *heading; /* in --help, of the group that this row begins; or NULL */
    SettingKind kind;
    int choice_count;
    const char *const *choices;
    double min, max;
    SettingParser *parse;
    SettingWriter *write;
    size_t offset, size; /* of the value */
    size_t given_offset; /* of a bool that says that the user set it, or 0 */
    size_t auto_offset;  /* of a bool that says that the user chose "auto", or 0 if they cannot */
    SettingScope scope;
    uint16_t gliding[SETTING_MAX_GLIDING]; /* offsets of the doubles that `over` glides, or 0 */
} Setting;

enum { SETTINGS_CAPACITY = 128 };

/* In the order of --help. It ends in a row with no name. */
extern const Setting SETTINGS[SETTINGS_CAPACITY];

/* By its whole name in any letter case, or NULL. */
const Setting *settings_find(const char *name);

/* Whether it was in the first release, and so keeps the shortened names that it had there. */
bool setting_is_original(const Setting *setting);

/* Sets it from text, which must outlive `options`. A flag ignores `value`. An error does not name
 * the setting, and may leave it partly changed. */
bool setting_apply(const Setting *setting, Options *options, const char *value, Error *error);

/* Copies its value, and whether that was given. A custom setting must have a `write`. */
void setting_copy(const Setting *setting, Options *to, const Options *from);

/* The row that `set NAME` means. NULL, with an error, if there is none or it may not be set. */
const Setting *settings_find_for_set(const char *name, Error *error);

/* Carries out one `set` at once, and returns its row. The text must outlive `options`. A failure
 * returns NULL, names the setting and changes nothing. */
const Setting *settings_assign(Options *options, const Assignment *set, Error *error);

#endif
