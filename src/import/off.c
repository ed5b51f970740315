/* Geomview's Object File Format: an optional keyword, the counts, then a line for each vertex and
 * for each face. */
#include "import/off.h"

#include "base/array.h"
#include "geometry/triangulate.h"
#include "import/common/colors.h"
#include "import/common/origin.h"
#include "import/io/scan.h"
#include "math/scalar.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBERS = 16 };

/* The colours of the vertices, or of the faces. Whole numbers run to 255 and fractions to 1, but
 * many files write red as "1 0 0". So a colour of only zeros and ones is stored with zero alpha,
 * and is scaled once the rest are known. */
typedef struct {
    bool is_used, runs_to_255;
} ColorScale;

typedef struct {
    Reading *reading;
    const char *at;

    bool has_colors, has_normals, has_uvs, is_homogeneous, has_color_before_normal;
    int dimension;
    int64_t vertex_count, face_count;

    Mesh mesh;
    Origin origin;
    ColorScale vertex_scale, face_scale;
    size_t index_capacity, color_capacity, short_faces;
    uint32_t *corners; /* of the face being read */
    size_t corner_capacity;
    Triangulator triangulator;
} Off;

/* The numbers on the rest of a line. */
typedef struct {
    double values[MAX_NUMBERS];
    bool is_whole[MAX_NUMBERS];
    int count;
} Numbers;

static bool ends_line(const char *at)
{
    at = scan_blanks(at);
    return scan_is_line_end(*at) || *at == '#';
}

static bool ends_word(const char *at)
{
    return at && (scan_is_blank(*at) || ends_line(at));
}

/* The place after the keyword, or NULL. The letters before "OFF" tell what a vertex has. */
static const char *scan_off_keyword(const char *at)
{
    at += strspn(at, "STCN4n");
    return strncmp(at, "OFF", 3) == 0 ? at + 3 : NULL;
}

/* ModelNet's files have no space between the keyword and the counts. */
static Match match_off(const char *bytes, size_t size)
{
    (void)size;
    const char *at = scan_off_keyword(scan_comments(bytes));
    return at && (scan_is_digit(*scan_comments(at)) || scan_keyword(at, "binary")) ? MATCH_CERTAIN
                                                                                   : MATCH_NONE;
}

static bool read_count(Off *off, const char *things, int64_t *count, Error *error)
{
    off->at = scan_comments(off->at);
    const char *end = scan_integer(off->at, count);
    if (!ends_word(end) || *count < 0)
        return error_set(error, "expected the number of %s in the OFF header", things);
    off->at = end;
    return *count <= MODEL_MAX_PRIMITIVES ||
           model_refuse_count(MODEL_MAX_PRIMITIVES, things, error);
}

static bool read_keyword(Off *off, Error *error)
{
    const char *start = off->at, *end = scan_off_keyword(start);
    if (!end)
        return true;
    size_t length = (size_t)(end - start);
    off->has_colors = memchr(start, 'C', length);
    off->has_normals = memchr(start, 'N', length);
    off->has_uvs = memchr(start, 'T', length);
    off->is_homogeneous = memchr(start, '4', length);
    /* The standard keyword is CNOFF. MeshLab writes NCOFF, and swaps the values too. */
    off->has_color_before_normal = strncmp(start, "NC", 2) == 0;
    off->at = end;
    if (scan_keyword(end, "binary"))
        return error_set(error, "binary OFF is not supported: save it as text OFF or as PLY");
    int64_t dimension = 3;
    if (memchr(start, 'n', length) && !read_count(off, "dimensions", &dimension, error))
        return false;
    off->dimension = (int)dimension;
    return (dimension >= 1 && dimension <= 3) ||
           error_set(error, "its vertices have %d dimensions, and only 1 to 3 can be drawn",
                     off->dimension);
}

static bool read_header(Off *off, Error *error)
{
    if (!read_keyword(off, error) || !read_count(off, "vertices", &off->vertex_count, error) ||
        !read_count(off, "faces", &off->face_count, error))
        return false;
    /* The number of edges is not used, and may be missing or on a line of its own. */
    int64_t unused;
    const char *edges_end = scan_integer(scan_comments(off->at), &unused);
    if (edges_end && (!ends_line(off->at) || ends_line(edges_end)))
        off->at = edges_end;
    if (off->is_homogeneous && scan_integer(off->at, &unused))
        return error_set(error, "it is a 4-dimensional polytope: project it to 3 dimensions first");
    if (!ends_line(off->at))
        return error_set(error, "expected only the numbers of vertices, faces and edges");
    /* A vertex takes two bytes at least, so a false count cannot claim much memory. */
    return (size_t)off->vertex_count <= off->reading->size / 2 ||
           error_set(error, "truncated: it is too short for its %" PRId64 " vertices",
                     off->vertex_count);
}

