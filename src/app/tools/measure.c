#include "app/tools/measure.h"

#include "base/clock.h"
#include "base/text.h"
#include "collision/pick.h"
#include "scene/fields/coloring.h"
#include "scene/fields/field_value.h"

#include <stdio.h>
#include <string.h>

/* Of the model's radius. Files keep about seven, and the last would show their rounding. */
enum { SIGNIFICANT_DIGITS = 5 };

typedef struct {
    char text[STATUS_NOTICE_SIZE / 2];
} Readout;

/* Never -0. */
static double rounded(const World *world, double length, int extra_decimals)
{
    double scale =
        pow(10, SIGNIFICANT_DIGITS + extra_decimals - ceil(log10(bounds_radius(world->bounds))));
    return round(length * scale) / scale + 0.0;
}

static Readout format_point(const World *world, Vec3 point)
{
    Vec3 in_model = model_space_point_from_world(&world->space, point);
    int extra = model_space_extra_decimals(&world->space);
    Readout readout;
    snprintf(readout.text, sizeof readout.text, "(%.12g, %.12g, %.12g)",
             rounded(world, in_model.x, extra), rounded(world, in_model.y, extra),
             rounded(world, in_model.z, 0));
    return readout;
}

static Readout format_distance(const World *world, const Vec3 ends[2])
{
    Vec3 span = world_true_lengths(
        world, model_space_direction_from_world(&world->space, vec3_sub(ends[1], ends[0])));
    Readout readout;
    snprintf(readout.text, sizeof readout.text, "%.9g (dx %.9g, dy %.9g, dz %.9g)",
             rounded(world, vec3_length(span), 0), rounded(world, span.x, 0),
             rounded(world, span.y, 0), rounded(world, span.z, 0));
    return readout;
}

/* Through the middle of a cell of a pane, with a tolerance of one row. */
static PickRay ray_through(const Display *display, const World *world, const CameraState *state,
                           int column, int row)
{
    const Camera eye = camera_state_eye(state), *camera = &eye;
    PaneBox pane = display_pane_box(display, 0);
    double row_height = 2 * tan(state->fov / 2) / fmax(pane.height, 1); /* at a distance of 1 */
    double right = (column - (pane.width - 1) / 2.0) *
                   screen_picture_size(&display->screen).cell_aspect,
           up = (pane.height - 1) / 2.0 - row;
    Vec3 direction = vec3_advance(camera->look, camera->right, right * row_height);
    direction = vec3_advance(direction, camera->up, up * row_height);
    RenderView view = {world_shown(world), state, .settings = display->settings};
    ViewVolume volume = render_view_volume(view);
    if (volume.focus == 0)
        return (PickRay){camera->position, vec3_normalize(direction), .spread = row_height};
    Vec3 in_focus = vec3_advance(camera->position, direction, volume.focus);
    return (PickRay){vec3_advance(in_focus, camera->look, volume.near - volume.focus), camera->look,
                     .width = row_height * volume.focus};
}

void measure_reset(Measure *measure)
{
    *measure = (Measure){.shows_crosshair = measure->shows_crosshair};
}

typedef struct {
    Measure *measure;
    Display *display;
    const Document *document;
    Section section;
    PickRay ray;
    bool is_hit;
    Vec3 point;
    int32_t part;
    ValueText value; /* empty unless it is coloured by a field */
} Pick;

static bool pick_in(Pick *pick, CollisionWorld *collision, Progress *progress, Error *error)
{
    if (!collision_world_build(collision, progress, error))
        return false;
    PickHit hit;
    pick->is_hit = pick_point(collision, pick->section, pick->ray, &hit);
    pick->point = hit.point;
    pick->part = parts_of_node(&pick->document->parts.parts, hit.item ? hit.item->node : NULL);
    if (pick->is_hit && hit.item && field_value_is_shown(hit.item))
        pick->value = color_scale_value_text(hit.item->material->color_scale,
                                             field_value_at(hit.item, hit.primitive, hit.point));
    return true;
}

/* The document's own collision world is of the rest pose. */
static bool run_pick(void *context, Progress *progress, Error *error)
{
    Pick *pick = context;
    const World *world = &pick->document->world;
    if (world_chosen_clip(world) == WORLD_NO_CLIP)
        return pick_in(pick, pick->document->collision, progress, error);
    CollisionWorld *posed = collision_world_new(world_shown(world));
    bool ok = posed ? pick_in(pick, posed, progress, error) : error_out_of_memory(error);
    collision_world_free(posed);
    return ok;
}

