/* Rays mark the cells of a level grid that are free to walk in. Goals are chosen by farthest-point
 * sampling, joined by shortest paths that keep away from walls, and smoothed by relaxation. */
#include "flight/walkthrough.h"

#include "collision/spawn.h"
#include "math/scalar.h"

#include <stdlib.h>

enum { SIDE = 96, CELLS = SIDE * SIDE, MARGIN = 8 /* cells around the model */ };
enum { GOALS = 3, RELAXATIONS = 24, LEAST_POINTS = 12 };

/* In eye heights: how far below the eye things are in the way and the floor may be, and the space
 * that a goal needs around it, and would like. */
static const double WAIST = 0.4, DEEPEST_FLOOR = 1.6, GOAL_CLEARANCE = 0.4, ROOMY = 1.2;

static const int STEPS[] = {1, SIDE, -1, -SIDE};
static const float UNREACHED = 1e30F;

typedef struct {
    const Character *character;
    Vec3 corner; /* the middle of cell 0 */
    double size; /* of a cell */
    bool is_free[CELLS], is_queued[CELLS];
    float clearance[CELLS]; /* in cells, from any that is not free */
    float distance[CELLS];
    int queue[CELLS];
} Floor;

static Vec3 middle_of(const Floor *floor, int cell)
{
    int row = cell / SIDE;
    return vec3_advance(floor->corner, vec3(cell % SIDE, 0, row), floor->size);
}

static int cell_at(const Floor *floor, Vec3 point)
{
    Vec3 offset = vec3_scale(vec3_sub(point, floor->corner), 1 / floor->size);
    return (int)clamp(round(offset.z), 0, SIDE - 1) * SIDE +
           (int)clamp(round(offset.x), 0, SIDE - 1);
}

static int cells_from_edge(int cell)
{
    int row = cell / SIDE, column = cell % SIDE;
    return int_min(int_min(row, column), SIDE - 1 - int_max(row, column));
}

static bool hits(const Floor *floor, Vec3 from, Vec3 way)
{
    return collision_cast_ray(floor->character->collision, (Ray){from, way, 0, 1}, &(RayHit){0});
}

static void mark_free_cells(Floor *floor)
{
    double height = floor->character->standing_height;
    for (int cell = 0; cell < CELLS; cell++) {
        Vec3 eye = middle_of(floor, cell);
        floor->is_free[cell] = cells_from_edge(cell) > 0 &&
                               !hits(floor, eye, vec3(0, -WAIST * height, 0)) &&
                               hits(floor, eye, vec3(0, -DEEPEST_FLOOR * height, 0));
    }
    for (int cell = 0; cell < CELLS - SIDE; cell++)
        for (int i = 0; i < 2; i++) {
            Vec3 eye = middle_of(floor, cell),
                 way = vec3_sub(middle_of(floor, cell + STEPS[i]), eye);
            if (cells_from_edge(cell) > 0 &&
                (hits(floor, eye, way) ||
                 hits(floor, vec3_advance(eye, WORLD_UP, -WAIST * height), way)))
                floor->is_free[cell] = floor->is_free[cell + STEPS[i]] = false;
        }
}

/* Lowers `values` to the least cost from any cell that has one already (Bellman-Ford, with a
 * queue). A step costs 1, and up to `wall_cost` more beside a wall. */
static void relax_costs(Floor *floor, float *values, float wall_cost)
{
    int head = 0, count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        floor->is_queued[cell] = values[cell] < UNREACHED;
        if (floor->is_queued[cell])
            floor->queue[count++] = cell;
    }
    for (; count > 0; head = (head + 1) % CELLS, count--) {
        int cell = floor->queue[head];
        floor->is_queued[cell] = false;
        for (int i = 0; i < 4; i++) {
            int next = cell + STEPS[i];
            if (next < 0 || next >= CELLS || !floor->is_free[next])
                continue;
            float value = values[cell] + 1 + wall_cost / floor->clearance[next];
            if (value >= values[next])
                continue;
            values[next] = value;
            if (!floor->is_queued[next])
                floor->queue[(head + count++) % CELLS] = next;
            floor->is_queued[next] = true;
        }
    }
}

static void measure_from(Floor *floor, const int *cells, int count)
{
    const float WALL_COST = 12;
    for (int cell = 0; cell < CELLS; cell++)
        floor->distance[cell] = UNREACHED;
    for (int i = 0; i < count; i++)
        floor->distance[cells[i]] = 0;
    relax_costs(floor, floor->distance, WALL_COST);
}

/* Hill climbing on the clearance, so that the walk does not end with a wall in its face. */
static int step_into_room(const Floor *floor, int cell)
{
    double enough = ROOMY * floor->character->standing_height / floor->size;
    for (int last = -1; last != cell && floor->clearance[cell] < enough;) {
        last = cell;
        for (int i = 0; i < 4; i++) {
            int side = last + STEPS[i], corner = side + STEPS[(i + 1) % 4];
            if (floor->is_free[side] && floor->clearance[corner] > floor->clearance[cell])
                cell = corner;
            if (floor->clearance[side] > floor->clearance[cell])
                cell = side;
        }
    }
    return cell;
}

