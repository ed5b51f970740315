/* What the program does with a model once it is loaded. */
#ifndef TESTS_FUZZ_SHOWING_H
#define TESTS_FUZZ_SHOWING_H

#include "import/model.h"
#include "input.h"

/* Unless the model is large, or `input` is only to be loaded: hides a part, makes a world of it as
 * of a step in a sequence, colours it, plays a clip, and perhaps draws it. The input's size makes
 * the choices. Any step may fail. `color_by` may be NULL. The caller still frees the model. */
void showing_try(Model *model, const char *color_by, FuzzInput input);

#endif
