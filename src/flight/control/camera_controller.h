/* Drives the viewer's camera: from the script, in real time, until it ends or the user takes
 * over. Times are in seconds and never run backwards. */
#ifndef FLIGHT_CONTROL_CAMERA_CONTROLLER_H
#define FLIGHT_CONTROL_CAMERA_CONTROLLER_H

#include "flight/control/manual_control.h"
#include "flight/script/flight.h"

typedef struct {
    CameraState state;
    const char *caption; /* of the script, or NULL */
    ManualControl manual;

    const Flight *flight;  /* whose start is home */
    const Flight *playing; /* that one, or another */
    bool is_playing;
    bool has_no_end; /* it stands at the flight's end, and plays on */
    double start_time;
} CameraController;

/* Starts playing `flight`, which must outlive the controller. */
CameraController controller_new(const Flight *flight, double now);

/* Moves to a new version of its flight and world, with the camera where it was in the model's
 * coordinates. The caller replaces `playing`. */
void controller_follow_reload(CameraController *controller, const Flight *flight,
                              const ModelSpace *old_space, double now);

/* Brings `state` up to `now`. */
void controller_advance(CameraController *controller, double now);

/* Hands over to `flight`, which takes some time. */
void controller_play(CameraController *controller, const Flight *flight, double now);

/* Plays its own flight as if that had begun at `start_time`, for a caller that decides when it
 * ends. It is following until the user takes over. */
void controller_follow(CameraController *controller, double start_time);

static inline bool controller_is_following(const CameraController *controller)
{
    return controller->is_playing && controller->has_no_end;
}

/* False once `state` will stay as it is until the next command. */
bool controller_is_moving(const CameraController *controller);

/* The user's commands. Each one ends the script. */
void controller_press(CameraController *controller, Control control, double now);
void controller_set_key(CameraController *controller, Control control, bool is_down,
                        double now); /* only if it is down */
void controller_toggle_cruise(CameraController *controller, double now);
void controller_stop(CameraController *controller);
void controller_view(CameraController *controller, View view);
void controller_take_view(CameraController *controller, Pose pose, double fov);
void controller_frame(CameraController *controller, Bounds box);

/* Holds the plane still in the air, or lets it go. */
void controller_toggle_hold(CameraController *controller, double now);

/* These two make the camera a plane. The second starts a race, or gives up one that is under way.
 */
void controller_toggle_chase_view(CameraController *controller, double now);
void controller_toggle_race(CameraController *controller, double now);

/* Widens (1) or narrows (-1) the field of view by a step. */
void controller_step_fov(CameraController *controller, int direction);

/* How far the pointer has moved, in heights of the picture. */
typedef struct {
    double right, down;
    bool pans; /* an orbit camera, which otherwise orbits. The others look around. */
} Drag;

void controller_drag(CameraController *controller, Drag drag, double now);

typedef struct {
    int notches;
    double right, down; /* from the picture's middle to the pointer, in heights of the picture */
} WheelTurn;

/* Walks forward. An orbit camera zooms toward the pointer, and never reaches the plane of its
 * target. A plane opens its throttle instead. */
void controller_turn_wheel(CameraController *controller, WheelTurn turn, double now);

/* Has an orbit camera turn about a point of the world, and zoom up to it; or with NULL, about its
 * own target again. The picture stays as it is, and a script plays on. */
void controller_set_pivot(CameraController *controller, const Vec3 *pivot);

/* These are true if the camera must then land, as for manual_set_camera_type(). The second goes
 * back to where the flight or the race began, with the camera type kept. */
bool controller_next_camera(CameraController *controller);
bool controller_go_home(CameraController *controller);

#endif
