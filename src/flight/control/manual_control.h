/* Turns keys and mouse drags into camera moves, with easing, a pitch limit and collision.
 *
 * It moves by the clock: the path does not depend on how often it is advanced. Times are in seconds
 * and never run backwards. */
#ifndef FLIGHT_CONTROL_MANUAL_CONTROL_H
#define FLIGHT_CONTROL_MANUAL_CONTROL_H

#include "collision/character_controller.h"
#include "flight/camera_commands.h"
#include "flight/control/key_state.h"

typedef struct {
    const World *world;
    Character character; /* a zeroed one collides with nothing */

    double speed, turn_rate; /* units and radians a second */
    int speed_level;         /* every two levels double the speed */
    bool invert_pitch;
    bool collides;    /* its moves go through the character controller */
    bool holds_plane; /* still in the air, until a key or the mouse moves it */

    bool has_pivot;
    Vec3 pivot; /* while it is in the picture, an orbit camera turns about it */

    KeyState keys;
    double motion[MOVE_COUNT]; /* each move's share of its full speed, from -1 to 1 */
    double queued[MOVE_COUNT]; /* what is left of the queued moves */
    double queue_deadline;     /* when they are to be finished */
    double time;               /* up to which the camera has been moved */
} ManualControl;

/* At rest, and with collision off. */
ManualControl manual_new(const World *world, double now);

/* Notes a flight key that no release will follow. Give it all the keys that have come in before
 * advancing. */
void manual_press(ManualControl *manual, CameraState *state, Control control, double now);

/* Notes that a flight key is really down or up. */
void manual_set_key(ManualControl *manual, CameraState *state, Control control, bool is_down,
                    double now);

/* Adds a move of `amount` units or radians, made smoothly over the next moment. */
void manual_queue_move(ManualControl *manual, Move move, double amount);

/* Raises (1) or lowers (-1) the speed level, within limits. Turns keep their rate. */
void manual_step_speed(ManualControl *manual, int direction);

/* In units a second, at the present level. On a model, a land camera's suits its eye height. */
double manual_speed(const ManualControl *manual, const CameraState *state);

/* What the speed level multiplies `speed` by. */
double manual_speed_factor(const ManualControl *manual);

/* Exchanges the two pitch keys, or puts them back. */
void manual_invert_pitch(ManualControl *manual);

/* Lets go of every key, ends cruising and stops at once. */
void manual_stop(ManualControl *manual);

/* Moves the camera up to `now`, leaving out most of a long stall. */
void manual_advance(ManualControl *manual, CameraState *state, double now);

/* Whether a key, a queued move or what is left of its speed will move the camera. */
bool manual_is_moving(const ManualControl *manual);

/* Whether the camera is a plane that is under way, with or without keys. */
bool manual_is_flying(const ManualControl *manual, const CameraState *state);

/* As camera_state_set_type(), and levels the horizon for a camera that could not roll back.
 * True for a land camera on a model or a terrain, which the caller should then stand on a floor
 * with spawn_place(): that can be slow. */
bool manual_set_camera_type(ManualControl *manual, CameraState *state, CameraType type);

#endif
