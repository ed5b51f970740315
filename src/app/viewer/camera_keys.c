#include "app/viewer/camera_keys.h"

#include "app/tools/collision_tasks.h"
#include "app/viewer/controls.h"
#include "camera/camera_traits.h"
#include "flight/control/plane_control.h"

/* Marks the key's move as held or released. controller_advance() then moves the camera. */
void camera_keys_move(Controls *controls, KeyEvent key)
{
    CameraController *controller = controls->controller;
    bool can_roll = camera_traits(controller->state.camera.type).rolls;
    if (key.type == EVENT_PRESS && key.control.move == MOVE_ROLL && !can_roll)
        display_notify(controls->display, key.now, "only the aircraft rolls: c changes the camera");
    if (key.type == EVENT_PRESS && !tty_caps(controls->tty)->key_releases)
        controller_press(controller, key.control, key.now);
    else
        controller_set_key(controller, key.control, key.type != EVENT_RELEASE, key.now);
}

void camera_keys_toggle_cruise(Controls *controls, KeyEvent key)
{
    controller_toggle_cruise(controls->controller, key.now);
    display_notify(controls->display, key.now, "cruise %s",
                   controls->controller->manual.keys.is_cruising ? "on" : "off");
}

static bool is_plane(const Controls *controls)
{
    return camera_traits(controls->controller->state.camera.type).flies;
}

void camera_keys_stop(Controls *controls, KeyEvent key)
{
    if (!is_plane(controls)) {
        controller_stop(controls->controller);
        return;
    }
    controller_toggle_hold(controls->controller, key.now);
    if (controls->controller->manual.holds_plane)
        display_notify(controls->display, key.now, "Space flies on");
}

void camera_keys_toggle_chase_view(Controls *controls, KeyEvent key)
{
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    controller_toggle_chase_view(controls->controller, key.now);
    display_request_frame(controls->display);
}

void camera_keys_toggle_rings(Controls *controls, KeyEvent key)
{
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    controller_toggle_race(controls->controller, key.now);
    bool is_on = controls->controller->state.plane.race.is_on;
    controls->has_jumped |= is_on;
    display_request_frame(controls->display);
    display_notify(controls->display, key.now, "%s",
                   is_on ? "fly through the orange ring: h starts again" : "rings off");
}

void camera_keys_step_speed(Controls *controls, KeyEvent key)
{
    if (is_plane(controls)) {
        PlaneState *plane = &controls->controller->state.plane;
        plane_control_step_throttle(plane, key.control.direction);
        display_notify(controls->display, key.now, "throttle %.0f%%", 100 * plane->throttle);
        return;
    }
    ManualControl *manual = &controls->controller->manual;
    manual_step_speed(manual, key.control.direction);
    display_notify(controls->display, key.now, "speed %.2gx", manual_speed_factor(manual));
}

void camera_keys_step_fov(Controls *controls, KeyEvent key)
{
    controller_step_fov(controls->controller, key.control.direction);
    display_notify(controls->display, key.now, "field of view %.0f",
                   angle_to_degrees(controls->controller->state.fov));
}

void camera_keys_next_type(Controls *controls, KeyEvent key)
{
    (void)key;
    if (collision_tasks_cancel_spawn(
            &controls->playlist->tasks)) /* go on to the camera after that one */
        controls->controller->state.camera.type = CAMERA_LAND;
    controls_place_camera(controls, controller_next_camera);
}

void camera_keys_toggle_collision(Controls *controls, KeyEvent key)
{
    ManualControl *manual = &controls->controller->manual;
    collision_tasks_cancel_build(&controls->playlist->tasks);
    manual->collides = !manual->collides;
    display_notify(controls->display, key.now, "collision %s", manual->collides ? "on" : "off");
}

void camera_keys_go_home(Controls *controls, KeyEvent key)
{
    (void)key;
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    controller_stop(controls->controller);
    controls_place_camera(controls, controller_go_home);
}

void camera_keys_start_tour(Controls *controls, KeyEvent key)
{
    const Document *document = playlist_document(controls->playlist);
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    if (document)
        controller_play(controls->controller, &document->tour, key.now);
    controls->has_jumped = true;
}

void camera_keys_set_view(Controls *controls, KeyEvent key)
{
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    display_set_framing(controls->display, &controls->controller->state);
    controller_view(controls->controller, (View)key.index);
    controls->has_jumped = true;
    display_notify(controls->display, key.now, "view %s", VIEW_NAMES[key.index]);
}

void camera_keys_invert_pitch(Controls *controls, KeyEvent key)
{
    (void)key;
    manual_invert_pitch(&controls->controller->manual);
    display_request_frame(controls->display);
}
