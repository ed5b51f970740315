#include "import/geographic.h"

#include "math/angle.h"
#include "scene/measure/outliers.h"

static bool is_within(double low, double high, double limit)
{
    return low >= -limit && high <= limit;
}

/* Longitude may run from 0 to 360. */
static bool is_longitude_by_latitude(Bounds core)
{
    return is_within(core.min.x, core.max.x, 360) && is_within(core.min.y, core.max.y, 90);
}

static bool is_latitude_by_longitude(Bounds core)
{
    return is_within(core.min.x, core.max.x, 90) && is_within(core.min.y, core.max.y, 360);
}

/* Read as lengths it would be very tall and thin, and far from the z axis, and read as degrees it
 * is terrain. */
static bool looks_like_degrees(Bounds core)
{
    const double MIN_HEIGHT_RATIO = 1000, MAX_HEIGHT_RATIO = 1e6, MIN_OFFSET = 20;
    const double MAX_HEIGHT = 30000, MAX_ASPECT_RATIO = 100;
    Vec3 size = bounds_size(core), center = bounds_center(core);
    double width = fmax(size.x, size.y);
    return fmin(size.x, size.y) * MAX_ASPECT_RATIO > width && size.z > MIN_HEIGHT_RATIO * width &&
           size.z < MAX_HEIGHT_RATIO * width &&
           fmax(fabs(center.x), fabs(center.y)) > fmax(MIN_OFFSET * width, 1) &&
           is_within(core.min.z, core.max.z, MAX_HEIGHT);
}

/* From the radii of curvature of the WGS 84 ellipsoid. */
Vec3 geographic_metres_per_degree(double latitude)
{
    const double SEMI_MAJOR_AXIS = 6378137, ECCENTRICITY_SQUARED = 6.69437999014e-3;
    const double MAX_LATITUDE = 89.99; /* at a pole the scale would be zero */
    double angle = angle_from_degrees(fmin(fabs(latitude), MAX_LATITUDE));
    double sine = angle_sin(angle), w_squared = 1 - ECCENTRICITY_SQUARED * sine * sine;
    double prime_vertical = SEMI_MAJOR_AXIS / sqrt(w_squared);
    double meridional = prime_vertical * (1 - ECCENTRICITY_SQUARED) / w_squared;
    return vec3_scale(vec3(prime_vertical * angle_cos(angle), meridional, 0),
                      angle_from_degrees(1));
}

static bool convert_to_metres(Asset *asset, DrawItem *item, Error *error)
{
    Mesh *mesh = &asset->submeshes[item->mesh_id].mesh;
    Node *node = &asset->nodes[item->node - asset->nodes];
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        vec3_to_floats(vec3_multiply(mesh_position(mesh, i), asset->axis_scale),
                       mesh->positions + 3 * (size_t)i);
    Mat4 to_degrees = mat4_scaling(vec3_divide(vec3(1, 1, 1), asset->axis_scale));
    node->transform = mat4_multiply(to_degrees, node->transform);
    item->transform = mat4_multiply(to_degrees, item->transform);
    return meshlets_from_runs(mesh, error);
}

bool geographic_project(Model *model, DrawList *list, Error *error)
{
    const double MAX_COORDINATE = 1e30; /* a float must hold it in metres too */
    Asset *asset = &model->asset;
    Coordinates stated = asset->coordinates;
    double height_unit = asset->axis_scale.z;
    asset->coordinates = COORDINATES_LENGTHS;
    asset->axis_scale = vec3(1, 1, 1);
    if (stated == COORDINATES_LENGTHS || asset->instance_count != 1 || asset->point_count == 0 ||
        model->unit > 0 || !(bounds_radius(asset->bounds) < MAX_COORDINATE))
        return true;
    Bounds core = outliers_core(list);
    bool is_latitude_first = !is_longitude_by_latitude(core);
    if (is_latitude_first && !is_latitude_by_longitude(core)) {
        if (stated == COORDINATES_DEGREES)
            model_warn(model, "x and y are out of range for degrees, so they are drawn as lengths");
        return true;
    }
    if (stated == COORDINATES_UNKNOWN) {
        if (!looks_like_degrees(core))
            return true;
        model_warn(model, "x and y look like %s in degrees, so they are drawn in metres",
                   is_latitude_first ? "latitude and longitude" : "longitude and latitude");
    }
    Vec3 center = bounds_center(core);
    Vec3 metres = geographic_metres_per_degree(is_latitude_first ? center.x : center.y);
    asset->coordinates = COORDINATES_DEGREES;
    asset->axis_scale = is_latitude_first ? vec3(metres.y, metres.x, height_unit)
                                          : vec3(metres.x, metres.y, height_unit);
    model->unit = 1;
    model->up = AXIS_Z;
    return convert_to_metres(asset, list->items, error);
}
