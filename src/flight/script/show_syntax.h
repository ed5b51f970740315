/* The arguments of the commands that change or name what is shown. Each reads up to its last word.
 */
#ifndef FLIGHT_SCRIPT_SHOW_SYNTAX_H
#define FLIGHT_SCRIPT_SHOW_SYNTAX_H

#include "flight/script/lexer.h"

typedef bool ArgumentReader(Lexer *lexer, const char *keyword, Command *command, Error *error);

ArgumentReader show_syntax_read_scene, show_syntax_read_open, show_syntax_read_model,
    show_syntax_read_move, show_syntax_read_set, show_syntax_read_caption, show_syntax_read_image;

#endif
