#include "term/probe.h"

#include "base/pixel.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In seconds. The first leaves time to have a frame drawn within half a second. */
static const double START_PATIENCE = 0.4, LEAVE_PATIENCE = 2;

static const char ASK_NAME[] = "\033[>0q";
static const char ASK_SYNCHRONIZED[] = "\033[?2026$p";
static const char ASK_KEYBOARD[] = "\033[?u";
static const char ASK_BACKGROUND[] = "\033]11;?\033\\";

/* Sets a background that is in no palette, and reads it back with DECRQSS. */
static const char ASK_COLOR[] = "\033[48;2;1;2;3m\033P$qm\033\\\033[m";

/* Prints a letter of two bytes, neither a control in Latin-1, and asks where the cursor is. */
static const char ASK_UTF8[] = "\033[H\303\251\033[6n";
static const char MOVED_ONE_COLUMN[] = "\033[1;2R";

enum { SIXEL_ATTRIBUTE = 4 };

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

static bool kept_our_color(const char *pen)
{
    return strstr(pen, ":1:2:3") || strstr(pen, "48;2;1;2;3");
}

/* Many terminals with truecolor cannot read a colour back, but the other queries are all younger
 * than truecolor. xterm can be built without it, and a multiplexer may have to round it off. */
static void assume_truecolor(Caps *caps)
{
    caps->truecolor |= !caps->multiplexed && !text_after(caps->name, "XTerm");
}

static void learn_name(Caps *caps, const char *name)
{
    snprintf(caps->name, sizeof caps->name, "%s", name);
    caps->multiplexed |=
        text_after(name, "tmux") || text_after(name, "screen") || text_after(name, "Zellij");
    assume_truecolor(caps);
}

static void learn_synchronized(Caps *caps, long state)
{
    caps->synchronized = state == MODE_SET || state == MODE_RESET;
    if (state != MODE_UNKNOWN)
        assume_truecolor(caps);
}

/* `channels` is red/green/blue, each of one to four hexadecimal digits. */
static bool is_light(const char *channels)
{
    int levels[3];
    for (int i = 0; i < 3; i++) {
        size_t digits = strspn(channels, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (i < 2 && channels[digits] != '/'))
            return false;
        long level = strtol(channels, NULL, 16), full = (1L << 4 * digits) - 1;
        levels[i] = level > full ? 255 : (int)(255 * level / full);
        channels += digits + 1;
    }
    return pixel_lightness(pixel_rgb(levels[0], levels[1], levels[2])) > 128;
}

static bool learn(Caps *caps, const char *answer)
{
    const char *name = text_after(answer, "\033P>|");
    const char *synchronized = text_after(answer, "\033[?2026;");
    const char *background = text_after(answer, "\033]11;rgb:");
    const char *attributes = private_parameters(answer, "c");
    if (name) {
        learn_name(caps, name);
    } else if (synchronized) {
        learn_synchronized(caps, strtol(synchronized, NULL, 10));
    } else if (background) {
        caps->light_background = is_light(background);
    } else if (private_parameters(answer, "u")) {
        caps->key_releases = true;
        assume_truecolor(caps);
    } else if (text_after(answer, "\033P1$r")) {
        caps->truecolor |= kept_our_color(answer);
    } else if (strcmp(answer, MOVED_ONE_COLUMN) == 0) {
        /* A multiplexer reads UTF-8 even when it will not send it on. */
        caps->utf8 |= !caps->multiplexed;
    } else if (attributes) {
        caps->sixel = lists_feature(attributes, SIXEL_ATTRIBUTE);
        caps->answered = true;
    } else {
        return false;
    }
    return true;
}

bool probe_hear(Probe *probe, const char *answer, double now, Caps *caps)
{
    bool has_learnt = !caps->answered && learn(caps, answer);
    bool is_fence = private_parameters(answer, "c") && probe->open_fences > 0;
    probe->open_fences -= is_fence;
    if (has_learnt || is_fence) {
        probe->has_heard = true;
        probe->heard_time = now;
    }
    return has_learnt;
}

double probe_start_deadline(const Probe *probe)
{
    return probe->open_fences > 0 ? probe->asked_time + START_PATIENCE : 0;
}

/* A terminal that has been silent for long enough since the first queries is not waited for. */
double probe_leave_deadline(const Probe *probe, double fence_time)
{
    if (probe->open_fences == 0)
        return 0;
    return LEAVE_PATIENCE +
           (probe->has_heard ? fmax(fence_time, probe->heard_time) : probe->asked_time);
}
