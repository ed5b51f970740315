#include "app/tape.h"

#include "scene/pick.h"

#include <stdio.h>

/* Of the model's radius. Files keep about seven, and the last would show their rounding. */
enum { SIGNIFICANT_DIGITS = 5 };

typedef struct {
    char text[STATUS_NOTICE_SIZE / 2];
} Reading;

/* Never -0. */
static double rounded(const Rig *rig, double length)
{
    double scale = pow(10, SIGNIFICANT_DIGITS - ceil(log10(bounds_radius(rig->scene_bounds))));
    return round(length * scale) / scale + 0.0;
}

static Reading read_point(const Rig *rig, Vec3 point)
{
    Vec3 own = rig_point_for_user(rig, point);
    Reading reading;
    snprintf(reading.text, sizeof reading.text, "(%.12g, %.12g, %.12g)", rounded(rig, own.x),
             rounded(rig, own.y), rounded(rig, own.z));
    return reading;
}

static Reading read_span(const Rig *rig, const Vec3 ends[2])
{
    Vec3 span = vec3_sub(rig_point_for_user(rig, ends[1]), rig_point_for_user(rig, ends[0]));
    Reading reading;
    snprintf(reading.text, sizeof reading.text, "%.9g (dx %.9g, dy %.9g, dz %.9g)",
             rounded(rig, vec3_length(span)), rounded(rig, span.x), rounded(rig, span.y),
             rounded(rig, span.z));
    return reading;
}

/* The height of a row of cells, at a distance of 1. */
static double row_height(const Display *display, const Rig *rig)
{
    return 2 * tan(rig->fov / 2) / screen_picture_size(&display->screen).rows;
}

static Aim aim_through(const Display *display, const Rig *rig, double across, double down)
{
    const Camera *camera = &rig->camera;
    double height = 2 * tan(rig->fov / 2), width = height * display_aspect(display);
    Vec3 direction = vec3_advance(camera->look, camera->right, (across - 0.5) * width);
    direction = vec3_advance(direction, camera->up, (0.5 - down) * height);
    return (Aim){camera->position, vec3_normalize(direction), row_height(display, rig)};
}

void tape_forget(Tape *tape)
{
    solid_free(tape->solid);
    *tape = (Tape){.shows_crosshair = tape->shows_crosshair};
}

void tape_pick(Tape *tape, Display *display, Shot shot, double across, double down, double now)
{
    Error error;
    if (!tape->solid)
        tape->solid = solid_new(shot.scene);
    if (!tape->solid || !solid_prepare(tape->solid, &error)) {
        display_notify(display, now, "cannot measure: out of memory");
        return;
    }
    Vec3 point;
    if (!pick_point(shot.scene, tape->solid, shot.look.section,
                    aim_through(display, shot.rig, across, down), &point)) {
        display_notify(display, now, "nothing there to measure");
        return;
    }
    tape->end_count %= 2;
    tape->ends[tape->end_count++] = point;
    if (tape->end_count == 1)
        display_notify(display, now, "point %s", read_point(shot.rig, point).text);
    else
        display_notify(display, now, "distance %s", read_span(shot.rig, tape->ends).text);
}

/* Its middle is left open, to show what would be picked. */
static void sketch_crosshair(Display *display, const Rig *rig)
{
    const double GAP = 0.9, REACH = 2.1; /* in rows */
    const Camera *camera = &rig->camera;
    double distance = bounds_radius(rig->scene_bounds), row = distance * row_height(display, rig);
    Vec3 middle = vec3_advance(camera->position, camera->look, distance);
    /* A little off the border between two cells, so that rounding cannot make it shiver. */
    middle = vec3_advance(middle, vec3_sub(camera->right, camera->up), row / 100);
    for (int arm = 0; arm < 4; arm++) {
        Vec3 way = vec3_scale(arm < 2 ? camera->right : camera->up, arm % 2 ? row : -row);
        sketch_line(&display->sketch, vec3_advance(middle, way, GAP),
                    vec3_advance(middle, way, REACH), PEN_GREEN);
    }
}

void tape_sketch(const Tape *tape, Display *display, const Rig *rig)
{
    Sketch *sketch = &display->sketch;
    const Vec3 *ends = tape->ends;
    if (tape->shows_crosshair)
        sketch_crosshair(display, rig);
    if (tape->end_count == 2) {
        sketch_line(sketch, ends[0], ends[1], PEN_YELLOW);
        sketch_label(sketch, vec3_lerp(ends[0], ends[1], 0.5), PEN_YELLOW, "%s",
                     read_span(rig, ends).text);
    }
    for (int i = 0; i < tape->end_count; i++) {
        sketch_dot(sketch, ends[i], PEN_YELLOW);
        sketch_label(sketch, ends[i], PEN_WHITE, "%s", read_point(rig, ends[i]).text);
    }
}
