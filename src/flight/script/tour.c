#include "flight/script/tour.h"

#include "flight/circuit.h"
#include "flight/script/route.h"
#include "flight/walkthrough.h"
#include "math/scalar.h"

static const double TURNTABLE_SECONDS = 12, INDOOR_FOV_DEGREES = 65;

/* In the terrain's metres a second. */
static const double CIRCUIT_SPEED = 100;

/* The camera banks as an aircraft would in gravity this strong, so half as much as a real one.
 * It pitches by a share of the climb and looks down a little, to keep the land in sight. */
static const double BANKING_GRAVITY = 20, PITCH_SHARE = 0.55, DIP = 0.05;

enum { TURNTABLE_CHECKS = 36 };

static bool add_waypoint(Flight *flight, const Waypoint *waypoint, TourChoice choice, Error *error)
{
    Camera camera = camera_new();
    camera_yaw(&camera, angle_from_degrees(waypoint->yaw));
    camera_pitch(&camera, angle_from_degrees(waypoint->pitch));
    camera_roll(&camera, angle_from_degrees(waypoint->roll));
    /* Set here, and not by a command, which would end the spline. */
    flight->end.view.camera.type = waypoint->type;
    if (choice.with_captions && waypoint->caption)
        flight->end.caption = waypoint->caption;
    Pose pose = {vec3_scale(waypoint->position, choice.scale), camera.look, camera.up};
    return flight_add(flight, &(Command){COMMAND_POSE, waypoint->seconds, .pose = pose}, error);
}

static void back_off_to_see_all(CameraState *state, const World *world)
{
    Camera turning = state->camera;
    double distance = 0;
    for (int i = 0; i < TURNTABLE_CHECKS; i++) {
        camera_yaw(&turning, 2 * M_PI / TURNTABLE_CHECKS);
        distance = fmax(distance, view_distance(&turning, world->bounds, &world->extremes,
                                                camera_state_lens(state)));
    }
    camera_walk(&state->camera, state->camera.target_distance - distance);
}

static bool add_turntable(Flight *flight, bool is_placed, Error *error)
{
    camera_state_set_type(&flight->end.view, flight->world, CAMERA_ORBIT);
    if (!is_placed)
        back_off_to_see_all(&flight->end.view, flight->world);
    Command turn = {COMMAND_MOVE, TURNTABLE_SECONDS, .motion.amounts[MOVE_YAW] = 2 * M_PI};
    return flight_add(flight, &turn, error);
}

static bool add_route(Flight *flight, TourChoice choice, Error *error)
{
    Route route = route_through(choice.scene);
    for (size_t i = 0; i < route.count; i++)
        if (!add_waypoint(flight, &route.waypoints[i], choice, error))
            return false;
    flight->end.caption = NULL;
    return true;
}

static Pose pose_on_circuit(const Circuit *circuit, int index, double scale)
{
    Vec3 here = circuit_point(circuit, index);
    Vec3 in = vec3_sub(here, circuit_point(circuit, index - 3));
    Vec3 out = vec3_sub(circuit_point(circuit, index + 3), here);
    Vec3 look = vec3_normalize(vec3_add(in, out));
    look.y = PITCH_SHARE * look.y - DIP;
    double seconds = vec3_length(out) / (CIRCUIT_SPEED * scale);
    Vec3 turn = vec3_sub(vec3_normalize(vec3_horizontal(out)), vec3_normalize(vec3_horizontal(in)));
    return (Pose){here, look,
                  vec3_advance(WORLD_UP, turn, CIRCUIT_SPEED / seconds / BANKING_GRAVITY)};
}

static bool add_circuit(Flight *flight, Error *error)
{
    const Terrain *terrain = &flight->world->environment.terrain;
    Circuit circuit;
    circuit_plan(&circuit, terrain, flight->world->aerial_home);
    flight->end.view.camera.type = CAMERA_AIRCRAFT;
    for (int i = 0; i <= CIRCUIT_POINTS; i++) {
        double way = vec3_distance(circuit_point(&circuit, i - 1), circuit_point(&circuit, i));
        Command command = {COMMAND_POSE, i > 0 ? way / (CIRCUIT_SPEED * terrain->scale) : 0,
                           .pose = pose_on_circuit(&circuit, i, terrain->scale)};
        if (!flight_add(flight, &command, error))
            return false;
    }
    return true;
}

/* Of a camera in the world, whose axes may have any lengths. */
static bool add_pose(Flight *flight, Camera camera, double seconds, Error *error)
{
    Camera own = camera_to_model_space(camera, &flight->world->space);
    Command command = {COMMAND_POSE, seconds, .pose = {own.position, own.look, own.up}};
    return flight_add(flight, &command, error);
}

