/* Views are judged by a thumbnail of a few hundred samples, which gives the shares of the picture
 * that are water, forest, snow and sky. A coarse map suggests shores that face peaks, and the best
 * of those are improved by stochastic hill climbing. */
#include "scenes/viewpoint.h"

#include "base/random.h"
#include "math/angle.h"
#include "math/scalar.h"
#include "terrain/ground.h"

enum { MAP_SIDE = 80, HEADINGS = 16, CANDIDATES = 48, FINALISTS = 4, CLIMBING_STEPS = 36 };
enum { COLUMNS = 7, ROWS = 44, SHORE_RAYS = 16, SHORE_STEPS = 300 };

/* In metres. */
static const double MAP_CELL = 600, TREE_HEIGHT = 20, FOREGROUND = 800;
static const double SHORE_STEP = 3, BEACH_HEIGHT = 0.3;

/* The picture's edges, as tangents. The view is level, so that flying on keeps its height. */
static const double SIDE = 0.7, TOP = 0.37, BOTTOM = -0.41;

/* In degrees round from straight ahead, and as tangents. */
static const double SUN_BEARING = 105, LOWEST_SUN = 0.53, HIGHEST_SUN = 1;

typedef struct {
    Vec3 place, ahead; /* both level */
    double score;
} Candidate;

/* Where a thumbnail's rows lie: at distances that grow by a ratio, out to about 13 km. */
typedef struct {
    double eye_height, first, ratio;
} Eye;

static const Eye FLYING = {62, 130, 1.115}, STANDING = {2, 10, 1.185};

typedef struct {
    double water, forest, meadow, snow, sky; /* shares of the picture */
    double skyline;                          /* the highest tangent */
    double altitude;                         /* of the ground at the eye, over the water */
} Thumbnail;

static Vec3 heading(double turns)
{
    return vec3(angle_sin(2 * M_PI * turns), 0, angle_cos(2 * M_PI * turns));
}

static Vec3 right_of(Vec3 ahead)
{
    return vec3(ahead.z, 0, -ahead.x);
}

static void add_point(GroundPoints *points, Vec3 offset)
{
    points->x[points->count] = (float)offset.x;
    points->z[points->count++] = (float)offset.z;
}

/* Front to back, each sample shows for as far as it rises over the horizon so far. */
static void add_column(Thumbnail *picture, const Terrain *terrain, const GroundPoints *points,
                       int column, Eye eye)
{
    double eye_level = fmaxf(points->height[0], terrain->water_level) + eye.eye_height;
    double horizon = BOTTOM, distance = eye.first, share = 1 / (COLUMNS * (TOP - BOTTOM));
    for (int row = 0; row < ROWS; row++) {
        int i = 1 + column * ROWS + row;
        double height = points->height[i], forest = points->forest[i];
        double top = fmax(height, terrain->water_level) + TREE_HEIGHT * forest;
        double tangent = (top - eye_level) / distance;
        double shown = share * fmax(fmin(tangent, TOP) - horizon, 0);
        horizon = fmax(horizon, tangent);
        if (height < terrain->water_level) {
            picture->water += shown;
        } else if (height > terrain->snow_line) {
            picture->snow += shown;
        } else if (distance < FOREGROUND) {
            picture->forest += shown * forest;
            picture->meadow += shown * (1 - forest);
        }
        distance *= eye.ratio;
    }
    picture->sky += share * fmax(TOP - horizon, 0);
    picture->skyline = fmax(picture->skyline, horizon);
}

static Thumbnail take_thumbnail(const Terrain *terrain, Candidate view, Eye eye)
{
    GroundPoints points = {
        .origin_x = view.place.x, .origin_z = view.place.z, .footprint = 50, .count = 1};
    for (int column = 0; column < COLUMNS; column++) {
        Vec3 offset = vec3_scale(vec3_advance(view.ahead, right_of(view.ahead),
                                              SIDE * ((2.0 * column + 1) / COLUMNS - 1)),
                                 eye.first);
        for (int row = 0; row < ROWS; row++, offset = vec3_scale(offset, eye.ratio))
            add_point(&points, offset);
    }
    ground_sample(terrain, &points, simd_best());
    ground_find_forest(terrain, &points, simd_best());
    Thumbnail picture = {.altitude = fmaxf(points.height[0] - terrain->water_level, 0)};
    for (int column = 0; column < COLUMNS; column++)
        add_column(&picture, terrain, &points, column, eye);
    return picture;
}

