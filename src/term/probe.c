#include "term/probe.h"

#include "base/array.h"
#include "base/pixel.h"
#include "base/text.h"
#include "term/decode.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In seconds. The first leaves time to have a frame drawn within half a second. */
static const double START_TIMEOUT = 0.4, LEAVE_TIMEOUT = 2;

static const char ASK_NAME[] = "\033[>0q";
static const char ASK_SYNCHRONIZED[] = "\033[?2026$p";
static const char ASK_BACKGROUND[] = "\033]11;?\033\\";

/* A terminal may have only part of the kitty keyboard protocol, so this sets our flags, asks which
 * of them were accepted, and restores the old ones. */
static const char ASK_KEYBOARD[] = DECODE_PUSH_KEYBOARD "\033[?u" DECODE_POP_KEYBOARD;
enum { KEYBOARD_EVENT_TYPES = 2 };

/* Sets a background that is in no palette, and reads it back with DECRQSS. */
static const char ASK_COLOR[] = "\033[48;2;1;2;3m\033P$qm\033\\\033[m";

/* Prints a letter of two bytes, neither a control in Latin-1, and asks where the cursor is. */
static const char ASK_UTF8[] = "\033[H\303\251\033[6n";
static const char MOVED_ONE_COLUMN[] = "\033[1;2R";

enum { SIXEL_ATTRIBUTE = 4 };

/* The answer to DA1 starts with 60 plus the level of conformance. Level 2, the VT220's, adds ICH to
 * the VT102's editing functions. */
enum { LEVEL_VT220 = 62, LAST_LEVEL = 69 };

/* DECRPM's values. */
enum { MODE_UNKNOWN, MODE_SET, MODE_RESET };

void probe_ask(Probe *probe, const Caps *caps, double now, Buffer *output)
{
    if (caps->xterm_like) {
        buffer_append_text(output, ASK_NAME);
        buffer_append_text(output, ASK_SYNCHRONIZED);
        buffer_append_text(output, ASK_KEYBOARD);
        buffer_append_text(output, ASK_BACKGROUND);
    }
    /* GNU screen hands the inside of a DCS string to the terminal, which prints it. */
    if (caps->xterm_like && !caps->multiplexed) {
        buffer_append_text(output, ASK_COLOR);
        if (!caps->utf8)
            buffer_append_text(output, ASK_UTF8);
    }
    /* Last, since a few old terminals answer it as if it were the fence. */
    if (caps->xterm_like)
        buffer_append_text(output, PROBE_ASK_MODEL);
    probe->asked_time = now;
    probe_fence(probe, caps, output);
}

void probe_fence(Probe *probe, const Caps *caps, Buffer *output)
{
    if (!caps->ansi)
        return;
    buffer_append_text(output, PROBE_FENCE);
    probe->open_fences++;
}

/* The parameters of CSI ? ... `ending`, or NULL for any other sequence. */
static const char *private_parameters(const char *answer, const char *ending)
{
    const char *parameters = text_after(answer, "\033[?");
    if (!parameters || strcmp(parameters + strspn(parameters, "0123456789;"), ending) != 0)
        return NULL;
    return parameters;
}

/* The first parameter is the terminal's model, not a feature. */
static bool lists_feature(const char *attributes, long feature)
{
    for (const char *at = strchr(attributes, ';'); at; at = strchr(at + 1, ';'))
        if (strtol(at + 1, NULL, 10) == feature)
            return true;
    return false;
}

static bool kept_our_color(const char *sgr)
{
    return strstr(sgr, ":1:2:3") || strstr(sgr, "48;2;1;2;3");
}

/* Many terminals with truecolor cannot read a colour back, but the other queries are all newer than
 * truecolor. xterm can be built without it, and a multiplexer may have to round it off. */
static void assume_truecolor(Caps *caps)
{
    caps->truecolor |= !caps->multiplexed && !text_after(caps->name, "XTerm");
}

static void learn_name(Caps *caps, const char *name)
{
    snprintf(caps->name, sizeof caps->name, "%s", name);
    caps->multiplexed =
        text_after(name, "tmux") || text_after(name, "screen") || text_after(name, "Zellij");
    assume_truecolor(caps);
}

/* Terminals that do not answer XTVERSION, or did not always, known by their answer to DA2. Their
 * TERM is often plain "xterm", for which terminfo lists eight colours. */
typedef struct {
    long model, first_version, last_version;
    bool truecolor; /* or else 256 colours */
    bool small_font;
} KnownTerminal;

static const KnownTerminal KNOWN_TERMINALS[] = {
    {0, 136, 136, .truecolor = true, .small_font = true}, /* PuTTY */
    {0, 10, 10, .truecolor = true},                       /* Windows Terminal and console */
    {0, 115, 115, .truecolor = true},                     /* Konsole */
    {1, 3600, 5399, .truecolor = true},                   /* VTE, as in GNOME Terminal */
    {65, 5300, 9999, .truecolor = true},                  /* later VTE */
    {61, 7500, 9999, .truecolor = true},                  /* later still */
    {'M', 20000, LONG_MAX, .truecolor = true},            /* mintty */
    {1, 95, 95, .truecolor = false},                      /* Apple's Terminal */
    {0, 276, 276, .truecolor = false},                    /* xterm.js */
    {24, 279, 279, .truecolor = false},                   /* mlterm */
};

