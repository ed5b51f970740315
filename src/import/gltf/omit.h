/* Takes what moves out of a glTF's JSON, so that a model with bad animation can be read without. */
#ifndef IMPORT_GLTF_OMIT_H
#define IMPORT_GLTF_OMIT_H

#include "import/gltf/document.h"

/* Whether it has clips, skins or morph targets. */
bool gltf_has_animation(const GltfDocument *document);

/* Removes the clips or, if there are none, the skins and morph targets. */
void gltf_omit_animation(GltfDocument *document);

#endif
