/* Hides and shows the parts of a document's model. A hidden part is in no draw list, so it casts no
 * shadow, does not collide and cannot be picked. */
#ifndef APP_DOCUMENT_SHOWN_PARTS_H
#define APP_DOCUMENT_SHOWN_PARTS_H

#include "app/document/document.h"

/* Follows --hide and --only, before the model goes into the world. Among several files that are
 * shown in turn, a pattern that matches nothing only adds a line to `warnings`. Call
 * part_choice_free() either way. */
bool shown_parts_choose(PartChoice *choice, Model *model, const InputOptions *input,
                        const char *name, Buffer *warnings, Error *error);

/* Makes the world follow `document->parts`, if that has changed. Nothing may hold the document or
 * draw it. The floor only ever grows, to lie under all that is shown. The world's bounds do the
 * same, unless it `reframes`: they are then tight, and the flights need planning again. */
bool shown_parts_update(Document *document, bool reframes, Error *error);

/* Around what is shown of a part and its descendants, in the world. It may be loose, or empty. */
Bounds shown_parts_box(const Document *document, int32_t part);

#endif
