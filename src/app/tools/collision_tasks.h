/* The viewer's slow work with collision: standing the camera on a floor, and building the BVHs when
 * a move first needs them. */
#ifndef APP_TOOLS_COLLISION_TASKS_H
#define APP_TOOLS_COLLISION_TASKS_H

#include "app/display/display.h"
#include "app/playlist/tasks.h"
#include "flight/control/camera_controller.h"

/* What these tasks change when they end. */
typedef struct {
    CameraController *controller;
    Display *display;
    bool *has_jumped; /* is set when the camera lands */
} CollisionTaskTarget;

/* Gives the controller the view and character of `next`, once it has been stood on a floor. The
 * camera stays as it is until then. */
void collision_tasks_spawn(Tasks *tasks, Document *document, CollisionTaskTarget target,
                           const CameraController *next);

/* True if there was a landing to cancel. */
bool collision_tasks_cancel_spawn(Tasks *tasks);

/* Builds the BVHs if a move has asked for them. Moves collide with nothing until then. */
void collision_tasks_build(Tasks *tasks, Document *document, CollisionTaskTarget target);

/* True if they were being built. */
bool collision_tasks_cancel_build(Tasks *tasks);

#endif
