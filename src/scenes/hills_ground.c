#include "scenes/hills_ground.h"

#include "geometry/generate.h"
#include "math/noise.h"
#include "math/scalar.h"

enum { SPOKES = 150, RINGS = 84, NOISE_PERIOD = 251 };

static const Vec3 GRASS = {76, 142, 64}, MEADOW = {128, 174, 72}, FOREST = {40, 96, 58};
static const Vec3 SAND = {228, 208, 152}, ROCK = {122, 114, 120}, SNOW = {250, 250, 255};

/* From 0 at `from` to 1 at `to`, which may be the lesser. */
static double ramp(double value, double from, double to)
{
    return smoothstep((value - from) / (to - from));
}

static double distance(double x, double z)
{
    return sqrt(x * x + z * z);
}

/* The rotation hides the noise's lattice. */
static double rotated_noise(double x, double z, double width)
{
    return value_noise((0.8 * x + 0.6 * z) / width + 7.3, (0.8 * z - 0.6 * x) / width + 3.1,
                       NOISE_PERIOD);
}

static double ridged_noise(double x, double z, double width)
{
    double crest = 1 - fabs(rotated_noise(x, z, width));
    return crest * crest;
}

static double natural_height(double x, double z)
{
    double out = distance(x, z);
    double hills = 2 + (3 + 11 * ramp(out, 40, 160)) *
                           (rotated_noise(x, z, 58) + 0.35 * rotated_noise(z, x, 23));
    double peaks =
        95 * ridged_noise(x, z, 210) + 42 * ridged_noise(z, x, 90) + 12 * rotated_noise(x, z, 37);
    double shore = fmin(distance(x + 50, z + 2), distance(x + 75, z - 105) - 38);
    double lake = ramp(shore + 9 * rotated_noise(x, z, 27), 62, 20);
    return lerp(hills + peaks * ramp(out, 130, 520), -9, fmax(lake, ramp(out, 600, 800)));
}

double hills_ground_height(double x, double z)
{
    double approach = -1.5 * ramp(z, -20, -47);
    double off_path = distance(x, z - clamp(z, -60, 0)) - 4, off_knoll = distance(x, z) - 19;
    return lerp(approach, natural_height(x, z), ramp(fmin(off_path, off_knoll), 0, 20));
}

static Pixel color_at(Vec3 at, Vec3 normal)
{
    double blotches = rotated_noise(at.x, at.z, 17) + 0.6 * rotated_noise(at.z, at.x, 4.5);
    double height = at.y + 14 * rotated_noise(at.z, at.x, 41);
    Vec3 color = vec3_lerp(GRASS, MEADOW, ramp(blotches, -0.8, 1.3));
    color = vec3_lerp(color, FOREST, ramp(height, 8, 30));
    color = vec3_lerp(color, ROCK, fmax(ramp(normal.y, 0.84, 0.7), ramp(height, 45, 75)));
    color = vec3_lerp(color, SNOW, ramp(height, 88, 100));
    color = vec3_lerp(color, SAND, ramp(at.y - HILLS_WATER_LEVEL, 1.3, 0.4));
    return pixel_rgb((int)color.x, (int)color.y, (int)color.z);
}

static void lift_vertex(Mesh *mesh, uint32_t vertex)
{
    Vec3 at = mesh_position(mesh, vertex);
    at.y = hills_ground_height(at.x, at.z);
    vec3_to_floats(at, mesh->positions + 3 * (size_t)vertex);
    vec3_to_floats(vec3(0, 0, 0), mesh->normals + 3 * (size_t)vertex);
}

/* Normals come from the triangles. The heights have crests finer than the mesh, so their own slope
 * can face away from a triangle, which would then be lit from below. */
static void add_face_normal(Mesh *mesh, uint32_t triangle)
{
    Vec3 face = vec3_normalize(mesh_face_normal(mesh, triangle));
    for (size_t i = 0; i < 3; i++) {
        float *sum = mesh->normals + 3 * (size_t)mesh->indices[3 * (size_t)triangle + i];
        vec3_to_floats(vec3_add(vec3_from_floats(sum), face), sum);
    }
}

static void finish_vertex(Mesh *mesh, uint32_t vertex)
{
    float *sum = mesh->normals + 3 * (size_t)vertex;
    Vec3 normal = vec3_normalize(vec3_from_floats(sum));
    vec3_to_floats(normal, sum);
    mesh->colors[vertex] = color_at(mesh_position(mesh, vertex), normal);
}

bool hills_ground_mesh(Mesh *mesh, Error *error)
{
    /* A disc whose rings widen with distance, so that triangles look alike from the middle. */
    Point2 rings[RINGS] = {{0}};
    for (int i = RINGS - 2; i >= 0; i--)
        rings[i].x = rings[i + 1].x + fmax(2.4, 0.05 * rings[i + 1].x);
    if (!generate_lathe(mesh, (Outline){rings, RINGS}, SPOKES, MESH_NORMALS | MESH_COLORS, error))
        return false;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        lift_vertex(mesh, vertex);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        add_face_normal(mesh, triangle);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        finish_vertex(mesh, vertex);
    return true;
}
