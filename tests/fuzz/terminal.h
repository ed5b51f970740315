/* The target for what a terminal sends: keys, mouse reports and answers. The byte 0xFF stands for
 * a pause. Nothing is refused. */
#ifndef TESTS_FUZZ_TERMINAL_H
#define TESTS_FUZZ_TERMINAL_H

#include "input.h"

bool fuzz_terminal(FuzzInput input, Error *error);

#endif
