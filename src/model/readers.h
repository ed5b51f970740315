/* Every format's reader. */
#ifndef MODEL_READERS_H
#define MODEL_READERS_H

#include "model/reader.h"

/* The content decides where it can, and else the extension. NULL if neither does. */
const Reader *readers_choose(const char *path, const char *bytes, size_t size);

#endif