/* Stops at the first word that is not a number. */
static Numbers scan_numbers(const char *at)
{
    Numbers numbers = {0};
    for (; numbers.count < MAX_NUMBERS; numbers.count++) {
        const char *start = scan_blanks(at);
        at = scan_number(start, true, &numbers.values[numbers.count]);
        if (!ends_word(at))
            break;
        numbers.is_whole[numbers.count] = start + strspn(start, "0123456789") == at;
    }
    return numbers;
}

/* From the `count` numbers that start at `first`. Alpha is not used. */
static Pixel read_color(Off *off, ColorScale *scale, const Numbers *numbers, int first, int count)
{
    if (count == 1)
        model_warn(off->reading->model,
                   "ignored colours given as indices: an OFF file does not hold their colour map");
    if (count < 3)
        return MODEL_UNCOLORED;
    const double *rgb = numbers->values + first;
    const bool *is_whole = numbers->is_whole + first;
    bool runs_to_255 = rgb[0] >= 2 || rgb[1] >= 2 || rgb[2] >= 2;
    bool is_ambiguous = !runs_to_255 && is_whole[0] && is_whole[1] && is_whole[2];
    scale->is_used = true;
    scale->runs_to_255 |= runs_to_255;
    int levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] = (int)lrint(clamp(rgb[i] * (runs_to_255 || is_ambiguous ? 1 : 255), 0, 255));
    return pixel_rgba(levels[0], levels[1], levels[2], is_ambiguous ? 0 : 255);
}

static void finish_colors(Pixel **colors, size_t count, ColorScale scale)
{
    if (!scale.is_used) {
        free(*colors);
        *colors = NULL;
    }
    for (Pixel *color = *colors; color && color < *colors + count; color++)
        if (pixel_alpha(*color) == 0)
            *color = *color * (scale.runs_to_255 ? 1 : 255) | pixel_rgb(0, 0, 0);
}

static bool read_vertex(Off *off, size_t vertex, Error *error)
{
    Numbers numbers = scan_numbers(off->at);
    int coordinates = off->dimension + off->is_homogeneous;
    if (numbers.count < coordinates)
        return error_set(error, "expected %d coordinates for a vertex", coordinates);
    double xyz[3] = {0}, w = off->is_homogeneous ? numbers.values[off->dimension] : 1;
    for (int i = 0; i < off->dimension; i++)
        xyz[i] = numbers.values[i] / w;
    origin_store(&off->origin, vec3(xyz[0], xyz[1], xyz[2]), off->mesh.positions + 3 * vertex);

    int normal_size = off->has_normals ? 3 : 0;
    int color_size = int_max(numbers.count - coordinates - normal_size - (off->has_uvs ? 2 : 0), 0);
    int normal = coordinates + (off->has_color_before_normal ? color_size : 0);
    int color = coordinates + (off->has_color_before_normal ? 0 : normal_size);
    for (int i = 0; off->mesh.normals && i < 3 && normal + 3 <= numbers.count; i++) {
        float value = (float)numbers.values[normal + i];
        off->mesh.normals[3 * vertex + (size_t)i] = isfinite(value) ? value : 0;
    }
    if (off->has_colors)
        off->mesh.colors[vertex] = read_color(off, &off->vertex_scale, &numbers, color, color_size);
    return true;
}

