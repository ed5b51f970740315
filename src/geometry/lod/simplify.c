#include "geometry/lod/simplify.h"

#include "base/array.h"

#include <stdlib.h>

enum { SAMPLED_EDGES = 63, MOST_TRIES = 5 };

/* Cells start at this many typical edges, and grow until no more than a share of the primitives is
 * left. */
static const float EDGES_PER_CELL = 2.1F, LEAST_GROWTH = 1.6F, LEAST_RETRY_GROWTH = 1.3F,
                   MOST_LEFT = 0.45F;

/* A level that has lost all its area, as sparse foliage may, has this many more cells of error. */
static const double LOST_AREA_PENALTY = 4;

/* In cells, along the longest edge. A small triangle is too small to show a crease, and a large one
 * shows its own colours and its own flatness. */
static const double SMALL_TRIANGLE = 1.5, LARGE_TRIANGLE = 4;

/* A corner whose normal has a smaller cosine with its cluster's is on a crease. */
static const double CREASE_COSINE = 0.8, FLAT_COSINE = 0.999;

/* A corner whose texture coordinates are more cells than this from its cluster's is on a seam. */
static const double SEAM_CELLS = 1.5;

/* Weighted by area. */
struct AttributeSum {
    VertexAttributes majority; /* by colour and uv, for a mesh that shows data */
    double lead;
    Vec3 normal;
    double uv[2][2], color[4], weight;
};

/* The median of some triangles' shortest edges, which are the first to collapse. A point's
 * neighbour is the next one in the meshlets. */
static float typical_edge(const Piece *piece)
{
    double lengths[SAMPLED_EDGES];
    for (size_t i = 0; i < SAMPLED_EDGES; i++) {
        const PiecePrimitive *from =
            &piece->primitives[i * (piece->primitive_count - 1) / SAMPLED_EDGES];
        const PiecePrimitive *to = from + (piece->kind == PRIMITIVE_POINTS);
        lengths[i] = INFINITY;
        for (int k = 0; k < 3; k++) {
            double length =
                vec3_distance(piece_corner(piece, from, k), piece_corner(piece, to, (k + 1) % 3));
            lengths[i] = length > 0 && length < lengths[i] ? length : lengths[i];
        }
    }
    array_sort_numbers(lengths, SAMPLED_EDGES);
    return (float)lengths[SAMPLED_EDGES / 2];
}

static const Mesh *source_of(const Simplifier *simplifier, const PiecePrimitive *primitive)
{
    return primitive->is_simplified ? simplifier->writer.mesh : simplifier->mesh;
}

static Vec3 face_normal(const Piece *piece, const PiecePrimitive *primitive)
{
    return vec3_triangle_normal(piece_corner(piece, primitive, 0),
                                piece_corner(piece, primitive, 1),
                                piece_corner(piece, primitive, 2));
}

/* Of unit length, and on the side of `face`, which is too and stands in for a missing one. */
static Vec3 shading_normal(Vec3 own, Vec3 face)
{
    double agreement = vec3_dot(own, face);
    return fabs(agreement) > 0 && isfinite(agreement)
               ? vec3_scale(own, copysign(1, agreement) / vec3_length(own))
               : face;
}

/* Its colours or uvs may stand for classes, of which a mean would be another class. */
static bool shows_data(const Mesh *mesh)
{
    return mesh->values || mesh->face_values;
}

/* Boyer and Moore's majority vote, with weights. */
static void vote(AttributeSum *sum, VertexAttributes own, double weight)
{
    bool agrees = own.color == sum->majority.color && own.uv[0][0] == sum->majority.uv[0][0] &&
                  own.uv[0][1] == sum->majority.uv[0][1];
    sum->lead += agrees ? weight : -weight;
    if (sum->lead < 0) {
        sum->majority = own;
        sum->lead = -sum->lead;
    }
}

/* Returns twice the area of the piece's triangles. */
static double sum_attributes(Simplifier *simplifier)
{
    const Piece *piece = &simplifier->piece;
    bool is_cloud = piece->kind == PRIMITIVE_POINTS;
    double area = 0;
    memset(simplifier->sums, 0, piece->octants.count * sizeof *simplifier->sums);
    for (const PiecePrimitive *primitive = piece->primitives;
         primitive < piece->primitives + piece->primitive_count; primitive++) {
        Vec3 face = face_normal(piece, primitive);
        double weight = is_cloud ? 1 : vec3_length(face);
        area += weight;
        face = vec3_scale(face, 1 / weight);
        for (int k = 0; k < (is_cloud ? 1 : 3) && weight > 0; k++) {
            VertexAttributes own =
                mesh_attributes_at(source_of(simplifier, primitive), primitive->index, k);
            AttributeSum *sum = &simplifier->sums[piece->vertices[primitive->corners[k]].cluster];
            if (shows_data(simplifier->mesh))
                vote(sum, own, weight);
            sum->normal = vec3_advance(sum->normal, shading_normal(own.normal, face), weight);
            for (int i = 0; i < 4; i++)
                sum->uv[i / 2][i % 2] += own.uv[i / 2][i % 2] * weight;
            for (int i = 0; i < 4; i++)
                sum->color[i] += pixel_channel(own.color, i) * weight;
            sum->weight += weight;
        }
    }
    return area;
}

