/* Handles the viewer's input: the mouse here, and keys through the table in key_bindings.c. */
#ifndef APP_VIEWER_CONTROLS_H
#define APP_VIEWER_CONTROLS_H

#include "app/display/display.h"
#include "app/playlist/playlist.h"
#include "app/tools/toolbox.h"
#include "app/viewer/part_tool.h"
#include "app/viewer/player.h"
#include "app/viewer/typed_line.h"
#include "flight/control/camera_controller.h"

/* Set the pointers, and zero the rest. */
typedef struct Controls {
    const Options *options;
    CameraController *controller;
    Display *display;
    RateControl *rate_control;
    Playlist *playlist;
    Toolbox *tools;
    Tty *tty;

    bool has_quit, wants_suspend;
    bool keeps_camera;    /* when paging */
    bool has_jumped;      /* the camera was placed, not flown, since this was last cleared */
    const char *activity; /* the last that the status line named, or NULL */
    size_t photo_number;  /* of the model's camera that was last looked through, from 1; or 0 */
    Race reported_race;
    Player player;
    TypedLine typed;
    PartMemory part_memory;
    InputOptions input; /* of what is on show, as scripts and typed lines have changed them */
} Controls;

/* Whether to open with the hint: in a built-in scene, where nothing plays by itself. */
bool controls_wants_hint(const Options *options);

void controls_free(Controls *controls);

/* A typed line's, or else the show's. NULL if there is none. */
const char *controls_caption(const Controls *controls);

/* Starts the tasks that the tools and the camera need, and names the latest on the status line,
 * as well as any news of a race. Call it before each frame, after playlist_update() and
 * controller_advance(). */
void controls_update(Controls *controls);

/* Carries out controller_next_camera() or controller_go_home(), with any landing that follows. */
void controls_place_camera(Controls *controls, bool (*command)(CameraController *));

/* Likewise, to a camera of that type. */
void controls_set_camera(Controls *controls, CameraType type);

/* Looks through the model's next or previous camera, and names its photograph. False if it has no
 * cameras. */
bool controls_step_photo(Controls *controls, int direction, double now);

/* Puts every mode, tool and limit back as the command line had it. The camera and the world are
 * left to player_restart(). */
void controls_undo_all(Controls *controls);

bool controls_handle_input(Controls *controls, InputEvent input, double now, Error *error);

/* Releases every key. Call it when their releases may have gone to another program. */
void controls_release_keys(Controls *controls);

#endif
