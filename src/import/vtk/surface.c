#include "import/vtk/surface.h"

#include "base/array.h"
#include "base/random.h"

#include <stdlib.h>

void surface_free(Surface *surface)
{
    for (int i = 0; i < 3; i++) {
        free(surface->primitives[i].points.items);
        free(surface->primitives[i].cells.items);
    }
    free(surface->ring.items);
    free(surface->order.items);
    free(surface->positions);
    triangulator_free(&surface->triangulator);
}

static bool add_primitive(Surface *surface, const uint32_t *points, size_t count, Error *error)
{
    Primitives *primitives = &surface->primitives[count - 1];
    if (primitives->cells.count == MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles, lines or points", error);
    return vtk_indices_append(&primitives->points, points, count, error) &&
           vtk_indices_add(&primitives->cells, surface->cell, error);
}

static bool add_segment(Surface *surface, uint32_t a, uint32_t b, Error *error)
{
    return add_primitive(surface, (uint32_t[]){a, b}, 2, error);
}

/* Collapsed cells and strips repeat points, and those triangles are left out. */
static bool add_triangle(Surface *surface, uint32_t a, uint32_t b, uint32_t c, Error *error)
{
    bool is_reversed = surface->is_reversed;
    return a == b || b == c || c == a ||
           add_primitive(surface, (uint32_t[]){a, is_reversed ? c : b, is_reversed ? b : c}, 3,
                         error);
}

/* The triangulator takes indices into positions, which a grid's points do not have. */
static bool gather_positions(Surface *surface, const uint32_t *corners, size_t count, Error *error)
{
    if (!ARRAY_RESERVE(surface->positions, surface->position_capacity, 3 * count + MESH_PADDING))
        return error_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        vec3_to_floats(points_at(surface->points, corners[i]), surface->positions + 3 * i);
    for (size_t i = surface->order.count; i < count; i++)
        if (!vtk_indices_add(&surface->order, i, error))
            return false;
    return true;
}

static bool add_polygon(Surface *surface, const uint32_t *corners, size_t count, Error *error)
{
    if (count <= 3)
        return count < 3 || add_triangle(surface, corners[0], corners[1], corners[2], error);
    if (count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles", error);
    if (!gather_positions(surface, corners, count, error))
        return false;
    const uint32_t *order = triangulate_polygon(&surface->triangulator, surface->positions,
                                                surface->order.items, count, error);
    for (size_t i = 0; order && i < count - 2; i++, order += 3)
        if (!add_triangle(surface, corners[order[0]], corners[order[1]], corners[order[2]], error))
            return false;
    return order;
}

/* A quad with middle points on two opposite edges is two quads. */
static bool add_halves(Surface *surface, const uint32_t corners[4], const uint32_t middles[4],
                       Error *error)
{
    size_t first = middles[0] == FACE_NO_POINT;
    for (size_t edge = first; edge < 4; edge += 2) {
        uint32_t half[] = {middles[edge], corners[(edge + 1) % 4], corners[(edge + 2) % 4],
                           middles[(edge + 2) % 4]};
        if (!add_polygon(surface, half, 4, error))
            return false;
    }
    return true;
}

/* A quadratic face is a triangle at each corner, and the polygon of its middle points. That is a
 * fan if the face has a centre. */
static bool add_face(Surface *surface, Cell cell, const Face *face, Error *error)
{
    size_t count = face->count;
    if (cell.type->middle_count == 0)
        return add_polygon(surface, face->corners, count, error);
    uint32_t middles[SHAPE_MAX_FACE_CORNERS] = {0}, center = cell_face_center(cell, face);
    for (size_t i = 0; i < count; i++)
        middles[i] = cell_face_middle(cell, face, i);
    if (middles[0] == FACE_NO_POINT || middles[1] == FACE_NO_POINT)
        return add_halves(surface, face->corners, middles, error);
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        if (!add_triangle(surface, middles[before], face->corners[i], middles[i], error) ||
            (center != FACE_NO_POINT &&
             !add_triangle(surface, middles[before], middles[i], center, error)))
            return false;
    return center != FACE_NO_POINT || add_polygon(surface, middles, count, error);
}

/* Six times the signed volume of the cone from `apex` to the face. */
static double cone_volume(const Points *points, const Face *face, Vec3 apex)
{
    double volume = 0;
    for (size_t i = 2; i < face->count; i++) {
        Vec3 first = points_at(points, face->corners[0]);
        Vec3 normal = vec3_triangle_normal(first, points_at(points, face->corners[i - 1]),
                                           points_at(points, face->corners[i]));
        volume += vec3_dot(normal, vec3_sub(first, apex));
    }
    return volume;
}

static uint64_t hash_edge(uint64_t from, uint64_t to)
{
    return random_bits(&(Random){from << 32 | to});
}

typedef struct {
    Vec3 center;
    bool is_consistent; /* its faces all wind the same way */
    double volume;      /* negative if they wind inward */
} Winding;

/* Faces wind the same way if each edge is passed once in each direction. */
static Winding find_winding(const Points *points, Cell cell)
{
    Vec3 sum = {0};
    double count = 0;
    uint64_t imbalance = 0;
    for (Face face = {0}; cell_next_face(cell, &face);)
        for (size_t i = 0, before = face.count - 1; i < face.count; before = i++, count++) {
            uint32_t from = face.corners[before], to = face.corners[i];
            sum = vec3_add(sum, points_at(points, to));
            imbalance += hash_edge(from, to) - hash_edge(to, from);
        }
    Winding winding = {vec3_scale(sum, 1 / fmax(count, 1)), imbalance == 0, 0};
    for (Face face = {0}; cell_next_face(cell, &face);)
        winding.volume += cone_volume(points, &face, winding.center);
    return winding;
}

/* A polyhedron's faces may wind any way. They are then turned away from its centre. */
static bool add_solid(Surface *surface, Cell cell, const bool *is_exposed, Error *error)
{
    Winding winding = {0};
    bool has_winding = false;
    surface->has_solids = true;
    for (Face face = {0}; cell_next_face(cell, &face);) {
        if (!is_exposed[face.number - 1])
            continue;
        if (!has_winding)
            winding = find_winding(surface->points, cell);
        has_winding = true;
        surface->is_reversed = winding.is_consistent
                                   ? winding.volume < 0
                                   : cone_volume(surface->points, &face, winding.center) < 0;
        if (!add_face(surface, cell, &face, error))
            return false;
    }
    return true;
}

static bool add_curve(Surface *surface, Cell cell, Error *error)
{
    uint32_t from = cell.points[0];
    for (size_t i = 2; i < cell.count; from = cell.points[i++])
        if (!add_segment(surface, from, cell.points[i], error))
            return false;
    return add_segment(surface, from, cell.points[1], error);
}

static bool add_curved_polygon(Surface *surface, Cell cell, Error *error)
{
    VtkIndices *ring = &surface->ring;
    size_t half = cell.count / 2;
    ring->count = 0;
    for (size_t i = 0; i < half; i++)
        if (!vtk_indices_append(ring, (uint32_t[]){cell.points[i], cell.points[half + i]}, 2,
                                error))
            return false;
    return add_polygon(surface, ring->items, ring->count, error);
}

/* Vertices, a polyline or a strip: each `size` points in a row are a primitive. */
static bool add_run(Surface *surface, Cell cell, size_t size, Error *error)
{
    for (size_t i = 0; i + size <= cell.count; i++) {
        const uint32_t *points = cell.points + i;
        surface->is_reversed = i % 2;
        if (!(size == 3 ? add_triangle(surface, points[0], points[1], points[2], error)
                        : add_primitive(surface, points, size, error)))
            return false;
    }
    return true;
}

bool surface_add_cell(Surface *surface, Cell cell, size_t index, const bool *is_exposed,
                      Error *error)
{
    Face face = {0};
    surface->cell = (uint32_t)index;
    surface->is_reversed = false;
    switch (cell.type->form) {
    case FORM_VERTICES:
        return add_run(surface, cell, 1, error);
    case FORM_POLYLINE:
        return add_run(surface, cell, 2, error);
    case FORM_STRIP:
        return add_run(surface, cell, 3, error);
    case FORM_SEGMENT:
        return add_segment(surface, cell.points[0], cell.points[1], error);
    case FORM_CURVE:
        return add_curve(surface, cell, error);
    case FORM_CURVED_POLYGON:
        return add_curved_polygon(surface, cell, error);
    case FORM_POLYGON:
    case FORM_FACE:
        return !cell_next_face(cell, &face) || add_face(surface, cell, &face, error);
    case FORM_SOLID:
    case FORM_POLYHEDRON:
        return add_solid(surface, cell, is_exposed, error);
    case FORM_UNKNOWN:
        surface->has_unknown = true;
        surface->unknown_type = cell.type_number;
        break;
    case FORM_EMPTY:
        break;
    }
    return true;
}