/* From nearly 0 to 1, with diminishing returns past `enough`. */
static double score_share(double share, double enough)
{
    return 0.01 + share * share / (share * share + enough * enough);
}

/* A product, so that plenty of one thing cannot make up for the lack of another. */
static double score_view(const Terrain *terrain, Candidate view, Eye eye)
{
    Thumbnail picture = take_thumbnail(terrain, view, eye);
    double headroom = 1 - 0.95 * smoothstep((picture.skyline / TOP - 0.7) / 0.4);
    return score_share(picture.water, 0.22) * score_share(picture.snow, 0.025) *
           score_share(picture.sky, 0.15) * score_share(picture.forest, 0.08) *
           score_share(picture.meadow + 0.02, 0.02) * headroom * score_share(60, picture.altitude);
}

/* Keeps `best` in order, the highest score first. */
static void rank(Candidate *best, int count, Candidate candidate)
{
    for (int i = count - 1; i >= 0 && candidate.score > best[i].score; i--) {
        if (i + 1 < count)
            best[i + 1] = best[i];
        best[i] = candidate;
    }
}

/* Heights over the water, round the origin. */
typedef struct {
    float heights[MAP_SIDE][MAP_SIDE];
} Map;

static double map_coordinate(double index)
{
    return (index - MAP_SIDE / 2.0) * MAP_CELL;
}

static void sample_map(const Terrain *terrain, Map *map)
{
    for (int row = 0; row < MAP_SIDE; row++) {
        GroundPoints points = {.origin_z = map_coordinate(row), .footprint = 200};
        for (int column = 0; column < MAP_SIDE; column++)
            add_point(&points, vec3(map_coordinate(column), 0, 0));
        ground_sample(terrain, &points, simd_best());
        for (int column = 0; column < MAP_SIDE; column++)
            map->heights[row][column] = points.height[column] - terrain->water_level;
    }
}

/* How much snow shows from a cell of the map, if the next cell that way is water. */
static double visible_snow(const Terrain *terrain, const Map *map, Vec3 cell, Vec3 ahead)
{
    double horizon = 0, snow = 0;
    for (int step = 1; step < 16; step++) {
        int column = (int)(cell.x + step * ahead.x + 0.5),
            row = (int)(cell.z + step * ahead.z + 0.5);
        if (column < 0 || column >= MAP_SIDE || row < 0 || row >= MAP_SIDE)
            break;
        double height = map->heights[row][column], tangent = height / (step * MAP_CELL);
        if ((step == 1 && height > 0) || tangent > 0.85 * TOP)
            return 0;
        if (height + terrain->water_level > terrain->snow_line)
            snow += fmax(tangent - horizon, 0);
        horizon = fmax(horizon, tangent);
    }
    return snow;
}

static void suggest_shores(const Terrain *terrain, Candidate best[CANDIDATES])
{
    Map map;
    sample_map(terrain, &map);
    Vec3 headings[HEADINGS];
    for (int i = 0; i < HEADINGS; i++)
        headings[i] = heading((double)i / HEADINGS);
    for (int row = 0; row < MAP_SIDE; row++) {
        for (int column = 0; column + 1 < MAP_SIDE; column++) {
            const float *pair = &map.heights[row][column];
            if ((pair[0] < 0) == (pair[1] < 0))
                continue;
            Vec3 cell = vec3(column + (double)(pair[0] / (pair[0] - pair[1])), 0, row);
            Candidate shore = {.place = {map_coordinate(cell.x), 0, map_coordinate(row)}};
            for (int i = 0; i < HEADINGS; i++)
                rank(&shore, 1,
                     (Candidate){shore.place, headings[i],
                                 visible_snow(terrain, &map, cell, headings[i])});
            rank(best, CANDIDATES, shore);
        }
    }
}