static VertexAttributes mean_of(const Mesh *mesh, const AttributeSum *sum,
                                VertexAttributes otherwise)
{
    if (!(sum->weight > 0 && isfinite(sum->weight)))
        return otherwise;
    double share = 1 / sum->weight;
    VertexAttributes mean = shows_data(mesh) ? sum->majority : (VertexAttributes){0};
    mean.normal = vec3_normalize(sum->normal);
    if (shows_data(mesh))
        return mean;
    for (int i = 0; i < 4; i++)
        mean.uv[i / 2][i % 2] = (float)(sum->uv[i / 2][i % 2] * share);
    for (int i = 0; i < 4; i++)
        mean.color |= (Pixel)(sum->color[i] * share + 0.5) << 8 * i;
    return mean;
}

static double uv_distance(const float a[2], const float b[2])
{
    return vec3_length(vec3(a[0] - b[0], a[1] - b[1], 0));
}

/* A surviving triangle as it was, and what its corners' attributes are judged by. */
typedef struct {
    VertexAttributes own[3];
    Vec3 face;               /* of unit length */
    double seam_distance[2]; /* in each set of texture coordinates */
    bool is_small, is_large;
} Survivor;

static Survivor examine(const Simplifier *simplifier, const PiecePrimitive *triangle,
                        float cell_size)
{
    const Piece *piece = &simplifier->piece;
    Survivor survivor = {.is_small = true, .face = vec3_normalize(face_normal(piece, triangle))};
    for (int k = 0; k < 3; k++)
        survivor.own[k] = mesh_attributes_at(source_of(simplifier, triangle), triangle->index, k);
    for (int k = 0; k < 3; k++) {
        double cells = vec3_distance(piece_corner(piece, triangle, k),
                                     piece_corner(piece, triangle, (k + 1) % 3)) /
                       cell_size;
        for (int set = 0; set < (simplifier->mesh->second_uvs ? 2 : 1); set++) {
            double uv_per_cell =
                uv_distance(survivor.own[k].uv[set], survivor.own[(k + 1) % 3].uv[set]) / cells;
            survivor.seam_distance[set] =
                fmax(survivor.seam_distance[set], SEAM_CELLS * uv_per_cell);
        }
        survivor.is_small &= cells < SMALL_TRIANGLE;
        survivor.is_large |= cells > LARGE_TRIANGLE;
    }
    return survivor;
}

/* Replaces the survivor's attributes with its clusters' means, except where those would show. */
static void choose_attributes(const Simplifier *simplifier, const uint32_t clusters[3],
                              Survivor *survivor)
{
    int flat_corners = 0;
    for (int k = 0; k < 3; k++) {
        VertexAttributes *own = &survivor->own[k],
                         mean = mean_of(simplifier->mesh, &simplifier->sums[clusters[k]], *own);
        bool has_normal = vec3_dot(own->normal, own->normal) > 0;
        own->normal = shading_normal(own->normal, survivor->face);
        if ((has_normal || !survivor->is_large) &&
            vec3_dot(own->normal, mean.normal) > (survivor->is_small ? 0 : CREASE_COSINE))
            own->normal = mean.normal;
        else
            flat_corners += vec3_dot(own->normal, survivor->face) > FLAT_COSINE;
        if (!survivor->is_large)
            own->color = mean.color;
        for (int set = 0; set < 2; set++)
            if (shows_data(simplifier->mesh)
                    ? !survivor->is_large
                    : uv_distance(own->uv[set], mean.uv[set]) <= survivor->seam_distance[set])
                memcpy(own->uv[set], mean.uv[set], sizeof mean.uv[set]);
    }
    /* Flat faces need no normals, and so share their vertices. */
    for (int k = 0; k < 3 && flat_corners == 3; k++)
        survivor->own[k].normal = vec3(0, 0, 0);
}

/* Returns its index, counted from the level's first vertex. */
static uint32_t write_vertex(Simplifier *simplifier, uint32_t cluster, VertexAttributes attributes)
{
    Position normal;
    vec3_to_floats(attributes.normal, normal.xyz);
    uint32_t hash = position_hash(normal) ^
                    position_hash((Position){{attributes.uv[0][0], attributes.uv[0][1], 1}});
    if (simplifier->mesh->second_uvs)
        hash ^= position_hash((Position){{2, attributes.uv[1][0], attributes.uv[1][1]}});
    uint32_t next = simplifier->vertices.count;
    uint32_t vertex =
        numbering_add(&simplifier->vertices, (NumberingKey){{cluster, attributes.color, hash}});
    if (vertex == next)
        mesh_writer_add_vertex(&simplifier->writer, simplifier->piece.clusters[cluster].position,
                               attributes);
    return vertex;
}

