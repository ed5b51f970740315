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

uint32_t cluster_glyph(const Cluster *cluster)
{
    bool is_wide = text_width(cluster->codes[0]) == 2;
    if (!is_wide && cluster->codes[1] == 0)
        return cluster->codes[0];
    pthread_mutex_lock(&lock);
    int index = intern(cluster);
    pthread_mutex_unlock(&lock);
    return index < 0 ? '?' : (uint32_t)(CLUSTER_TAG | (is_wide ? CLUSTER_WIDE : 0) | index);
}

uint32_t cluster_shown_glyph(const Cluster *cluster, bool only_ascii)
{
    if (!only_ascii)
        return cluster_glyph(cluster);
    return font_has(cluster->codes[0]) ? cluster->codes[0] : '?';
}

int cluster_measure(const char *text)
{
    int columns = 0;
    for (Cluster cluster; *text; columns += text_width(cluster.codes[0]))
        text = cluster_read(text, &cluster);
    return columns;
}

Cluster cluster_of(uint32_t glyph)
{
    return glyph & CLUSTER_TAG ? interned[glyph % CAPACITY] : (Cluster){{glyph}};
}