static Candidate climb(const Terrain *terrain, Candidate best, Random *random)
{
    for (int i = 0; i < CLIMBING_STEPS; i++) {
        double reach = lerp(500, 80, (double)i / CLIMBING_STEPS);
        Candidate next = best;
        next.place.x += random_between(random, -reach, reach);
        next.place.z += random_between(random, -reach, reach);
        next.ahead = vec3_normalize(
            vec3_advance(best.ahead, right_of(best.ahead), random_between(random, -0.3, 0.3)));
        next.score = score_view(terrain, next, FLYING);
        rank(&best, 1, next);
    }
    return best;
}

static Candidate find_view(const Terrain *terrain)
{
    Candidate shores[CANDIDATES], finalists[FINALISTS], best = {.ahead = {0, 0, 1}};
    for (int i = 0; i < CANDIDATES; i++)
        shores[i] = finalists[i % FINALISTS] = best;
    suggest_shores(terrain, shores);
    for (int i = 0; i < CANDIDATES; i++) {
        shores[i].place = vec3_advance(shores[i].place, shores[i].ahead, -FOREGROUND / 3);
        shores[i].score = score_view(terrain, shores[i], FLYING);
        rank(finalists, FINALISTS, shores[i]);
    }
    Random random = {terrain->seed};
    for (int i = 0; i < FINALISTS; i++)
        rank(&best, 1, climb(terrain, finalists[i], &random));
    return best;
}

/* The best of the beaches that lie on rays from `view`. They are too low for trees to grow on. */
static Candidate find_beach(const Terrain *terrain, Candidate view)
{
    Candidate best = {view.place, view.ahead, 0};
    double level = terrain->water_level + BEACH_HEIGHT;
    for (int ray = 0; ray < SHORE_RAYS; ray++) {
        Vec3 step = vec3_scale(heading((double)ray / SHORE_RAYS), SHORE_STEP);
        GroundPoints points = {.origin_x = view.place.x, .origin_z = view.place.z, .footprint = 1};
        for (int i = 0; i < SHORE_STEPS; i++)
            add_point(&points, vec3_scale(step, i));
        ground_sample(terrain, &points, simd_best());
        int i = 1;
        while (i < SHORE_STEPS && (points.height[i] > level) == (points.height[0] > level))
            i++;
        if (i == SHORE_STEPS)
            continue;
        Candidate beach = {vec3_advance(view.place, step, i - (points.height[0] > level)),
                           view.ahead, 0};
        beach.score = score_view(terrain, beach, STANDING);
        rank(&best, 1, beach);
    }
    return best;
}

static Vec3 on_ground(const Terrain *terrain, Vec3 place)
{
    double scale = terrain->scale;
    place.y = ground_height_at(terrain, place.x * scale, place.z * scale) / scale;
    return place;
}

/* The tangent of the skyline that way. */
static double skyline_from(const Terrain *terrain, Vec3 place, Vec3 way)
{
    double level = on_ground(terrain, place).y, tangent = 0;
    for (int distance = 200; distance <= 3000; distance += 200)
        tangent = fmax(tangent, (on_ground(terrain, vec3_advance(place, way, distance)).y - level) /
                                    distance);
    return tangent;
}

/* On the side where the land is lower, and high enough that it does not shade the foreground. */
static Vec3 place_sun(const Terrain *terrain, Candidate view)
{
    Vec3 sides[2];
    double skylines[2];
    for (int i = 0; i < 2; i++) {
        sides[i] =
            vec3_rotate(view.ahead, WORLD_UP, angle_from_degrees(i ? SUN_BEARING : -SUN_BEARING));
        skylines[i] = fmax(
            skyline_from(terrain, view.place, sides[i]),
            skyline_from(terrain, vec3_advance(view.place, view.ahead, FOREGROUND / 2), sides[i]));
    }
    int side = skylines[1] < skylines[0];
    return vec3_normalize(
        vec3_advance(sides[side], WORLD_UP, clamp(1.3 * skylines[side], LOWEST_SUN, HIGHEST_SUN)));
}

Scenery viewpoint_search(const Terrain *terrain)
{
    Candidate view = find_view(terrain), beach = find_beach(terrain, view);
    return (Scenery){
        .in_air = {vec3_advance(on_ground(terrain, view.place), WORLD_UP, FLYING.eye_height),
                   view.ahead},
        .on_shore = {on_ground(terrain, beach.place), beach.ahead},
        .to_sun = place_sun(terrain, view)};
}
