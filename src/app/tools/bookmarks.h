/* Shell commands that reproduce the views a user has bookmarked. */
#ifndef APP_TOOLS_BOOKMARKS_H
#define APP_TOOLS_BOOKMARKS_H

#include "app/document/document.h"

/* Appends a printable line that shows `sources` from `state`. */
void bookmarks_add(Buffer *lines, const InputOptions *input, const PictureOptions *picture,
                   Sources sources, const Document *document, const CameraState *state);

#endif
