/* Rules for vertex and face colours that hold in every format. */
#ifndef IMPORT_COLORS_H
#define IMPORT_COLORS_H

#include "import/model.h"

/* For formats in which a texture, vertex colours and face colours are alternatives, and are not
 * multiplied. Frees the colours that are not used, and returns the material. `texture` may be
 * NULL. */
Material colors_choose(Mesh *mesh, const Texture *texture);

/* Writers fill in zeros when they have no colours. So vertex and face colours are removed if all of
 * the model's are black, and a model whose materials are all black becomes grey. A black part among
 * coloured parts stays black. Call it once the whole file is read. */
void colors_drop_all_black(Asset *asset, const DrawList *list);

/* Gives lines without a colour one that shows against both a grey surface and a dark sky. */
void colors_highlight_plain_lines(Asset *asset);

#endif