/* Round a height grid, looking ahead and in toward its middle. */
static bool add_grid_circuit(Flight *flight, Error *error)
{
    const double SECONDS = 80, AHEAD = 0.33, BANK = 0.08;
    const World *world = flight->world;
    Circuit circuit;
    circuit_plan_within(&circuit, &world->environment.terrain, world->bounds);
    flight->end.view.camera.type = CAMERA_AIRCRAFT;
    for (int i = 0; i <= CIRCUIT_POINTS; i++) {
        Vec3 here = circuit_point(&circuit, i);
        Vec3 inward = vec3_normalize(vec3_sub(bounds_center(world->bounds), here));
        Vec3 ahead = vec3_horizontal(vec3_sub(circuit_point(&circuit, i + 3), here));
        Camera camera = camera_new();
        camera.position = here;
        camera.look = vec3_lerp(inward, vec3_normalize(ahead), AHEAD);
        camera.look.y = inward.y / 2 - DIP;
        camera.up = vec3_advance(WORLD_UP, vec3_horizontal(inward), BANK);
        if (!add_pose(flight, camera, i > 0 ? SECONDS / CIRCUIT_POINTS : 0, error))
            return false;
    }
    return true;
}

/* The way ahead of point `index`, level, or `fallback` where the walk doubles back or ends. */
static Vec3 way_ahead(const Walkthrough *walk, int index, int reach, Vec3 fallback)
{
    Vec3 way = vec3_sub(walk->points[int_min(index + reach, walk->count - 1)], walk->points[index]);
    return vec3_length(way) > walk->spacing ? vec3_normalize(way) : fallback;
}

/* Each step takes the same time, which keeps the curve close to its points. */
static bool add_walk(Flight *flight, const Walkthrough *walk, Error *error)
{
    const double EYE_HEIGHTS_A_SECOND = 0.55, LOOK_AHEAD = 1.5, TURN_RATE = 1, INDOOR_DIP = 0.15;
    double height = flight->world->eye_height;
    double seconds = walk->spacing / (EYE_HEIGHTS_A_SECOND * height);
    int reach = (int)clamp(LOOK_AHEAD * height / walk->spacing, 2, walk->count);
    Vec3 heading = way_ahead(walk, 0, reach, vec3(0, 0, 1));
    flight->end.view.camera.type = CAMERA_LAND;
    flight->end.view.fov = fmax(flight->end.view.fov, angle_from_degrees(INDOOR_FOV_DEGREES));
    for (int i = 0; i < walk->count; i++) {
        Vec3 way = way_ahead(walk, i, reach, heading);
        double turn = angle_of(vec3_dot(heading, way), vec3_cross(heading, way).y);
        double eased =
            clamp(turn * fmin(2 * seconds, 1), -TURN_RATE * seconds, TURN_RATE * seconds);
        heading = vec3_rotate(heading, WORLD_UP, eased);
        Camera camera = camera_new();
        camera.position = walk->points[i];
        camera.look = vec3_advance(heading, WORLD_UP, -INDOOR_DIP);
        if (!add_pose(flight, camera, i > 0 ? seconds : 0, error))
            return false;
    }
    return true;
}

/* With a cut to the walk's start, and one back to the turntable's. */
static bool add_walkthrough(Flight *flight, Error *error)
{
    CameraState outside = flight->end.view;
    Walkthrough walk;
    if (!walkthrough_plan(&walk, &flight->end.character, error) ||
        (walk.count > 0 && !add_walk(flight, &walk, error)))
        return false;
    flight->end.view = outside;
    return true;
}

static bool add_tour(Flight *flight, bool is_placed, TourChoice choice, Error *error)
{
    if (flight->world->is_model && world_has_terrain(flight->world) && !is_placed)
        return add_grid_circuit(flight, error);
    if (flight->world->is_model)
        return add_turntable(flight, is_placed, error);
    return world_has_terrain(flight->world) ? add_circuit(flight, error)
                                            : add_route(flight, choice, error);
}

static bool steers_in_first(const Script *script, size_t count)
{
    while (count > 0 && !command_steers(&script->commands[count - 1]))
        count--;
    return count > 0;
}

bool tour_plan_script(Flight *flight, const World *world, const Script *script, FlightState start,
                      TourChoice choice, Error *error)
{
    *flight = (Flight){.world = world, .end = start};
    for (size_t i = 0; i < script->count; i++) {
        const Command *command = &script->commands[i];
        if (command->kind == COMMAND_TOUR
                ? !add_tour(flight, steers_in_first(script, i), choice, error)
                : !flight_add(flight, command, error))
            return script_locate_error(command->place, error);
        if (command->kind == COMMAND_TOUR && flight->duration > SCRIPT_MAX_SECONDS) {
            error_set(error, "the flight lasts more than %d seconds", SCRIPT_MAX_SECONDS);
            return script_locate_error(command->place, error);
        }
    }
    return flight_finish(flight, error);
}

bool tour_plan(Flight *flight, const World *world, const Script *script, FlightState start,
               TourChoice choice, Error *error)
{
    if (!tour_plan_script(flight, world, script, start, choice, error))
        return false;
    flight->loops = true;
    bool is_placed = steers_in_first(script, script->count);
    flight->is_closed_spline =
        flight->segment_count == 0 && world_has_terrain(world) && !(world->is_model && is_placed);
    return add_tour(flight, is_placed, choice, error) &&
           (!choice.walks_inside || is_placed || add_walkthrough(flight, error));
}
