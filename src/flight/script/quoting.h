/* Writes text into a script so that lexer_read_text() reads it back, and none of it as a command.
 */
#ifndef FLIGHT_SCRIPT_QUOTING_H
#define FLIGHT_SCRIPT_QUOTING_H

#include "base/buffer.h"

/* False if it can stand as a bare word. */
bool quoting_is_needed(const char *text);

/* In double quotes. They cannot hold a line break, so that becomes '?'. */
void quoting_append(Buffer *script, const char *text);

#endif
