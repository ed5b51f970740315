#include "app/cli/axis_section.h"

#include "base/text.h"
#include "math/scalar.h"

#include <stdio.h>

enum { DIMENSIONS = 3, MAX_STEPS = 100 };

static const double MAX_VALUE = 1e15;

bool axis_section_parse(AxisSection *section, const char *text, Error *error)
{
    char name[8];
    const char *rest = text_split(text, "=", name, sizeof name);
    if (!rest)
        return error_set(error, "'%.60s' is not an axis and a place on it, as in z=1.5", text);
    int index;
    if (!text_parse_name(name, AXIS_NAMES, AXIS_COUNT, &index, error))
        return false;
    *section = (AxisSection){.is_on = true, .axis = (Axis)index};
    return text_parse_number(rest, -MAX_VALUE, MAX_VALUE, &section->value, error);
}

AxisSectionText axis_section_text(AxisSection section)
{
    AxisSectionText result;
    snprintf(result.text, sizeof result.text, "%s=%.15g", AXIS_NAMES[section.axis],
             section.value + 0.0);
    return result;
}

/* One of the model's axes, in world coordinates. */
typedef struct {
    Vec3 direction; /* of unit length */
    double origin;  /* how far along `direction` the model's origin is */
    double scale;   /* the length of one of the axis's units */
} ModelAxis;

static ModelAxis find_model_axis(Axis name, const World *world)
{
    Mat4 from_model = world->space.to_world;
    Vec3 unit = mat4_row(&from_model, (int)name % DIMENSIONS), direction = vec3_normalize(unit);
    return (ModelAxis){direction, vec3_dot(mat4_row(&from_model, 3), direction), vec3_length(unit)};
}

static double coordinate_of(ModelAxis axis, Vec3 point)
{
    return (vec3_dot(point, axis.direction) - axis.origin) / axis.scale;
}

Section axis_section_plane(AxisSection section, const World *world)
{
    ModelAxis axis = find_model_axis(section.axis, world);
    double sign = section.axis < AXIS_MINUS_X ? 1 : -1;
    return (Section){section.is_on, vec3_scale(axis.direction, sign),
                     sign * (section.value * axis.scale + axis.origin)};
}

/* Where the keys can put the plane: at multiples of `step`, from `first` to `last` of them. */
typedef struct {
    double step, first, last;
} StepRange;

static StepRange find_step_range(ModelAxis axis, Bounds bounds)
{
    const double TOLERANCE = 1e-3; /* of a step, for the rounding of a file's numbers */
    double one = coordinate_of(axis, bounds.min), other = coordinate_of(axis, bounds.max);
    double length = fmax(fabs(one - other), bounds_radius(bounds) / axis.scale / 1000);
    double step = round_up_to_125(length / MAX_STEPS);
    return (StepRange){step, ceil(fmin(one, other) / step - TOLERANCE),
                       floor(fmax(one, other) / step + TOLERANCE)};
}

AxisSection axis_section_next(AxisSection section, const World *world, Vec3 eye)
{
    int next = section.is_on ? (int)section.axis % DIMENSIONS + 1 : AXIS_X;
    if (next == DIMENSIONS)
        return (AxisSection){0};
    ModelAxis axis = find_model_axis((Axis)next, world);
    StepRange range = find_step_range(axis, world->bounds);
    double middle =
        round(coordinate_of(axis, bounds_center(world->bounds)) / range.step) * range.step;
    return (AxisSection){true, (Axis)(coordinate_of(axis, eye) < middle ? next + DIMENSIONS : next),
                         middle};
}

AxisSection axis_section_step(AxisSection section, const World *world, int direction)
{
    const double MARGIN = 0.01; /* of a step, so that rounding never repeats a position */
    StepRange range = find_step_range(find_model_axis(section.axis, world), world->bounds);
    double place = section.value / range.step;
    place = direction > 0 ? ceil(place + MARGIN) : floor(place - MARGIN);
    section.value = clamp(place, range.first, range.last) * range.step;
    return section;
}
