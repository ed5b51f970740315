/* What there is to fly through: assets at their places, and their environment. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "scene/animation/movers.h"
#include "scene/animation/posed_list.h"
#include "scene/draw_list.h"
#include "scene/measure/extreme_points.h"
#include "scene/model_space.h"
#include "scene/render_settings.h"

typedef struct {
    Asset asset;
    Mat4 transform; /* from its coordinates to the world's */
} Placement;

typedef struct {
    Vec3 position, look; /* `look` has any length */
} Vantage;

/* A scene's own course for the plane: where the run-up starts, and then each ring's centre. */
typedef struct {
    const Vec3 *points; /* static, at scale 1 */
    int count;
    double scale;
} CoursePlan;

/* After any change to its placements, environment or bounds, call world_update(). */
typedef struct {
    Placement *placements;
    size_t placement_count, placement_capacity;
    Environment environment;
    Bounds bounds; /* of the subject: all but the floor, distant scenery and outliers */

    RenderSettings settings; /* unless the user asks for others */
    bool is_model;           /* a user's, and not built in */
    ModelSpace space;
    ExtremePoints extremes; /* of the subject, for framing it */
    Vec3 home;              /* where a flight starts, unless it is a model */
    Vec3 home_look;         /* along +z if it is zero */
    Vantage aerial_home;    /* for cameras that fly instead, unless its `look` is zero */
    double eye_height;      /* of the land camera over the ground */
    CoursePlan course_plan; /* with no points, one is found */

    DrawList draw_list; /* at rest, as of the last world_update(); see world_shown() */

    /* While a clip is chosen, `bounds` and `extremes` hold all of it. */
    PosedList *pose; /* NULL at rest */
    size_t clip;
    Bounds rest_bounds;
    ExtremePoints rest_extremes;

    Movers movers; /* call world_update() after adding one, and world_show_movers() after moving */
} World;

World world_empty(void);
void world_free(World *world);

static inline bool world_has_terrain(const World *world)
{
    return world->environment.terrain.kind != TERRAIN_NONE;
}

/* Lengths along a model's own axes, from as they are drawn to as they are. */
static inline Vec3 world_true_lengths(const World *world, Vec3 drawn)
{
    const Terrain *terrain = &world->environment.terrain;
    drawn.z /= terrain->kind == TERRAIN_GRID ? terrain->grid.exaggeration : 1;
    return drawn;
}

/* Takes over the asset, even when it fails. */
bool world_add_asset(World *world, Asset *asset, Mat4 transform, Error *error);

/* Makes the draw list anew, with a new revision. */
bool world_update(World *world, Error *error);

/* Like posing, it allocates nothing and leaves `draw_list` alone. */
void world_show_movers(World *world);

/* Changes the light and the sky, and keeps all else. Like posing, it may run beside jobs that read
 * the assets or the items at rest, but not while the world is drawn. */
void world_set_sky(World *world, SkySettings settings);

/* Animation. Choosing a clip and posing never touch the assets or `draw_list`, so jobs that read
 * only those (meshlets, normals, collision, edge checks) may run meanwhile, and see the rest pose.
 * Whatever reads world_shown(), such as drawing or picking, must not run during either call: pose
 * on the thread that draws, just before the frame. The world must not be moved in memory while a
 * clip is chosen. To pick in the pose, make a collision world of world_shown(). */

#define WORLD_NO_CLIP SIZE_MAX

/* The clips of all its assets, in order. Any thread may ask. */
size_t world_clip_count(const World *world);
const Clip *world_clip(const World *world, size_t index);

/* Poses it at time 0 of that clip or, with WORLD_NO_CLIP or after a failure, at rest. It also
 * writes `bounds` and `extremes`, and puts the floor that is shown under them. */
bool world_choose_clip(World *world, size_t index, Error *error);

static inline size_t world_chosen_clip(const World *world)
{
    return world->pose ? world->clip : WORLD_NO_CLIP;
}

/* At any time of the chosen clip, which loops. The result depends on nothing but the clip and the
 * time. It allocates nothing, and costs nothing at rest or if the time is the same. */
void world_pose(World *world, double seconds);

/* What to draw, pick or measure: the current pose, with the movers. It lasts until a clip is next
 * chosen, or the next world_update(). */
static inline const DrawList *world_shown(const World *world)
{
    if (world->movers.shown.list.items)
        return &world->movers.shown.list;
    return world->pose ? posed_list_get(world->pose) : &world->draw_list;
}

/* Gives each large mesh a preview, which moving frames draw until it has meshlets. Nothing may draw
 * the world meanwhile. */
bool world_add_previews(World *world, Error *error);

typedef struct PreparedMeshlets PreparedMeshlets;

/* Meshlets for each mesh and trees of instances, which draw the same picture faster, and have
 * levels of detail. It only reads the world, so another thread may draw meanwhile. `progress` may
 * be NULL. The result goes to world_adopt_meshlets(), with no world_update() between. NULL on
 * failure. */
PreparedMeshlets *world_prepare_meshlets(const World *world, Progress *progress, Error *error);
void world_adopt_meshlets(World *world, PreparedMeshlets *prepared);

/* Prepares and adopts them. */
bool world_build_meshlets(World *world, Error *error);

#endif
