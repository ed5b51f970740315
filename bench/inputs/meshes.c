#include "meshes.h"

#include "math/scalar.h"

/* The ball is a blown-up cube, with `side` squares along each edge. */
typedef struct {
    int at[3]; /* each from 0 to `side` */
} GridPoint;

enum { STRIP_WIDTH = 8 };

/* The bottom's vertices come first, then the top's, then the rings between them. */
static uint32_t vertex_at(GridPoint point, int side)
{
    int x = point.at[0], y = point.at[1], z = point.at[2], row = side + 1;
    if (y == 0 || y == side)
        return (uint32_t)((y == 0 ? 0 : row * row) + z * row + x);
    int around = z == 0 || x == side ? x + z : 4 * side - x - z;
    return (uint32_t)(2 * row * row + (y - 1) * 4 * side + around);
}

static Vec3 position_at(GridPoint point, int side)
{
    double spread[3]; /* by equal angles, which evens out the squares */
    for (int axis = 0; axis < 3; axis++) {
        double t = 2.0 * point.at[axis] / side - 1;
        spread[axis] = t * (0.75 + 0.25 * t * t);
    }
    Vec3 v = vec3_normalize(vec3(spread[0], spread[1], spread[2]));
    double swell = angle_sin(7 * v.x + 1) * angle_sin(6 * v.y + 2) * angle_sin(8 * v.z + 3);
    double ripple = angle_sin(23 * v.x) * angle_sin(19 * v.y) * angle_sin(21 * v.z);
    return vec3_scale(v, 1 + 0.12 * swell + 0.03 * ripple);
}

static GridPoint point_on_face(int face, int u, int v, int side)
{
    int axis = face / 2, is_far = face % 2;
    GridPoint point = {{0}};
    point.at[axis] = is_far ? side : 0;
    point.at[(axis + 1) % 3] = is_far ? u : v;
    point.at[(axis + 2) % 3] = is_far ? v : u;
    return point;
}

static void place_face(Mesh *mesh, int face, int side)
{
    for (int v = 0; v <= side; v++)
        for (int u = 0; u <= side; u++) {
            GridPoint point = point_on_face(face, u, v, side);
            vec3_to_floats(position_at(point, side),
                           mesh->positions + 3 * (size_t)vertex_at(point, side));
        }
}

/* In narrow strips, so that a vertex is used again while it is still in the cache. */
static uint32_t *join_face(uint32_t *index, int face, int side)
{
    static const int CORNERS[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int strip = 0; strip < side; strip += STRIP_WIDTH)
        for (int v = 0; v < side; v++)
            for (int u = strip; u < int_min(strip + STRIP_WIDTH, side); u++)
                for (int i = 0; i < 6; i++)
                    *index++ = vertex_at(
                        point_on_face(face, u + CORNERS[i][0], v + CORNERS[i][1], side), side);
    return index;
}

static void smooth_normals(Mesh *mesh)
{
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Vec3 face = mesh_face_normal(mesh, triangle);
        for (size_t i = 0; i < 3; i++) {
            float *normal = mesh->normals + 3 * (size_t)mesh->indices[3 * (size_t)triangle + i];
            vec3_to_floats(vec3_add(vec3_from_floats(normal), face), normal);
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *normal = mesh->normals + 3 * i;
        vec3_to_floats(vec3_normalize(vec3_from_floats(normal)), normal);
    }
}

bool meshes_bumpy(Mesh *mesh, uint32_t about_triangles, Error *error)
{
    int side = (int)fmax(1, round(sqrt(about_triangles / 12.0)));
    uint32_t squares = 6 * (uint32_t)(side * side);
    if (!mesh_allocate(mesh, squares + 2, 2 * squares, MESH_NORMALS, error))
        return false;
    uint32_t *index = mesh->indices;
    for (int face = 0; face < 6; face++) {
        place_face(mesh, face, side);
        index = join_face(index, face, side);
    }
    smooth_normals(mesh);
    return true;
}

bool meshes_bumpy_cloud(Mesh *mesh, uint32_t about_points, Error *error)
{
    int side = (int)fmax(1, round(sqrt(about_points / 6.0)));
    if (!mesh_allocate(mesh, 6 * (uint32_t)(side * side) + 2, 0, 0, error))
        return false;
    for (int face = 0; face < 6; face++)
        place_face(mesh, face, side);
    return true;
}

static int band_level(double coordinate)
{
    return (int)(128 + 120 * angle_sin(7 * coordinate));
}

bool meshes_color(Mesh *mesh, Error *error)
{
    mesh->colors = mesh_allocate_numbers(mesh->vertex_count);
    if (!mesh->colors) {
        mesh_free(mesh);
        return error_out_of_memory(error);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 at = mesh_position(mesh, i);
        mesh->colors[i] = pixel_rgb(band_level(at.x), band_level(at.y), band_level(at.z));
    }
    return true;
}

const uint32_t MESHES_BOX[12][3] = {{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5},
                                    {0, 4, 5}, {0, 5, 1}, {2, 3, 7}, {2, 7, 6},
                                    {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3}};
