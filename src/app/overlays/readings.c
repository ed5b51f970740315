#include "app/overlays/readings.h"

#include "base/array.h"
#include "terrain/ground.h"

static const double HOLD_SECONDS = 0.2;

static double height_over_ground(CollisionWorld *collision, Vec3 position)
{
    const Terrain *terrain = &collision_world_list(collision)->environment.terrain;
    if (terrain->kind != TERRAIN_NONE)
        return position.y - ground_height_at(terrain, position.x, position.z);
    RayHit hit;
    Ray down = {position, vec3(0, -1, 0), 0, INFINITY};
    return collision_cast_ray(collision, down, &hit) ? hit.distance : NAN;
}

double readings_unit(const Document *document)
{
    const Terrain *terrain = &document->world.environment.terrain;
    return terrain->kind == TERRAIN_MOUNTAINS ? 1 / terrain->scale : document->unit;
}

static Vec3 position_at(const Document *document, double seconds)
{
    return flight_state_at(&document->flight, seconds).view.camera.position;
}

Readings readings_of_flight(const Document *document, double seconds)
{
    const double STEP = 0.01;
    /* As in gauges_read(), the slower of two intervals is true. */
    double start = fmax(seconds - 2 * STEP, 0);
    Vec3 middle = position_at(document, start + STEP);
    Vec3 first = vec3_sub(middle, position_at(document, start)),
         second = vec3_sub(position_at(document, start + 2 * STEP), middle);
    Vec3 step = vec3_length(first) < vec3_length(second) ? first : second;
    return (Readings){.unit = readings_unit(document),
                      .speed = vec3_length(step) / STEP,
                      .climb = step.y / STEP,
                      .height =
                          height_over_ground(document->collision, position_at(document, seconds))};
}

static void take_sample(Gauges *gauges, GaugeSample sample)
{
    Gauges next = {.is_moving = !sample.is_still, .time = sample.time, .position = sample.position};
    if (gauges->is_moving && next.is_moving) {
        Vec3 velocity = vec3_scale(vec3_sub(sample.position, gauges->position),
                                   1 / (sample.time - gauges->time));
        next.speeds[0] = vec3_length(velocity);
        next.climbs[0] = velocity.y;
        next.speeds[1] = gauges->speeds[0];
        next.climbs[1] = gauges->climbs[0];
    }
    next.height = sample.collision ? height_over_ground(sample.collision, sample.position) : NAN;
    *gauges = next;
}

void gauges_read(Gauges *gauges, GaugeSample sample, Readings *readings)
{
    if (sample.is_still || !gauges->is_moving || sample.time - gauges->time >= HOLD_SECONDS)
        take_sample(gauges, sample);
    /* A jump to another place spoils only one interval, so the slower of two is true. */
    int slower = gauges->speeds[1] < gauges->speeds[0];
    readings->speed = gauges->speeds[slower];
    readings->climb = gauges->climbs[slower];
    readings->height = gauges->height;
}

/* Two digits, or all before the point. */
static Quantity quantity(double value, const char *suffix)
{
    Quantity out;
    double size = fabs(value);
    swprintf(out.text, ARRAY_LENGTH(out.text),
             size >= 9.95 && size < 1e6   ? L"%.0f%s"
             : size >= 0.995 && size < 10 ? L"%.1f%s"
                                          : L"%.2g%s",
             value + 0.0, suffix);
    return out;
}

Quantity quantity_of_length(double length, double unit)
{
    double metres = length * unit;
    if (unit == 0)
        return quantity(length, "");
    if (fabs(metres) >= 9999.5)
        return quantity(metres / 1000, " km");
    if (fabs(metres) < 0.995 && metres != 0)
        return quantity(round(metres * 1e5) / 100, " mm");
    return quantity(metres, " m");
}

Quantity quantity_of_speed(double speed, double unit)
{
    const double KM_PER_HOUR = 3.6;
    double metres = speed * unit;
    if (unit == 0)
        return quantity(speed, "/s");
    if (metres < 0.1 && unit < 0.1)
        return quantity(round(metres * 1e4) / 10, " mm/s");
    return quantity(round(metres * KM_PER_HOUR * 10) / 10, " km/h");
}

Quantity quantity_of_round_length(double length, double unit)
{
    Quantity out;
    double metres = length * unit;
    if (unit == 0)
        swprintf(out.text, ARRAY_LENGTH(out.text), L"%g", length);
    else if (metres > 999)
        swprintf(out.text, ARRAY_LENGTH(out.text), L"%g km", metres / 1000);
    else if (metres > 0.999)
        swprintf(out.text, ARRAY_LENGTH(out.text), L"%g m", metres);
    else
        swprintf(out.text, ARRAY_LENGTH(out.text), L"%g mm", metres * 1000);
    return out;
}