/* Returns twice their area. */
static double write_triangles(Simplifier *simplifier, float cell_size)
{
    const Piece *piece = &simplifier->piece;
    const Mesh *simplified = simplifier->writer.mesh;
    uint32_t first = simplified->vertex_count;
    double area = 0;
    for (uint32_t i = 0; i < piece->triangles.count && !simplifier->writer.failed; i++) {
        const PiecePrimitive *triangle = &piece->primitives[piece->survivors[i]];
        Survivor survivor = examine(simplifier, triangle, cell_size);
        uint32_t clusters[3], vertices[3];
        for (int k = 0; k < 3; k++)
            clusters[k] = piece->vertices[triangle->corners[k]].cluster;
        choose_attributes(simplifier, clusters, &survivor);
        for (int k = 0; k < 3; k++)
            vertices[k] = first + write_vertex(simplifier, clusters[k], survivor.own[k]);
        mesh_writer_add_triangle(&simplifier->writer, vertices);
        if (!simplifier->writer.failed)
            area += vec3_length(mesh_face_normal(simplified, simplified->triangle_count - 1));
    }
    return area;
}

static void write_points(Simplifier *simplifier)
{
    for (uint32_t i = 0; i < simplifier->piece.octants.count; i++)
        mesh_writer_add_vertex(
            &simplifier->writer, simplifier->piece.clusters[i].position,
            mean_of(simplifier->mesh, &simplifier->sums[i], (VertexAttributes){0}));
}

/* Returns the level's error. */
static float write_level(Simplifier *simplifier, float cell_size)
{
    Piece *piece = &simplifier->piece;
    if (!ARRAY_RESERVE(simplifier->sums, simplifier->sum_capacity,
                       (size_t)piece->octants.count + 1) ||
        !numbering_reset(&simplifier->vertices, 3 * (size_t)piece->triangles.count)) {
        simplifier->writer.failed = true;
        return INFINITY;
    }
    clustering_place(piece, cell_size);
    double area = sum_attributes(simplifier);
    if (piece->kind == PRIMITIVE_POINTS) {
        write_points(simplifier);
        return cell_size;
    }
    double lost = fmax(1 - write_triangles(simplifier, cell_size) / area, 0);
    return (float)(cell_size * (1 + LOST_AREA_PENALTY * lost));
}

/* Triangles with an edge between two boundary vertices mostly survive any cell. */
static bool is_mostly_boundary(const Piece *piece)
{
    size_t count = 0;
    for (size_t i = 0; i < piece->primitive_count; i++) {
        int corners = 0;
        for (int k = 0; k < 3; k++)
            corners += piece->vertices[piece->primitives[i].corners[k]].boundary_bits != 0;
        count += corners >= 2;
    }
    return (float)count > MOST_LEFT * (float)piece->primitive_count;
}

/* The share of the primitives that cells of this size leave. */
static float try_cells(Simplifier *simplifier, float cell_size, bool keeps_boundary)
{
    Piece *piece = &simplifier->piece;
    simplifier->writer.failed =
        simplifier->writer.failed || !clustering_merge(piece, cell_size, keeps_boundary);
    return simplifier->writer.failed
               ? 0
               : (float)piece->triangles.count / (float)piece->primitive_count;
}

Simplification simplify_piece(Simplifier *simplifier, float old_cell_size, bool keeps_boundary)
{
    const Piece *piece = &simplifier->piece;
    if (piece->primitive_count < 2 || (keeps_boundary && is_mostly_boundary(piece)))
        return (Simplification){old_cell_size, INFINITY};
    simplifier->writer.failed |= !piece_find_components(&simplifier->piece);
    float cell_size = fmaxf(EDGES_PER_CELL * typical_edge(piece), LEAST_GROWTH * old_cell_size);
    for (int tries = 0; tries < MOST_TRIES && cell_size > 0 && isfinite(cell_size); tries++) {
        float left = try_cells(simplifier, cell_size, keeps_boundary);
        if (left == 0)
            break;
        if (left <= MOST_LEFT)
            return (Simplification){cell_size, write_level(simplifier, cell_size)};
        old_cell_size = cell_size;
        /* The farther from the goal, the longer the step. */
        cell_size *= fmaxf(left / MOST_LEFT, LEAST_RETRY_GROWTH);
    }
    return (Simplification){old_cell_size, INFINITY};
}

void simplifier_free(Simplifier *simplifier)
{
    piece_free(&simplifier->piece);
    numbering_free(&simplifier->vertices);
    free(simplifier->sums);
}
