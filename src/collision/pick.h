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

/* What a pick has met. */
typedef struct {
    Vec3 point;
    const DrawItem *item; /* NULL for a terrain, splats or the cap of the section */
    uint32_t primitive;   /* of the item's mesh */
} PickHit;

/* The first thing drawn along the aim: a surface, the cap of the section, the line or the cloud's
 * point nearest the ray among those in front, or splats where they become opaque. A corner or an
 * end within the spread takes the place of a point on a triangle or line. A model's floor does not
 * count. False if there is none. */
bool pick_point(CollisionWorld *collision, Section section, PickRay aim, PickHit *hit);

#endif
