/* The section plane as users give it: perpendicular to one of the model's axes, in model space. */
#ifndef APP_CLI_AXIS_SECTION_H
#define APP_CLI_AXIS_SECTION_H

#include "scenes/studio.h"

/* Zeroed, it is off. */
typedef struct {
    bool is_on;
    Axis axis;    /* points to the side that is cut away */
    double value; /* of the coordinate on the plane, whichever way `axis` points */
} AxisSection;

/* From text such as "z=1.5" or "-x=0". */
bool axis_section_parse(AxisSection *section, const char *text, Error *error);

/* In the form that axis_section_parse() reads. The section must be on. */
typedef struct {
    char text[32];
} AxisSectionText;

AxisSectionText axis_section_text(AxisSection section);

Section axis_section_plane(AxisSection section, const World *world);

/* The next of off, x, y and z: through the scene's centre, cutting away the side that `eye` is on.
 * `eye` is in world coordinates. */
AxisSection axis_section_next(AxisSection section, const World *world, Vec3 eye);

/* Moves to the next round value above (1) or below (-1), but no farther than the scene's bounds. */
AxisSection axis_section_step(AxisSection section, const World *world, int direction);

#endif
