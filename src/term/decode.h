/* What a whole control sequence from the terminal means: xterm's keys, focus and SGR mouse reports,
 * and the kitty keyboard protocol.
 *
 * Kitty also says where a key lies on a US keyboard. Letters go by that place, so that W, A, S and
 * D keep their shape in every layout. Symbols and Ctrl keys go by what is printed on them. */
#ifndef TERM_DECODE_H
#define TERM_DECODE_H

#include "term/event.h"

/* What tells a click from a drag. Start with it zeroed. */
typedef struct {
    bool is_down, has_moved;
    int column, row;
} Pointer;

/* `sequence` is a CSI or SS3 sequence, from its Escape to its final byte. The type is EVENT_NONE
 * for one that is of no use, or is the answer to a query. */
InputEvent decode_sequence(const char *sequence, Pointer *pointer);

#endif
