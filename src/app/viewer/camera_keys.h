/* The handlers of the keys that move the camera, or change how it moves. */
#ifndef APP_VIEWER_CAMERA_KEYS_H
#define APP_VIEWER_CAMERA_KEYS_H

#include "app/viewer/key_bindings.h"

KeyHandler camera_keys_move, camera_keys_toggle_cruise, camera_keys_stop,
    camera_keys_toggle_chase_view, camera_keys_toggle_rings, camera_keys_step_speed,
    camera_keys_step_fov, camera_keys_next_type, camera_keys_toggle_collision, camera_keys_go_home,
    camera_keys_start_tour, camera_keys_set_view, camera_keys_invert_pitch;

#endif
