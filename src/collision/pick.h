/* Picking: which point the user is pointing at. Everything is in world coordinates. */
#ifndef COLLISION_PICK_H
#define COLLISION_PICK_H

#include "collision/collision_world.h"
#include "scene/render_settings.h"

typedef struct {
    Vec3 eye, direction; /* of unit length */
    double spread;       /* how far the aim may be off, for each unit of distance */
    double width;        /* and at any distance, where rays are parallel */
} PickRay;

/* How far the aim may be off, at that distance. */
static inline double pick_tolerance(PickRay aim, double distance)
{
    return aim.width + aim.spread * distance;
}

static inline bool pick_is_cut_away(Section section, Vec3 point)
{
    return section.is_on && vec3_dot(point, section.normal) > section.offset;
}

/* The first thing drawn along the aim: a surface, the cap of the section, or the cloud's point
 * nearest the ray among those in front, or splats where they become opaque. A triangle's corner
 * within the spread takes the place of a point on it. A model's floor does not count. False if
 * there is none.
 */
bool pick_point(CollisionWorld *collision, Section section, PickRay aim, Vec3 *point);

#endif