enum { MODEL_SCREEN = 'S', MODEL_TMUX = 'T' };

static void learn_model(Caps *caps, const char *parameters)
{
    char *rest;
    long model = strtol(parameters, &rest, 10);
    long version = *rest == ';' ? strtol(rest + 1, NULL, 10) : 0;
    caps->multiplexed |= model == MODEL_SCREEN || model == MODEL_TMUX;
    if (model == MODEL_SCREEN) {
        /* It passes on the outer terminal's COLORTERM. But version 4 reads a 24-bit colour as
         * several other attributes, and version 5 shows it only if configured to. */
        caps->truecolor = false;
        caps->holds_escape = true;
    }
    for (size_t i = 0; i < ARRAY_LENGTH(KNOWN_TERMINALS); i++) {
        const KnownTerminal *known = &KNOWN_TERMINALS[i];
        if (model != known->model || version < known->first_version ||
            version > known->last_version)
            continue;
        caps->multiplexed = false;
        caps->has_256_colors = true;
        caps->can_move_cells = true; /* terminfo omits ICH for PuTTY and Konsole */
        caps->truecolor |= known->truecolor;
        caps->small_font |= known->small_font;
    }
}

static void learn_attributes(Caps *caps, const char *attributes)
{
    long level = strtol(attributes, NULL, 10);
    caps->can_move_cells |= level >= LEVEL_VT220 && level <= LAST_LEVEL;
    caps->sixel = lists_feature(attributes, SIXEL_ATTRIBUTE);
    caps->answered = true;
}

static void learn_synchronized(Caps *caps, long state)
{
    caps->synchronized = state == MODE_SET || state == MODE_RESET;
    if (state != MODE_UNKNOWN)
        assume_truecolor(caps);
}

/* `channels` is red/green/blue, each of one to four hexadecimal digits. */
static void learn_background(Caps *caps, const char *channels)
{
    int levels[3];
    for (int i = 0; i < 3; i++) {
        size_t digits = strspn(channels, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (i < 2 && channels[digits] != '/'))
            return;
        long level = strtol(channels, NULL, 16), full = (1L << 4 * digits) - 1;
        levels[i] = level > full ? 255 : (int)(255 * level / full);
        channels += digits + 1;
    }
    caps->knows_background = true;
    caps->light_background = cell_background_is_light(pixel_rgb(levels[0], levels[1], levels[2]));
}

static bool learn(Caps *caps, const char *answer)
{
    const char *name = text_after(answer, "\033P>|");
    const char *synchronized = text_after(answer, "\033[?2026;");
    const char *model = text_after(answer, PROBE_MODEL_ANSWER);
    const char *keyboard = private_parameters(answer, "u");
    const char *attributes = private_parameters(answer, "c");
    if (name) {
        learn_name(caps, name);
    } else if (synchronized) {
        learn_synchronized(caps, strtol(synchronized, NULL, 10));
    } else if (model) {
        learn_model(caps, model);
    } else if (keyboard) {
        caps->key_releases = strtol(keyboard, NULL, 10) & KEYBOARD_EVENT_TYPES;
        assume_truecolor(caps);
    } else if (text_after(answer, "\033P1$r")) {
        caps->truecolor |= kept_our_color(answer);
    } else if (strcmp(answer, MOVED_ONE_COLUMN) == 0) {
        /* A multiplexer reads UTF-8 even when it will not send it on. */
        caps->utf8 |= !caps->multiplexed;
    } else if (attributes) {
        learn_attributes(caps, attributes);
    } else {
        return false;
    }
    return true;
}

bool probe_handle_answer(Probe *probe, const char *answer, double now, Caps *caps)
{
    /* GNU screen passes this one query on to the outer terminal, so its answer follows the fence.
     */
    const char *background = text_after(answer, "\033]11;rgb:");
    if (background)
        learn_background(caps, background);
    bool has_learnt = background || (!caps->answered && learn(caps, answer));
    bool is_fence = private_parameters(answer, "c") && probe->open_fences > 0;
    probe->open_fences -= is_fence;
    if (has_learnt || is_fence) {
        probe->has_answer = true;
        probe->answer_time = now;
    }
    return has_learnt;
}

double probe_start_deadline(const Probe *probe)
{
    return probe->open_fences > 0 ? probe->asked_time + START_TIMEOUT : 0;
}

/* A terminal that has been silent for long enough since the first queries is not waited for. */
double probe_leave_deadline(const Probe *probe, double fence_time)
{
    if (probe->open_fences == 0)
        return 0;
    return LEAVE_TIMEOUT +
           (probe->has_answer ? fmax(fence_time, probe->answer_time) : probe->asked_time);
}
