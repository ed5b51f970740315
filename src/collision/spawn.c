#include "collision/spawn.h"

#include "base/array.h"
#include "collision/eye_height.h"
#include "math/scalar.h"
#include "terrain/ground.h"

/* In eye heights. */
static const double MAX_ROOM_HEIGHT = 2.5, MIN_ROOM_DEPTH = 2, MIN_STREET_WIDTH = 8,
                    ARMS_LENGTH = 1.5;

/* From in front of an object, in its heights. It then just fits the default field of view. */
static const double VIEWING_DISTANCE = 1.3;

/* A steeper surface is not a floor, and a gentler one is not a wall. */
static const double MIN_FLOOR_NORMAL_Y = 0.8, MAX_WALL_NORMAL_Y = 0.35;

/* Indoors the eye looks down by this tangent, to take in the furniture. */
static const double INDOOR_DIP = 0.17;

/* A street lies within this share of the model's height from its base. */
static const double MAX_STREET_LEVEL = 0.15;

/* Floors are sought under a grid of points. */
enum { GRID_SIDE = 11, MAX_LAYERS = 32 };

/* A spot is indoors if it sees a wall along enough of these. Unless it has a roof or walls far
 * apart, it takes more, or any gap between two things would pass for a room. */
static const Vec3 DIRECTIONS[] = {{0, 0, 1},        {1, 0, 0},        {0, 0, -1},
                                  {-1, 0, 0},       {0.71, 0, 0.71},  {0.71, 0, -0.71},
                                  {-0.71, 0, 0.71}, {-0.71, 0, -0.71}};
enum { DIRECTION_COUNT = ARRAY_LENGTH(DIRECTIONS), MIN_WALLS = 5, MIN_WALLS_IN_DOUBT = 7 };

typedef struct {
    Vec3 eye, look;
    double score;
} Spot;

static bool cast(const Character *character, Vec3 from, Vec3 direction, RayHit *hit)
{
    return collision_cast_ray(character->collision, (Ray){from, direction, 0, INFINITY}, hit);
}

static Vec3 raised(Vec3 point, double height)
{
    return vec3(point.x, point.y + height, point.z);
}

static Bounds bounds_of(const Character *character)
{
    return collision_world_list(character->collision)->bounds;
}

static bool can_stand(const Character *character, const RayHit *floor)
{
    double standing_height = character->standing_height;
    Capsule capsule = character_capsule(character, standing_height);
    RayHit above;
    return floor->normal.y >= MIN_FLOOR_NORMAL_Y &&
           !collision_cast_ray(character->collision,
                               (Ray){floor->point, {0, standing_height, 0}, 0.01, 1}, &above) &&
           capsule_fits(&capsule, raised(floor->point, standing_height));
}

/* It must be wider than a balcony or a branch. */
static bool has_roof(const Character *character, Vec3 eye)
{
    RayHit hit;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (!cast(character, eye, vec3_normalize(raised(DIRECTIONS[i], 2)), &hit))
            return false;
    return true;
}

/* Whether two walls face each other across most of the model, as a room's do. */
static bool has_walls_far_apart(const Character *character, Vec3 eye)
{
    Vec3 size = bounds_size(bounds_of(character));
    RayHit ahead, behind;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (cast(character, eye, DIRECTIONS[i], &ahead) &&
            cast(character, eye, vec3_scale(DIRECTIONS[i], -1), &behind) &&
            ahead.distance + behind.distance > fmax(size.x, size.z) / 2)
            return true;
    return false;
}

/* Slopes do not count as walls, or a valley and the underside of a hill would pass for rooms. They
 * do under a roof on the model's own floor, as in a cave. */
static bool is_indoors(const Character *character, Vec3 eye, bool is_on_model)
{
    int hits = 0, walls = 0, back_faces = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        RayHit hit;
        if (!cast(character, eye, DIRECTIONS[i], &hit))
            continue;
        hits++;
        walls += fabs(hit.normal.y) < MAX_WALL_NORMAL_Y;
        back_faces += ray_hit_is_back_face(&hit);
    }
    /* Back faces all round mean the inside of an object, unless the model is as low as one room:
     * then it is a room with its winding reversed. */
    if (back_faces == DIRECTION_COUNT &&
        bounds_size(bounds_of(character)).y > MAX_ROOM_HEIGHT * character->standing_height)
        return false;
    return walls >= MIN_WALLS_IN_DOUBT ||
           (walls >= MIN_WALLS && has_walls_far_apart(character, eye)) ||
           ((is_on_model ? hits : walls) >= MIN_WALLS && has_roof(character, eye));
}

