/* Improves a model while the viewer shows it: first its normals, then its meshlets. */
#ifndef APP_PLAYLIST_REFINEMENT_H
#define APP_PLAYLIST_REFINEMENT_H

#include "app/playlist/tasks.h"

/* Starts each step when its turn has come, and waits up to `seconds` for them all. A step that
 * fails is left out: the picture is then faceted, or slower. One that is cancelled starts again. */
void refinement_update(Tasks *tasks, Document *document, double seconds);

#endif
