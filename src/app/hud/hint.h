/* The opening hint: the few keys that a newcomer needs. */
#ifndef APP_HUD_HINT_H
#define APP_HUD_HINT_H

#include "camera/camera_state.h"
#include "render/hud_canvas.h"

/* At the bottom, between the instruments. A picture that it would crowd gets none. */
void hint_draw(HudCanvas canvas, const CameraState *state, bool is_in_mountains);

#endif
