#include "app/hud/hint.h"

#include "app/hud/box.h"
#include "camera/camera_traits.h"

enum { COLUMNS = 38, ROWS = 3, LEAST_PICTURE_ROWS = 11, RIGHT_COLUMN = 22, KEYS_WIDTH = 10 };

static void write_left(Box box, int row, const char *keys, const char *label)
{
    box_write(box, 0, row, keys, HUD_ACCENT);
    box_write(box, KEYS_WIDTH, row, label, HUD_BRIGHT);
}

static void write_right(Box box, int row, const char *key, const char *label)
{
    box_write(box, box_write(box, RIGHT_COLUMN, row, key, HUD_ACCENT) + 2, row, label, HUD_BRIGHT);
}

void hint_draw(HudCanvas canvas, const CameraState *state, bool is_in_mountains)
{
    const Grid *picture = canvas.picture;
    if (picture->columns < COLUMNS + BOX_EXTRA_COLUMNS || picture->rows < LEAST_PICTURE_ROWS)
        return;
    bool flies = camera_traits(state->camera.type).flies;
    Box box = box_draw(canvas, BOX_BOTTOM, COLUMNS, ROWS, "termflight");
    write_left(box, 0, flies ? "w s" : "w a s d", flies ? "throttle" : "move");
    write_left(box, 1, "arrows", flies ? "steer" : "look");
    const char *other_view = camera_state_is_chased(state) ? "cockpit view" : "from behind";
    write_right(box, 0, flies ? "v" : "t", flies ? other_view : "take the tour");
    write_right(box, 1, "?", "all the keys");
    if (flies && state->plane.race.is_on) {
        write_left(box, 2, "h", "start the race again");
    } else if (is_in_mountains) {
        write_left(box, 2, "0", "race through the rings");
    } else {
        write_left(box, 2, "9 then m", "fly over the mountains");
        box_write(box, 2, 2, "then", HUD_FAINT);
    }
}