static bool add_polygon(Off *off, size_t corner_count, Pixel color, Error *error)
{
    Mesh *mesh = &off->mesh;
    size_t first = mesh->triangle_count, total = first + corner_count - 2;
    if (total > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles", error);
    if (!ARRAY_RESERVE(mesh->indices, off->index_capacity, 3 * total + MESH_PADDING) ||
        !ARRAY_RESERVE(mesh->face_colors, off->color_capacity, total + MESH_PADDING))
        return error_out_of_memory(error);
    const uint32_t *order =
        triangulate_polygon(&off->triangulator, mesh->positions, off->corners, corner_count, error);
    if (!order)
        return false;
    for (size_t i = 0; i < 3 * (total - first); i++)
        mesh->indices[3 * first + i] = off->corners[order[i]];
    for (size_t i = first; i < total; i++)
        mesh->face_colors[i] = color;
    memset(mesh->indices + 3 * total, 0, MESH_PADDING * sizeof *mesh->indices);
    memset(mesh->face_colors + total, 0, MESH_PADDING * sizeof *mesh->face_colors);
    mesh->kind = PRIMITIVE_TRIANGLES;
    mesh->triangle_count = (uint32_t)total;
    return true;
}

static bool read_face(Off *off, size_t face, Error *error)
{
    int64_t count;
    const char *at = scan_integer(off->at, &count);
    if (!ends_word(at) || count < 0 || count > POLYGON_MAX_CORNERS)
        return error_set(error, "expected the number of vertices of face %zu", face + 1);
    for (size_t i = 0; i < (size_t)count; i++) {
        int64_t index;
        at = scan_integer(at, &index);
        if (!ends_word(at))
            return error_set(error, "expected %" PRId64 " vertex indices for face %zu", count,
                             face + 1);
        if (index < 0 || index >= off->vertex_count)
            return error_set(error,
                             "vertex index %" PRId64 " is out of range: there are %" PRId64
                             " vertices, counted from 0",
                             index, off->vertex_count);
        if (!ARRAY_RESERVE(off->corners, off->corner_capacity, i + 1))
            return error_out_of_memory(error);
        off->corners[i] = (uint32_t)index;
    }
    if (count < 3) {
        off->short_faces++;
        return true;
    }
    Numbers numbers = scan_numbers(at);
    return add_polygon(off, (size_t)count,
                       read_color(off, &off->face_scale, &numbers, 0, numbers.count), error);
}

static bool read_lines(Off *off, int64_t count, const char *things,
                       bool (*read_line)(Off *off, size_t number, Error *error), Error *error)
{
    for (size_t i = 0; i < (size_t)count; i++) {
        off->at = scan_comments(scan_line(off->at));
        if (*off->at == '\0')
            return error_set(error, "truncated: it ends after %zu of its %" PRId64 " %s", i, count,
                             things);
        if (!read_line(off, i, error) ||
            (progress_is_due(i) && !reading_report(off->reading, off->at, error)))
            return false;
    }
    return true;
}

static bool read_mesh(Off *off, Error *error)
{
    if (!read_header(off, error) ||
        !mesh_allocate(&off->mesh, (uint32_t)off->vertex_count, 0,
                       (off->has_normals ? MESH_NORMALS : 0) | (off->has_colors ? MESH_COLORS : 0),
                       error) ||
        !read_lines(off, off->vertex_count, "vertices", read_vertex, error) ||
        !read_lines(off, off->face_count, "faces", read_face, error))
        return false;
    Model *model = off->reading->model;
    if (off->short_faces > 0)
        model_warn(model, "left out %zu face%s of fewer than 3 vertices", off->short_faces,
                   off->short_faces == 1 ? "" : "s");
    if (*scan_comments(scan_line(off->at)))
        model_warn(model, "left out what follows the vertices and faces that the header counts");
    return true;
}

static bool read_off(Reading *reading, Error *error)
{
    Off off = {.reading = reading, .at = scan_comments(reading->bytes), .dimension = 3};
    Mesh *mesh = &off.mesh;
    bool ok = read_mesh(&off, error);
    free(off.corners);
    triangulator_free(&off.triangulator);
    if (!ok) {
        reading->line = scan_line_number(reading->bytes, off.at);
        mesh_free(mesh);
        return false;
    }
    if (mesh->kind == PRIMITIVE_POINTS) {
        free(mesh->normals);
        mesh->normals = NULL;
    }
    finish_colors(&mesh->colors, mesh->vertex_count, off.vertex_scale);
    finish_colors(&mesh->face_colors, mesh->triangle_count, off.face_scale);
    return model_add_mesh(reading->model, mesh, colors_choose(mesh, NULL), off.origin.at, error);
}

const Reader OFF_READER = {.name = "off",
                           .extensions = ".off .coff .noff .cnoff ",
                           .up = AXIS_Y,
                           .match = match_off,
                           .read = read_off};
