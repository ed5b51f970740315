#include "term/caps.h"

#include "base/array.h"
#include "base/text.h"
#include "config.h"

#include <curses.h>
#include <langinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <term.h> /* only here: it makes macros of words such as `lines` and `columns` */
#include <unistd.h>
#include <wchar.h>

/* Servers often lack the client's terminfo entry, and such new terminals all imitate this one. */
static const char FALLBACK_TYPE[] = "xterm-256color";

/* Terminfo entries with this many colours take red, green and blue, and have no palette. */
enum { DIRECT_COLORS = 1 << 24 };

static const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_in_terminfo(const char *type)
{
    int found = 0;
    if (setupterm(type, STDOUT_FILENO, &found) == OK)
        del_curterm(cur_term);
    return found == 1;
}

/* Hands ncurses the entry that is built in, if any: TERMINFO may hold one in place of a folder. */
static bool export_builtin_entry(const char *type)
{
#ifdef BUILTIN_TERMINFO
    static const struct {
        const char *type, *encoded;
    } ENTRIES[] = {BUILTIN_TERMINFO};
    for (size_t i = 0; i < ARRAY_LENGTH(ENTRIES); i++)
        if (strcmp(type, ENTRIES[i].type) == 0)
            return setenv("TERMINFO", ENTRIES[i].encoded, 1) == 0;
#else
    (void)type;
#endif
    return false;
}

const char *caps_terminal_type(void)
{
    const char *type = environment("TERM");
    if (is_in_terminfo(type) || export_builtin_entry(type))
        return type;
    if (!is_in_terminfo(FALLBACK_TYPE))
        export_builtin_entry(FALLBACK_TYPE);
    return FALLBACK_TYPE;
}

static bool export_number(const char *name, int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return setenv(name, text, 1) == 0;
}

bool caps_export_usual_size(const char *type)
{
    int found, width = 0, height = 0;
    if (setupterm(type, STDOUT_FILENO, &found) == OK) {
        width = tigetnum("cols");
        height = tigetnum("lines");
        del_curterm(cur_term);
    }
    return export_number("COLUMNS", width > 0 ? width : 80) &&
           export_number("LINES", height > 0 ? height : 24);
}

static int palette_size(int colors)
{
    if (colors < 8 || colors >= DIRECT_COLORS)
        return 0;
    return colors >= 256 ? 256 : colors >= 16 ? 16 : 8;
}

static bool announces_truecolor(void)
{
    const char *colorterm = environment("COLORTERM");
    return strcasecmp(colorterm, "truecolor") == 0 || strcasecmp(colorterm, "24bit") == 0 ||
           tigetflag("RGB") > 0 || tigetflag("Tc") > 0;
}

/* Hardware terminals and system consoles print parts of newer sequences. Terminfo tells them from
 * emulators: they lack a second screen or a mouse. */
static bool is_xterm_like(void)
{
    return text_after(tigetstr("cup"), "\033[") &&
           (text_after(termname(), "xterm") || (tigetstr("smcup") && tigetstr("kmous")));
}

/* Our encoder writes these codes itself, so they must have their standard forms. */
static bool can_move_cells(void)
{
    return text_after(tigetstr("ich"), "\033[%p1%d@") &&
           text_after(tigetstr("dch"), "\033[%p1%dP") &&
           text_after(tigetstr("il"), "\033[%p1%dL") && text_after(tigetstr("dl"), "\033[%p1%dM") &&
           text_after(tigetstr("csr"), "\033[%i%p1%d;%p2%dr");
}

/* TMUX and STY are also inherited by a terminal that was started from inside a multiplexer, but
 * TERM may be set to anything there. So assume a multiplexer until the terminal reports its
 * name. */
static bool is_multiplexed(void)
{
    const char *type = environment("TERM");
    return environment("TMUX")[0] || environment("STY")[0] || text_after(type, "tmux") ||
           text_after(type, "screen");
}

