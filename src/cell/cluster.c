#include "cell/cluster.h"

#include "base/text.h"
#include "base/text_width.h"
#include "cell/font.h"

#include <pthread.h>
#include <string.h>

enum { CAPACITY = 1 << 14 };

/* A hash table with linear probing. An entry never changes once it is set, so reading one by its
 * glyph needs no lock. */
static Cluster interned[CAPACITY];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Terminals disagree on how these change the width of an emoji, so they are left out. */
static bool changes_width(uint32_t code)
{
    enum { ZERO_WIDTH_JOINER = 0x200D, TEXT_STYLE = 0xFE0E, EMOJI_STYLE = 0xFE0F };
    return code == ZERO_WIDTH_JOINER || code == TEXT_STYLE || code == EMOJI_STYLE;
}

static const char *read_printable(const char *text, uint32_t *code)
{
    size_t length = text_decode(text, code);
    if (*text == '\t' || *text == '\n')
        *code = ' ';
    else if (length == 0 || !text_is_printable(*code))
        *code = '?';
    return text + (length > 0 ? length : 1);
}

const char *cluster_read(const char *text, Cluster *cluster)
{
    uint32_t code;
    const char *next = read_printable(text, &code);
    bool has_base = text_width(code) > 0;
    *cluster = (Cluster){{has_base ? code : ' '}};
    text = has_base ? next : text;
    for (int count = 1; *text; text = next) {
        next = read_printable(text, &code);
        if (text_width(code) > 0)
            break;
        if (count < CLUSTER_MAX_CODES && !changes_width(code))
            cluster->codes[count++] = code;
    }
    return text;
}

/* Its index, or -1 if there is no room. */
static int intern(const Cluster *cluster)
{
    uint32_t hash = 0;
    for (int i = 0; cluster->codes[i]; i++)
        hash = hash * 31 + cluster->codes[i];
    for (uint32_t step = 0; step < CAPACITY; step++) {
        Cluster *entry = &interned[(hash + step) % CAPACITY];
        if (entry->codes[0] == 0)
            *entry = *cluster;
        if (memcmp(entry, cluster, sizeof *entry) == 0)
            return (int)(entry - interned);
    }
    return -1;
}

static uint32_t glyph_of(const Cluster *cluster)
{
    bool is_wide = text_width(cluster->codes[0]) == 2;
    if (!is_wide && cluster->codes[1] == 0)
        return cluster->codes[0];
    pthread_mutex_lock(&lock);
    int index = intern(cluster);
    pthread_mutex_unlock(&lock);
    return index < 0 ? '?' : (uint32_t)(CLUSTER_TAG | (is_wide ? CLUSTER_WIDE : 0) | index);
}

int cluster_glyphs(const Cluster *cluster, bool only_ascii, uint32_t glyphs[2])
{
    uint32_t base = cluster->codes[0];
    glyphs[0] = !only_ascii ? glyph_of(cluster) : font_has(base) ? base : '?';
    glyphs[1] = glyphs[0] | CLUSTER_TAIL;
    return glyphs[0] & CLUSTER_WIDE ? 2 : 1;
}

int cluster_write(Cell *cells, int columns, const char *text, Cell colors, bool only_ascii)
{
    int column = 0;
    for (const char *end = cluster_skip(text, columns); text < end;) {
        Cluster cluster;
        uint32_t glyphs[2];
        text = cluster_read(text, &cluster);
        for (int i = 0, width = cluster_glyphs(&cluster, only_ascii, glyphs); i < width; i++)
            cells[column++] = (Cell){glyphs[i], colors.foreground, colors.background};
    }
    return column;
}

int cluster_measure(const char *text)
{
    int columns = 0;
    for (Cluster cluster; *text; columns += text_width(cluster.codes[0]))
        text = cluster_read(text, &cluster);
    return columns;
}

const char *cluster_skip(const char *text, int columns)
{
    while (*text) {
        Cluster cluster;
        const char *next = cluster_read(text, &cluster);
        columns -= text_width(cluster.codes[0]);
        if (columns < 0)
            break;
        text = next;
    }
    return text;
}

const char *cluster_tail(const char *text, int columns)
{
    Cluster cluster;
    for (int excess = cluster_measure(text) - columns; *text && excess > 0;
         excess -= text_width(cluster.codes[0]))
        text = cluster_read(text, &cluster);
    return text;
}

Cluster cluster_of(uint32_t glyph)
{
    return glyph & CLUSTER_TAG ? interned[glyph % CAPACITY] : (Cluster){{glyph}};
}