/* The farthest cell that has room around it and is indoors, or -1. It spoils the distances. */
static int take_farthest_room(Floor *floor)
{
    double least = GOAL_CLEARANCE * floor->character->standing_height / floor->size;
    for (;;) {
        int best = -1;
        for (int cell = 0; cell < CELLS; cell += 3) /* a third of them is plenty */
            if (floor->distance[cell] < UNREACHED && floor->clearance[cell] >= least &&
                cells_from_edge(cell) > MARGIN &&
                floor->distance[cell] > (best < 0 ? 0 : floor->distance[best]))
                best = cell;
        if (best < 0)
            return -1;
        if (spawn_is_indoors(floor->character, middle_of(floor, best)))
            return step_into_room(floor, best);
        floor->distance[best] = 0;
    }
}

/* The nearest cell that is well outside the model, or -1. */
static int find_entrance(const Floor *floor)
{
    int best = -1;
    for (int cell = 0; cell < CELLS; cell++)
        if (cells_from_edge(cell) == 1 &&
            floor->distance[cell] < (best < 0 ? UNREACHED : floor->distance[best]))
            best = cell;
    return best;
}

/* Steepest descent of the distance to the goal. */
static void add_path(Walkthrough *walk, Floor *floor, int cell, int goal)
{
    measure_from(floor, &goal, 1);
    while (cell != goal && walk->count < WALKTHROUGH_MAX_POINTS) {
        walk->points[walk->count++] = middle_of(floor, cell);
        int from = cell;
        for (int i = 0; i < 4; i++)
            if (floor->distance[from + STEPS[i]] < floor->distance[cell])
                cell = from + STEPS[i];
    }
}

/* Laplacian smoothing, which takes no point out of the free cells. */
static void smooth_path(Walkthrough *walk, const Floor *floor)
{
    for (int pass = 0; pass < RELAXATIONS; pass++)
        for (Vec3 *point = walk->points + 1; point < walk->points + walk->count - 1; point++) {
            Vec3 moved = vec3_lerp(*point, vec3_lerp(point[-1], point[1], 0.5), 0.5);
            if (floor->is_free[cell_at(floor, moved)] &&
                !hits(floor, moved, vec3_sub(point[-1], moved)) &&
                !hits(floor, moved, vec3_sub(point[1], moved)))
                *point = moved;
        }
}

static void lay_out(Floor *floor, Vec3 eye)
{
    Bounds bounds = collision_world_list(floor->character->collision)->bounds;
    floor->size = fmax(bounds_size(bounds).x, bounds_size(bounds).z) / (SIDE - 2 * MARGIN);
    floor->corner =
        vec3_advance(bounds_center(bounds), vec3(1, 0, 1), -floor->size * (SIDE - 1) / 2);
    floor->corner.y = eye.y;
    mark_free_cells(floor);
    for (int cell = 0; cell < CELLS; cell++)
        floor->clearance[cell] = floor->is_free[cell] ? UNREACHED : 0;
    relax_costs(floor, floor->clearance, 0);
}

static void visit_rooms(Walkthrough *walk, Floor *floor, int room)
{
    measure_from(floor, &room, 1);
    int stops[1 + GOALS] = {find_entrance(floor)};
    if (stops[0] < 0)
        stops[0] = take_farthest_room(floor);
    for (int count = 1; count <= GOALS && stops[count - 1] >= 0; count++) {
        measure_from(floor, stops, count);
        stops[count] = take_farthest_room(floor);
        if (stops[count] >= 0)
            add_path(walk, floor, stops[count - 1], stops[count]);
    }
}

/* The nearest free cell that can be seen from the eye, or -1. */
static int find_start(const Floor *floor, Vec3 eye)
{
    int best = -1;
    double least = floor->character->standing_height;
    for (int cell = 0; cell < CELLS; cell++) {
        Vec3 way = vec3_sub(middle_of(floor, cell), eye);
        if (floor->is_free[cell] && vec3_length(way) < least && !hits(floor, eye, way)) {
            least = vec3_length(way);
            best = cell;
        }
    }
    return best;
}

bool walkthrough_plan(Walkthrough *walk, const Character *character, Error *error)
{
    walk->count = 0;
    Vec3 eye;
    if (!character->collision || !spawn_find_room(character, &eye))
        return true;
    Floor *floor = calloc(1, sizeof *floor);
    if (!floor)
        return error_out_of_memory(error);
    floor->character = character;
    lay_out(floor, eye);
    int room = find_start(floor, eye);
    if (room >= 0)
        visit_rooms(walk, floor, room);
    if (walk->count < LEAST_POINTS)
        walk->count = 0;
    smooth_path(walk, floor);
    walk->spacing = floor->size;
    free(floor);
    return true;
}
