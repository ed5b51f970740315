#include "geometry/lod/preview.h"

#include "base/random.h"
#include "geometry/lod/mesh_writer.h"

#include <stdlib.h>

enum { PREVIEW_PRIMITIVES = 100000, FEWEST_PRIMITIVES = 4 * PREVIEW_PRIMITIVES };

/* Triangles scattered at random leave gaps unless they have this many times the surface's area. */
static const double OVERLAP = 2.5;

/* A thin triangle is widened before it is lengthened, so that it stays along its surface. */
static void enlarge(Vec3 corners[3], double factor)
{
    Vec3 longest = {0}, center = {0};
    for (int i = 0; i < 3; i++) {
        Vec3 edge = vec3_sub(corners[i], corners[(i + 1) % 3]);
        longest = vec3_dot(edge, edge) > vec3_dot(longest, longest) ? edge : longest;
        center = vec3_advance(center, corners[i], 1.0 / 3);
    }
    double slimness = vec3_length(vec3_triangle_normal(corners[0], corners[1], corners[2])) /
                      vec3_dot(longest, longest);
    double along = fmax(1, sqrt(factor * slimness)), across = factor / along;
    Vec3 axis = vec3_normalize(longest);
    for (int i = 0; i < 3; i++) {
        Vec3 offset = vec3_sub(corners[i], center);
        corners[i] = vec3_advance(vec3_advance(center, offset, across), axis,
                                  vec3_dot(offset, axis) * (along - across));
    }
}

static void copy_triangle(MeshWriter *writer, const Mesh *mesh, uint32_t triangle, double factor)
{
    Vec3 corners[3];
    uint32_t vertices[3];
    for (int i = 0; i < 3; i++)
        corners[i] = mesh_corner(mesh, triangle, i);
    if (factor > 1)
        enlarge(corners, factor);
    for (int i = 0; i < 3; i++) {
        vertices[i] = writer->mesh->vertex_count;
        mesh_writer_add_vertex(writer, corners[i], mesh_attributes_at(mesh, triangle, i));
    }
    mesh_writer_add_triangle(writer, vertices);
}

/* Each triangle is kept with a probability in proportion to its area, and a large one for certain.
 */
static void sample_triangles(MeshWriter *writer, const Mesh *mesh)
{
    enum { ESTIMATE_SAMPLES = 8192 };
    Random random = {0};
    double mean = 0;
    for (int i = 0; i < ESTIMATE_SAMPLES; i++)
        mean += vec3_length(mesh_face_normal(
                    mesh, (uint32_t)(random_bits(&random) % mesh->triangle_count))) /
                ESTIMATE_SAMPLES;
    double share = mean * mesh->triangle_count / PREVIEW_PRIMITIVES, owed = 0;
    for (uint32_t i = 0; i < mesh->triangle_count && share > 0; i++) {
        double area = vec3_length(mesh_face_normal(mesh, i));
        if (area >= share) {
            copy_triangle(writer, mesh, i, 1);
        } else if ((owed += area) >= share && area > 0) {
            owed -= share * random_between(&random, 0.5, 1.5);
            copy_triangle(writer, mesh, i, OVERLAP * share / area);
        }
    }
}

static void sample_points(MeshWriter *writer, const Mesh *mesh)
{
    Random random = {0};
    uint32_t step = mesh->vertex_count / PREVIEW_PRIMITIVES;
    for (uint32_t first = 0; first + step <= mesh->vertex_count; first += step) {
        uint32_t point = first + (uint32_t)(random_bits(&random) % step);
        mesh_writer_add_vertex(writer, mesh_position(mesh, point),
                               mesh_attributes_at(mesh, point, 0));
    }
}

bool preview_build(Mesh *mesh, Error *error)
{
    if (mesh_primitive_count(mesh) < FEWEST_PRIMITIVES || mesh->kind == PRIMITIVE_LINES ||
        mesh->meshlets.nodes || mesh->meshlets.simplified)
        return true;
    Mesh *preview = mesh->meshlets.simplified = calloc(1, sizeof *preview);
    if (!preview)
        return error_out_of_memory(error);
    preview->kind = mesh->kind;
    MeshWriter writer = {.mesh = preview, .attributes = mesh_copy_attributes(mesh)};
    (mesh->kind == PRIMITIVE_POINTS ? sample_points : sample_triangles)(&writer, mesh);
    return writer.failed ? error_out_of_memory(error) : meshlets_from_runs(preview, error);
}
