#include "term/modes.h"

#include "encode/kitty.h"
#include "term/decode.h"
#include "term/probe.h"
#include "term/signals.h"

#include <curses.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* Focus, mouse buttons and drags, and the SGR form of mouse reports. */
static const char REPORTS_ON[] = "\033[?1004h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1002l\033[?1006l", FOCUS_OFF[] = "\033[?1004l";
static const char BRACKETED_PASTE_ON[] = "\033[?2004h", BRACKETED_PASTE_OFF[] = "\033[?2004l";

/* Ctrl-C and Ctrl-Z arrive as keys, so they never cut a frame short. Ctrl-S, easily typed by
 * mistake while moving, does not freeze the screen. Ctrl-\ still sends its signal, unless that is
 * ignored: the kernel would throw away part of a frame for nothing. */
void modes_set_line(int fd)
{
    cbreak();
    noecho();
    struct termios modes;
    if (tcgetattr(fd, &modes) != 0)
        return;
    modes.c_cc[VINTR] = modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    if (signals_is_ignored(SIGQUIT))
        modes.c_cc[VQUIT] = _POSIX_VDISABLE;
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_lflag &= ~(tcflag_t)IEXTEN; /* or macOS and the BSDs take Ctrl-O, Ctrl-V and Ctrl-Y */
    tcsetattr(fd, TCSANOW, &modes);
    def_prog_mode();
}

void modes_switch_on(const Caps *caps, Buffer *output)
{
    if (caps->xterm_like) {
        buffer_append_text(output, REPORTS_ON);
        buffer_append_text(output, BRACKETED_PASTE_OFF);
    }
    if (caps->key_releases) {
        buffer_append_text(output, DECODE_POP_KEYBOARD); /* so the stack never holds two of ours */
        buffer_append_text(output, DECODE_PUSH_KEYBOARD);
    }
}

void modes_pause_mouse(Buffer *output)
{
    buffer_append_text(output, MOUSE_OFF);
}

void modes_expect_text(const Caps *caps, Buffer *output)
{
    if (caps->xterm_like) {
        modes_pause_mouse(output);
        buffer_append_text(output, BRACKETED_PASTE_ON);
    }
    if (caps->key_releases)
        buffer_append_text(output, DECODE_POP_KEYBOARD);
}

void modes_switch_off(const Caps *caps, Buffer *output)
{
    if (caps->kitty_graphics) /* a crash may have left an image's string open */
        buffer_append_text(output, "\033\\" KITTY_DELETE_ALL);
    if (caps->synchronized)
        buffer_append_text(output, MODES_END_FRAME);
    if (caps->key_releases)
        buffer_append_text(output, DECODE_POP_KEYBOARD);
    if (caps->xterm_like) {
        buffer_append_text(output, MOUSE_OFF);
        buffer_append_text(output, FOCUS_OFF);
        buffer_append_text(output, BRACKETED_PASTE_OFF);
    }
}

/* Leaves out delays such as $<2>, which are instructions to ncurses. */
static void append_capability(Buffer *buffer, const char *name)
{
    for (const char *at = tigetstr(name); at && *at; at++) {
        if (at[0] == '$' && at[1] == '<' && strchr(at, '>'))
            at = strchr(at, '>');
        else
            buffer_append(buffer, at, 1);
    }
}

void modes_reset(const Caps *caps, Buffer *output)
{
    modes_switch_off(caps, output);
    append_capability(output, "sgr0");
    append_capability(output, "clear");
    append_capability(output, "cnorm");
    append_capability(output, "rmcup");
}

void modes_prepare_crash_reset(const Caps *caps)
{
    Buffer reset_sequence = {0};
    modes_reset(caps, &reset_sequence);
    if (caps->answered)
        buffer_append_text(&reset_sequence, PROBE_FENCE);
    buffer_append(&reset_sequence, "", 1);
    if (!reset_sequence.failed)
        signals_set_reset_sequence(reset_sequence.bytes, caps->answered);
    buffer_free(&reset_sequence);
}
