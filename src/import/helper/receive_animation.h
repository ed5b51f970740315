/* Adds the helper's skins, morph targets and clips to an asset. The records' sizes are checked
 * here, and what they say by scene/animation/animation.h, as for any other importer. */
#ifndef IMPORT_HELPER_RECEIVE_ANIMATION_H
#define IMPORT_HELPER_RECEIVE_ANIMATION_H

#include "import/helper/protocol.h"
#include "scene/asset.h"

/* Refuses a record of any other kind. */
bool helper_animation_receive(Asset *asset, RecordKind kind, Message body, Error *error);

#endif
