/* Ray casts and proximity queries on the triangles of the draw items that have ITEM_COLLIDES, and
 * on the list's terrain, whose item has no mesh. Everything is in world coordinates. Point clouds
 * and a terrain's trees do not collide. Several threads may build and query at once. */
#ifndef COLLISION_COLLISION_WORLD_H
#define COLLISION_COLLISION_WORLD_H

#include "base/progress.h"
#include "collision/cloud_ground.h"
#include "scene/draw_list.h"

typedef struct CollisionWorld CollisionWorld;

/* Costs nothing until the first query. The list must outlive it, and neither move nor change.
 * NULL if memory runs out. */
CollisionWorld *collision_world_new(const DrawList *list);

const DrawList *collision_world_list(const CollisionWorld *collision);
/* Drops its BVHs, before its list changes. Nothing may query it meanwhile. */
void collision_world_forget(CollisionWorld *collision);

void collision_world_free(CollisionWorld *collision);

/* Builds the BVHs, unless that has been tried, or waits for the thread that is doing so. Queries do
 * so too; if memory ran out they find nothing, and this says why. A cancelled build does not count
 * as tried. `progress` may be NULL. */
bool collision_world_build(CollisionWorld *collision, Progress *progress, Error *error);

static inline bool collision_world_prepare(CollisionWorld *collision, Error *error)
{
    return collision_world_build(collision, NULL, error);
}

/* From now on, queries never wait for the BVHs: until those are built, they find nothing and leave
 * a request. Call it before the world is shared between threads. */
void collision_world_defer_building(CollisionWorld *collision);

/* Whether a query has left one since the last call. */
bool collision_world_take_request(CollisionWorld *collision);

/* A query. NULL unless the list is a cloud that has a ground. Rays and boxes do not meet it. */
const CloudGround *collision_cloud_ground(CollisionWorld *collision);

typedef struct {
    Vec3 origin, direction;
    double near, far; /* in lengths of `direction`, both included; `far` may be INFINITY */
} Ray;

typedef struct {
    double distance;
    Vec3 point;
    Vec3 normal; /* the face's, of length 1, on the side that the ray came from */
    const DrawItem *item;
    uint32_t triangle; /* in the item's mesh */
} RayHit;

/* The nearest hit, on either side of a triangle. No ray slips through a shared edge. */
bool collision_cast_ray(CollisionWorld *collision, Ray ray, RayHit *hit);

/* Whether the ray met its triangle from behind. */
bool ray_hit_is_back_face(const RayHit *hit);

typedef struct {
    Vec3 corners[3]; /* in the mesh's order, even in a mirrored instance */
    const DrawItem *item;
    uint32_t triangle;
} CollisionTriangle;

typedef void TriangleVisitor(void *context, const CollisionTriangle *triangle);

/* Visits, once each, the triangles whose bounds touch `box`. */
void collision_visit_box(CollisionWorld *collision, Bounds box, TriangleVisitor *visitor,
                         void *context);

/* The same for those whose bounds are nearer the box than `*reach`, roughly the nearest first. The
 * visitor may lower `*reach`, to find the very nearest quickly. */
void collision_visit_near(CollisionWorld *collision, Bounds box, const double *reach,
                          TriangleVisitor *visitor, void *context);

#endif
