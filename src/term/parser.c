#include "term/parser.h"

#include <stdlib.h>
#include <string.h>

enum { BELL = 7, DELETE = 127 };

/* Escape, and the byte that says what kind of sequence follows. */
enum { INTRODUCER_LENGTH = 2 };

void parser_define(Parser *parser, const char *sequence, Key key)
{
    if (parser->definition_count < PARSER_MAX_DEFINITIONS)
        parser->definitions[parser->definition_count++] = (ParserDefinition){sequence, key};
}

static void collect(Parser *parser, uint8_t byte)
{
    if (parser->length < PARSER_MAX_SEQUENCE)
        parser->sequence[parser->length++] = (char)byte;
    parser->sequence[parser->length] = '\0';
}

static Key defined_key(const Parser *parser)
{
    for (int i = 0; i < parser->definition_count; i++)
        if (strcmp(parser->definitions[i].sequence, parser->sequence) == 0)
            return parser->definitions[i].key;
    return INPUT_NO_KEY;
}

static int report(Key key, InputEvent *event)
{
    *event = (InputEvent){.key = key};
    return key != INPUT_NO_KEY;
}

/* Ends the sequence as `usual_key`, unless this terminal gives it another meaning. */
static int finish(Parser *parser, Key usual_key, InputEvent *event)
{
    Key key = defined_key(parser);
    parser->state = PARSER_GROUND;
    return report(key != INPUT_NO_KEY ? key : usual_key, event);
}

/* Modifiers are ignored: Shift-Left is Left. */
static Key control_key(const char *parameters, uint8_t final)
{
    if (parameters[strspn(parameters, "0123456789;")] != (char) final)
        return INPUT_NO_KEY;
    long first = strtol(parameters, NULL, 10);
    if (final == '~')
        return first == 1 || first == 7 ? INPUT_HOME : INPUT_NO_KEY;
    if (final >= 'A' && final <= 'D')
        return INPUT_UP + (final - 'A');
    return final == 'H' ? INPUT_HOME : INPUT_NO_KEY;
}

static int feed_ground(Parser *parser, uint8_t byte, InputEvent *events)
{
    parser->length = 0;
    collect(parser, byte);
    if (byte != INPUT_ESCAPE)
        return finish(parser, byte <= DELETE ? byte : INPUT_NO_KEY, events);
    parser->state = PARSER_AFTER_ESCAPE;
    return 0;
}

static int feed_escape(Parser *parser, uint8_t byte, InputEvent *events)
{
    bool paused = parser->state == PARSER_AFTER_PAUSED_ESCAPE;
    collect(parser, byte);
    if (byte == '[' || byte == 'O') {
        parser->state = PARSER_IN_CONTROL;
        return 0;
    }
    if (paused)
        return feed_ground(parser, byte, events);
    if (defined_key(parser) != INPUT_NO_KEY)
        return finish(parser, INPUT_NO_KEY, events);
    if (byte != '\0' && strchr("P]_^X", byte)) {
        parser->state = PARSER_IN_STRING;
        return 0;
    }
    report(INPUT_ESCAPE, events);
    return 1 + feed_ground(parser, byte, events + 1);
}

static int feed_control(Parser *parser, uint8_t byte, InputEvent *events)
{
    if (byte < ' ' || byte >= DELETE)
        return feed_ground(parser, byte, events);
    collect(parser, byte);

    /* Two keyboards break the rules: the Linux console sends F1 as ESC [ [ A, and rxvt ends its
     * shifted keys with a dollar, as in ESC [ 7 $. */
    const char *parameters = parser->sequence + INTRODUCER_LENGTH;
    bool is_linux_prefix = strcmp(parameters, "[") == 0;
    bool is_rxvt_end = strcmp(parameters + strspn(parameters, "0123456789"), "$") == 0;
    if (is_linux_prefix || (byte < '@' && !is_rxvt_end))
        return 0;
    int count = finish(parser, control_key(parameters, byte), events);
    parser->has_answer = count == 0;
    return count;
}

static void finish_string(Parser *parser)
{
    parser->state = PARSER_GROUND;
    parser->has_answer = true;
}

static int feed_string(Parser *parser, uint8_t byte, InputEvent *events)
{
    if (byte == INPUT_ESCAPE)
        parser->state = PARSER_AFTER_STRING_ESCAPE;
    else if (byte == BELL)
        finish_string(parser);
    else if (byte < ' ') /* so that Ctrl-C gets through a string that never ends */
        return feed_ground(parser, byte, events);
    else
        collect(parser, byte);
    return 0;
}

static int feed_string_escape(Parser *parser, uint8_t byte, InputEvent *events)
{
    if (byte == '\\') {
        finish_string(parser);
        return 0;
    }
    feed_ground(parser, INPUT_ESCAPE, events);
    return feed_escape(parser, byte, events);
}

int parser_feed(Parser *parser, uint8_t byte, InputEvent events[PARSER_MAX_EVENTS])
{
    parser->has_answer = false;
    switch (parser->state) {
    case PARSER_AFTER_ESCAPE:
    case PARSER_AFTER_PAUSED_ESCAPE:
        return feed_escape(parser, byte, events);
    case PARSER_IN_CONTROL:
        return feed_control(parser, byte, events);
    case PARSER_IN_STRING:
        return feed_string(parser, byte, events);
    case PARSER_AFTER_STRING_ESCAPE:
        return feed_string_escape(parser, byte, events);
    default:
        return feed_ground(parser, byte, events);
    }
}

const char *parser_answer(const Parser *parser)
{
    return parser->has_answer ? parser->sequence : NULL;
}

/* Alt with a key such as ] looks like the start of a string. */
static bool is_empty_string(const Parser *parser)
{
    return parser->state == PARSER_IN_STRING && parser->length == INTRODUCER_LENGTH;
}

bool parser_is_undecided(const Parser *parser)
{
    return parser->state == PARSER_AFTER_ESCAPE || is_empty_string(parser);
}

int parser_pause(Parser *parser, InputEvent events[PARSER_MAX_EVENTS])
{
    if (is_empty_string(parser))
        parser->state = PARSER_GROUND;
    if (parser->state != PARSER_AFTER_ESCAPE)
        return 0;
    parser->state = PARSER_AFTER_PAUSED_ESCAPE;
    return report(INPUT_ESCAPE, events);
}