/* How much of the model shows that way, from about 0 to 1: more of it, and farther off, is better.
 */
static double view_along(const Character *character, Vec3 eye, Vec3 look)
{
    enum { COLUMNS = 5, ROWS = 3 };
    double sum = 0, width = 2 * bounds_radius(bounds_of(character));
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            Vec3 way = vec3_advance(look, vec3(look.z, 0, -look.x), 0.25 * column - 0.5);
            RayHit hit;
            if (cast(character, eye, raised(way, 0.15 * row - 0.2), &hit) &&
                !(hit.item->flags & ITEM_GROUND_PLANE))
                sum += sqrt(hit.distance / width);
        }
    }
    return sum / (COLUMNS * ROWS);
}

static Spot best_view_from(const Character *character, Vec3 eye)
{
    Spot best = {.score = -INFINITY};
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        double score = view_along(character, eye, DIRECTIONS[i]);
        if (score > best.score)
            best = (Spot){eye, DIRECTIONS[i], score};
    }
    return best;
}

/* Each of these scores a floor, with -INFINITY if it will not do. `is_top` is for the highest. */
typedef Spot FloorScorer(const Character *character, const RayHit *floor, bool is_top);

static Spot score_indoors(const Character *character, const RayHit *floor, bool is_top)
{
    (void)is_top;
    Vec3 eye = raised(floor->point, character->standing_height);
    bool is_on_model = !(floor->item->flags & ITEM_GROUND_PLANE);
    if (!is_indoors(character, eye, is_on_model))
        return (Spot){.score = -INFINITY};
    Spot spot = best_view_from(character, eye);
    double width = 2 * bounds_radius(bounds_of(character)), depth = spot.score * spot.score * width;
    if (depth < fmin(MIN_ROOM_DEPTH * character->standing_height, width / 6))
        return (Spot){.score = -INFINITY}; /* only a nook */
    spot.look.y = -INDOOR_DIP;
    /* Beside a model's own floor lies the ground, which is out of doors or a hole. */
    spot.score += is_on_model - 2 * eye.y / character->standing_height;
    return spot;
}

static Spot score_land(const Character *character, const RayHit *floor, bool is_top)
{
    if (!is_top || floor->item->flags & ITEM_GROUND_PLANE)
        return (Spot){.score = -INFINITY};
    return best_view_from(character, raised(floor->point, character->standing_height));
}

static Spot score_street(const Character *character, const RayHit *floor, bool is_top)
{
    Bounds bounds = bounds_of(character);
    if (floor->point.y > lerp(bounds.min.y, bounds.max.y, MAX_STREET_LEVEL) ||
        is_indoors(character, raised(floor->point, character->standing_height), true))
        return (Spot){.score = -INFINITY};
    return score_land(character, floor, is_top);
}

static void keep_better(Spot *best, Spot spot)
{
    if (spot.score > best->score)
        *best = spot;
}

static Vec3 grid_point(Bounds bounds, int side, int index)
{
    int row = index / side, column = index % side;
    return vec3(lerp(bounds.min.x, bounds.max.x, (column + 0.5) / side), bounds.max.y,
                lerp(bounds.min.z, bounds.max.z, (row + 0.5) / side));
}

static Spot search_floors(const Character *character, FloorScorer *score)
{
    Spot best = {.score = -INFINITY};
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        Vec3 top =
            raised(grid_point(bounds_of(character), GRID_SIDE, i), character->standing_height);
        RayHit hit;
        for (int layer = 0; layer < MAX_LAYERS && cast(character, top, vec3(0, -1, 0), &hit);
             layer++) {
            if (can_stand(character, &hit))
                keep_better(&best, score(character, &hit, layer == 0));
            top = raised(hit.point, -character->standing_height / 100);
        }
    }
    return best;
}

/* The best view has many points in it and many underfoot, and none in the face. */
static Spot score_in_cloud(const CloudGround *cloud, Vec3 eye, Vec3 look, double height)
{
    double seen = 0, underfoot = 0, in_the_way = 0;
    for (int i = 0; i < cloud->sample_count; i++) {
        Vec3 offset = vec3_sub(cloud->samples[i], eye);
        double distance = vec3_length(vec3_horizontal(offset));
        bool is_near = distance < ARMS_LENGTH * height;
        bool is_ahead = vec3_dot(offset, look) > 0.8 * distance;
        seen += is_ahead && !is_near;
        underfoot += is_near && offset.y < -0.8 * height;
        in_the_way += is_near && fabs(offset.y) < height / 2;
    }
    return (Spot){eye, look, seen * underfoot / sqrt(1 + in_the_way)};
}

