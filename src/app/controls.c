#include "app/controls.h"

#include "app/keys.h"

bool controls_obey(Controls *controls, InputEvent input, double now, Error *error)
{
    KeyCommand command = keys_command(input.key);
    Helm *helm = controls->helm;
    Display *display = controls->display;
    switch (command.action) {
    case ACTION_NONE:
        break;
    case ACTION_MOVE:
        helm_press(helm, command.control, now);
        break;
    case ACTION_STOP:
        helm_stop(helm);
        break;
    case ACTION_NEXT_CAMERA:
        helm_next_camera(helm);
        break;
    case ACTION_HOME:
        helm_go_home(helm);
        break;
    case ACTION_INVERT_PITCH:
        helm->pilot.invert_pitch = !helm->pilot.invert_pitch;
        display_touch(display);
        break;
    case ACTION_TOGGLE_HELP:
        display_set_help(display, !display->shows_help);
        break;
    case ACTION_CLOSE_HELP:
        display_set_help(display, false);
        break;
    case ACTION_REPAINT:
        display_forget(display);
        break;
    case ACTION_SUSPEND:
        pilot_stop(&helm->pilot);
        display_forget(display);
        return tty_suspend(controls->tty, error);
    case ACTION_QUIT:
        controls->has_quit = true;
        break;
    }
    return true;
}