/* Empty for PART_NONE. */
static Readout format_part(const Document *document, int32_t part)
{
    Readout readout = {""};
    if (part != PART_NONE)
        snprintf(readout.text, sizeof readout.text, " on %s",
                 document->parts.parts.items[part].name);
    text_make_printable(readout.text);
    return readout;
}

static Readout format_value(const Pick *pick)
{
    Readout readout = {""};
    if (pick->value.text[0])
        snprintf(readout.text, sizeof readout.text, "%.32s %.40s, ",
                 coloring_scale(&pick->document->world)->title, pick->value.text);
    text_make_printable(readout.text);
    return readout;
}

static void add_point(const Pick *pick)
{
    Measure *measure = pick->measure;
    const World *world = &pick->document->world;
    measure->end_count %= 2;
    measure->values[measure->end_count] = pick->value;
    measure->ends[measure->end_count++] = pick->point;
    if (pick->part != PART_NONE) /* the list opens there */
        pick->display->hud.part_list.selected = pick->part;
    Readout part = format_part(pick->document, pick->part);
    if (measure->end_count == 1)
        display_notify(pick->display, clock_now(), "%spoint %s%s", format_value(pick).text,
                       format_point(world, pick->point).text, part.text);
    else
        display_notify(pick->display, clock_now(), "%sdistance %s%s", format_value(pick).text,
                       format_distance(world, measure->ends).text, part.text);
}

static void end_pick(void *context, TaskOutcome outcome, const Error *error)
{
    const Pick *pick = context;
    if (outcome == TASK_FAILED)
        display_notify(pick->display, clock_now(), "cannot measure: %s", error->text);
    else if (outcome == TASK_DONE && !pick->is_hit)
        display_notify(pick->display, clock_now(), "nothing there to measure");
    else if (outcome == TASK_DONE)
        add_point(pick);
}

static const TaskKind PICKING = {"measuring", run_pick, end_pick};

static bool is_same_ray(PickRay a, PickRay b)
{
    return vec3_distance(a.eye, b.eye) == 0 && vec3_distance(a.direction, b.direction) == 0;
}

void measure_pick(Measure *measure, Tasks *tasks, Display *display, Document *document,
                  const CameraState *state, int column, int row)
{
    int index = display_pane_at(display, column, row);
    PaneBox box = display_pane_box(display, index);
    const Document *pane = document_pane(document, index);
    Pick pick = {measure, display, pane, display->settings.section,
                 .ray =
                     ray_through(display, &pane->world, state, column - box.left, row - box.top)};
    const Pick *pending = tasks_find(tasks, &PICKING);
    if (pending && pending->document == pane && is_same_ray(pending->ray, pick.ray)) {
        tasks_cancel(tasks, &PICKING);
        display_notify(display, clock_now(), "cancelled");
    } else {
        tasks_add(tasks, &PICKING, document, &pick, sizeof pick);
    }
}

/* A label, since lines would be lost in a picture made of ASCII characters. */
static void annotate_crosshair(Display *display, const World *world, const CameraState *state)
{
    PaneBox pane = display_pane_box(display, 0);
    PickRay ray = ray_through(display, world, state, pane.width / 2, pane.height / 2);
    Vec3 ahead = vec3_advance(ray.eye, ray.direction, bounds_radius(world->bounds));
    annotations_label(&display->annotations, ahead, STYLE_GREEN, "[+]");
}

void measure_annotate(const Measure *measure, Display *display, const World *world,
                      const CameraState *state)
{
    Annotations *annotations = &display->annotations;
    const Vec3 *ends = measure->ends;
    if (measure->shows_crosshair)
        annotate_crosshair(display, world, state);
    if (measure->end_count == 2) {
        annotations_line(annotations, ends[0], ends[1], STYLE_YELLOW);
        annotations_label(annotations, vec3_lerp(ends[0], ends[1], 0.5), STYLE_YELLOW, "%s",
                          format_distance(world, ends).text);
    }
    for (int i = 0; i < measure->end_count; i++) {
        annotations_dot(annotations, ends[i], STYLE_YELLOW);
        Readout place = format_point(world, ends[i]);
        const char *value = measure->values[i].text;
        if (value[0] && strlen(place.text) + 1 + strlen(value) < ANNOTATION_LABEL_SIZE)
            annotations_label(annotations, ends[i], STYLE_WHITE, "%s %s", place.text, value);
        else
            annotations_label(annotations, ends[i], STYLE_WHITE, "%s", place.text);
    }
}
