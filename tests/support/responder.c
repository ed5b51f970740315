#include "responder.h"

#include "base/array.h"

#include <string.h>

static const struct {
    const char *query, *basic, *modern;
} QUERIES[] = {
    {"\033[c", "\033[?1;2c", "\033[?62;c"},
    {"\033[5n", "\033[0n", "\033[0n"},
    {"\033[6n", NULL, "\033[1;2R"},
    {"\033[>0q", NULL, "\033P>|kitty(0.26.5)\033\\"},
    {"\033[?2026$p", NULL, "\033[?2026;2$y"},
    {"\033_Gi=31,a=q", NULL, "\033_Gi=31;OK\033\\"},
    {"\033[?u", NULL, "\033[?0u"},
    {"\033P$qm", NULL, "\033P1$r0;48:2:1:2:3m\033\\"},
};

static bool has_read(const Responder *responder, const char *sequence)
{
    return strcmp(responder->sequence, sequence) == 0;
}

static void note_query(Responder *responder, double now)
{
    for (size_t i = 0; i < ARRAY_LENGTH(QUERIES); i++) {
        if (!has_read(responder, QUERIES[i].query))
            continue;
        responder->newer_sequences += !QUERIES[i].basic;
        const char *answer =
            responder->answers == ANSWERS_MODERN ? QUERIES[i].modern : QUERIES[i].basic;
        if (answer && responder->answers != ANSWERS_NONE) {
            size_t slot = responder->asked_count++ % RESPONDER_MAX_OWED;
            responder->owed[slot].bytes = answer;
            responder->owed[slot].due = now + responder->delay;
        }
    }
}

static void note_mode(Responder *responder, const char *set, const char *reset, bool *mode)
{
    if (has_read(responder, set) || has_read(responder, reset)) {
        *mode = has_read(responder, set);
        responder->newer_sequences++;
    }
}

static void note_modes(Responder *responder)
{
    note_mode(responder, "\033[?1002h", "\033[?1002l", &responder->reports_mouse);
    note_mode(responder, "\033[?1004h", "\033[?1004l", &responder->reports_focus);
    note_mode(responder, "\033[?2026h", "\033[?2026l", &responder->holds_frame);
    responder->kitty_images += has_read(responder, "\033_Ga=T,f");
    if (has_read(responder, "\033_Ga=d,d=A,q"))
        responder->kitty_images = 0;
    responder->keyboard_pushes += has_read(responder, "\033[>15u");
    responder->keyboard_pushes -= has_read(responder, "\033[<u") && responder->keyboard_pushes > 0;
}

void responder_read(Responder *responder, const char *bytes, size_t count, double now)
{
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\033')
            responder->length = 0;
        if (responder->length == RESPONDER_MAX_SEQUENCE)
            continue;
        responder->sequence[responder->length++] = bytes[i];
        responder->sequence[responder->length] = '\0';
        if (bytes[i] >= 'a' && bytes[i] <= 'z') {
            note_query(responder, now);
            note_modes(responder);
        }
    }
}

const char *responder_take_answer(Responder *responder, double now)
{
    size_t slot = responder->answered_count % RESPONDER_MAX_OWED;
    if (responder->answered_count == responder->asked_count || responder->owed[slot].due > now)
        return NULL;
    responder->answered_count++;
    return responder->owed[slot].bytes;
}