static Spot search_cloud(const Character *character, const CloudGround *cloud)
{
    Spot best = {.score = -INFINITY};
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        Vec3 eye = cloud->samples[i * cloud->sample_count / (GRID_SIDE * GRID_SIDE)];
        eye.y = cloud_ground_height(cloud, eye.x, eye.z) + character->standing_height;
        for (int way = 0; way < DIRECTION_COUNT; way++)
            keep_better(&best,
                        score_in_cloud(cloud, eye, DIRECTIONS[way], character->standing_height));
    }
    return best;
}

/* On top of land, however steep, or in front of an object. */
static Spot last_resort(const Character *character, bool is_land)
{
    Bounds bounds = bounds_of(character);
    Vec3 size = bounds_size(bounds),
         top = raised(bounds_center(bounds), size.y + character->standing_height);
    if (!is_land)
        top.z =
            bounds.min.z - VIEWING_DISTANCE * fmax(size.y, size.x / 2) - character->standing_height;
    RayHit hit;
    if (!cast(character, top, vec3(0, -1, 0), &hit))
        hit.point = vec3(top.x, bounds.min.y, top.z);
    Vec3 eye = raised(hit.point, character->standing_height);
    return (Spot){.eye = eye,
                  .look = is_land ? DIRECTIONS[0] : vec3_sub(bounds_center(bounds), eye)};
}

static Spot search_model(const Character *character)
{
    Vec3 size = bounds_size(bounds_of(character));
    bool is_land = model_is_land(collision_world_list(character->collision));
    Spot spot = search_floors(character, score_indoors);
    if (is_land && isinf(spot.score))
        spot = search_floors(character, score_land);
    if (!is_land && fmin(size.x, size.z) > MIN_STREET_WIDTH * character->standing_height) {
        /* An alley passes for a room, so the street wins if it has the better view. */
        if (!isinf(spot.score))
            spot.score = view_along(character, spot.eye, vec3_horizontal(spot.look));
        keep_better(&spot, search_floors(character, score_street));
    }
    return isinf(spot.score) ? last_resort(character, is_land) : spot;
}

/* A ray over a terrain takes thousands of steps, so only the highest spot is looked out from. */
static Spot search_terrain(const Character *character, const Terrain *terrain)
{
    enum { SIDE = 201 };
    Vec3 highest = {0, -INFINITY, 0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        Vec3 point = grid_point(bounds_of(character), SIDE, i);
        point.y = ground_height_at(terrain, point.x, point.z);
        if (point.y > highest.y)
            highest = point;
    }
    return best_view_from(character, raised(highest, character->standing_height));
}

static bool is_within(Bounds bounds, Vec3 point, double headroom)
{
    return point.x > bounds.min.x && point.x < bounds.max.x && point.z > bounds.min.z &&
           point.z < bounds.max.z && point.y < bounds.max.y + headroom;
}

static Spot stand_at(const Character *character, const Camera *camera, double floor)
{
    return (Spot){
        .eye = {camera->position.x, floor + character->standing_height, camera->position.z},
        .look = vec3_horizontal(camera->look)};
}

static Spot find_spot(const Character *character, const Camera *camera)
{
    const Terrain *terrain = &collision_world_list(character->collision)->environment.terrain;
    Vec3 at = camera->position;
    if (terrain->kind == TERRAIN_MOUNTAINS) /* endless, so the camera is always within it */
        return stand_at(character, camera, ground_height_at(terrain, at.x, at.z));
    bool comes_down =
        is_within(bounds_of(character), camera->position, 1.01 * character->standing_height);
    const CloudGround *cloud = collision_cloud_ground(character->collision);
    if (cloud)
        return comes_down ? stand_at(character, camera, cloud_ground_height(cloud, at.x, at.z))
                          : search_cloud(character, cloud);
    RayHit hit;
    if (comes_down && cast(character, at, vec3(0, -1, 0), &hit) && can_stand(character, &hit))
        return stand_at(character, camera, hit.point.y);
    return terrain->kind == TERRAIN_NONE ? search_model(character)
                                         : search_terrain(character, terrain);
}

bool spawn_find_room(const Character *character, Vec3 *eye)
{
    Spot spot = search_floors(character, score_indoors);
    *eye = spot.eye;
    return !isinf(spot.score);
}

bool spawn_is_indoors(const Character *character, Vec3 eye)
{
    return is_indoors(character, eye, false);
}

void spawn_place(Character *character, Camera *camera)
{
    if (!character->collision)
        return;
    Spot spot = find_spot(character, camera);
    camera->position = spot.eye;
    camera_aim(camera, spot.look);
    character->ground_state = (GroundState){.eye_height = character->standing_height};
}
