/* Turns the bytes that a terminal sends into events, one byte at a time.
 *
 * It knows the shape of every ECMA-48 sequence, so one that it has no use for is dropped whole and
 * never read as keys. It keeps no time: the caller says when the input has paused. */
#ifndef TERM_PARSER_H
#define TERM_PARSER_H

#include <stdbool.h>
#include <stdint.h>

/* An ASCII character, or one of the values below. */
typedef int Key;

#define INPUT_CTRL(letter) ((letter) % 32)

enum {
    INPUT_NO_KEY = 0,
    INPUT_ESCAPE = 27,
    INPUT_UP = 0x110000, /* past Unicode */
    INPUT_DOWN,
    INPUT_RIGHT,
    INPUT_LEFT,
    INPUT_HOME,
};

typedef struct {
    Key key;
} InputEvent;

enum { PARSER_MAX_SEQUENCE = 64, PARSER_MAX_DEFINITIONS = 8, PARSER_MAX_EVENTS = 2 };

typedef enum {
    PARSER_GROUND,
    PARSER_AFTER_ESCAPE,
    PARSER_AFTER_PAUSED_ESCAPE, /* already reported as the Esc key */
    PARSER_IN_CONTROL,          /* CSI or SS3 */
    PARSER_IN_STRING,           /* DCS, OSC, APC, PM or SOS */
    PARSER_AFTER_STRING_ESCAPE,
} ParserState;

typedef struct {
    const char *sequence;
    Key key;
} ParserDefinition;

/* A zeroed Parser is ready for use. */
typedef struct {
    ParserState state;
    char sequence[PARSER_MAX_SEQUENCE + 1]; /* so far, cut short if it is longer */
    int length;
    ParserDefinition definitions[PARSER_MAX_DEFINITIONS];
    int definition_count;
    bool has_answer;
} Parser;

/* Teaches the parser an unusual terminal's string for `key`. The string must outlive it. */
void parser_define(Parser *parser, const char *sequence, Key key);

/* Returns how many events the byte completed. */
int parser_feed(Parser *parser, uint8_t byte, InputEvent events[PARSER_MAX_EVENTS]);

/* The sequence that the last byte completed, if it was no key: from its Escape on, without a
 * string's terminator. Otherwise NULL. */
const char *parser_answer(const Parser *parser);

/* Whether the last bytes could be a key or the start of a sequence, which only a pause can tell. */
bool parser_is_undecided(const Parser *parser);

/* Says that no more bytes have come for a while. Returns how many events that completed. The rest
 * of an arrow key that was held up on the way is still understood when it arrives. */
int parser_pause(Parser *parser, InputEvent events[PARSER_MAX_EVENTS]);

#endif