/* ssh passes on the name of the client's locale, which the server may not have. */
static bool names_utf8_locale(void)
{
    static const char *const VARIABLES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    const char *name = "";
    for (size_t i = 0; i < ARRAY_LENGTH(VARIABLES) && !name[0]; i++)
        name = environment(VARIABLES[i]);
    const char *dot = strchr(name, '.'), *codeset = dot ? dot + 1 : name;
    return strncasecmp(codeset, "UTF-8", 5) == 0 || strncasecmp(codeset, "utf8", 4) == 0;
}

Caps caps_detect(void)
{
    bool utf8_locale = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    int colors = has_colors() ? COLORS : 0;
    bool is_console = text_after(termname(), "linux");
    /* COLORTERM can be left over from another terminal, so terminfo has the last word. */
    bool may_be_truecolor = colors >= 8 && !is_console;
    return (Caps){
        .palette_size = palette_size(colors),
        .truecolor = colors >= DIRECT_COLORS || (may_be_truecolor && announces_truecolor()),
        .color_unwanted = environment("NO_COLOR")[0] != '\0',
        .utf8 = utf8_locale || names_utf8_locale(),
        .narrow_locale = !utf8_locale,
        .small_font = text_after(termname(), "putty"),
        .console = is_console,
        .multiplexed = is_multiplexed(),
        .ansi = text_after(tigetstr("cup"), "\033["),
        .xterm_like = is_xterm_like(),
        .can_move_cells = can_move_cells(),
    };
}

Colors caps_best_colors(const Caps *caps)
{
    if (caps->color_unwanted)
        return COLORS_NONE;
    if (caps->truecolor)
        return COLORS_TRUE;
    if (caps->palette_size == 256 || caps->has_256_colors)
        return COLORS_256;
    return caps->palette_size > 0 ? COLORS_16 : COLORS_NONE;
}

/* Fonts seldom have sextants and wedges, but these terminals draw them without one. */
static const struct {
    const char *prefix; /* of the answer to XTVERSION, up to the version */
    long major, minor;  /* the first version that is known to */
} WEDGE_TERMINALS[] = {
    {"kitty(", 0, 26},
    {"foot(", 1, 9},
    {"WezTerm ", 20220101, 0},
    {"ghostty ", 1, 0},
};

static bool draws_wedges(const char *name)
{
    for (size_t i = 0; i < ARRAY_LENGTH(WEDGE_TERMINALS); i++) {
        const char *version = text_after(name, WEDGE_TERMINALS[i].prefix);
        if (!version)
            continue;
        char *end;
        long major = strtol(version, &end, 10);
        long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
        return major > WEDGE_TERMINALS[i].major ||
               (major == WEDGE_TERMINALS[i].major && minor >= WEDGE_TERMINALS[i].minor);
    }
    return false;
}

Glyphs caps_best_glyphs(const Caps *caps, Colors colors)
{
    if (!caps->utf8 || caps->console || colors == COLORS_NONE)
        return GLYPHS_ASCII;
    if (caps->small_font)
        return GLYPHS_HALF;
    /* A multiplexer may be shown on any terminal, and on another tomorrow. */
    return !caps->multiplexed && draws_wedges(caps->name) ? GLYPHS_WEDGES : GLYPHS_BLOCKS;
}

CellStyle caps_style(const Caps *caps, Glyphs glyphs, Colors colors)
{
    return (CellStyle){.glyphs = glyphs,
                       .colors = colors,
                       .light_background = caps->light_background,
                       .only_ascii = !caps->utf8 || (caps->narrow_locale && glyphs == GLYPHS_ASCII),
                       .unknown_background = !caps->knows_background,
                       .dim_backgrounds = colors == COLORS_16 && caps->palette_size == 8};
}

bool caps_curses_can_draw(const Caps *caps, CellStyle style)
{
    if (style.glyphs != GLYPHS_ASCII && (!caps->utf8 || caps->narrow_locale))
        return false;
    /* ncurses drops the characters that are newer than the C library. */
    if (style.glyphs == GLYPHS_WEDGES && wcwidth(L'\U0001FB3C') != 1)
        return false;
    return style.colors == COLORS_NONE || (style.colors == COLORS_16 && caps->palette_size >= 8) ||
           (style.colors == COLORS_256 && caps->palette_size == 256);
}
