#include "import/ply/mesh.h"

#include "base/array.h"
#include "geometry/triangulate.h"
#include "import/common/fields.h"
#include "import/ply/properties.h"
#include "import/splats/encoding.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 1 << 16 }; /* records copied between reports of progress */

typedef struct {
    const PlyHeader *header;
    const PlyElement *vertices, *faces; /* the faces may be strips, or NULL */
    const PlyElement *edges;            /* or NULL */
    PlyRecords records;
    PlyFields vertex_fields, face_fields;
    PlyMesh *result;
    Mesh *mesh;

    bool has_normals;
    double white, brightest; /* of the element's colours: as assumed, and as seen */

    bool has_face_colors, has_corner_uvs, has_texture_numbers;
    size_t triangle_capacity;
    uint32_t *corners; /* of the face at hand */
    size_t corner_capacity;
    Triangulator triangulator;
} Builder;

static int to_channel(double fraction)
{
    return fraction > 0 ? (fraction < 1 ? (int)(255 * fraction + 0.5) : 255) : 0;
}

static Pixel record_color(Builder *builder)
{
    const double *rgb = builder->records.values + PLY_RED;
    int channels[3];
    for (int i = 0; i < 3; i++) {
        builder->brightest = rgb[i] > builder->brightest ? rgb[i] : builder->brightest;
        channels[i] = to_channel(rgb[i] / builder->white);
    }
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

static Pixel splat_color(const double terms[3])
{
    return pixel_rgb(to_channel(splat_base_color(terms[0])), to_channel(splat_base_color(terms[1])),
                     to_channel(splat_base_color(terms[2])));
}

/* PLY's v runs upward. */
static void store_uv(float *uv, const double from[2])
{
    bool is_finite = isfinite((float)from[0]) && isfinite((float)from[1]);
    uv[0] = is_finite ? (float)from[0] : 0;
    uv[1] = is_finite ? (float)(1 - from[1]) : 0;
}

static void store_vertex(Builder *builder, size_t vertex)
{
    const double *values = builder->records.values;
    Mesh *mesh = builder->mesh;
    origin_store(&builder->result->origin, vec3(values[PLY_X], values[PLY_Y], values[PLY_Z]),
                 mesh->positions + 3 * vertex);
    if (builder->vertex_fields.count > 0)
        ply_fields_add(&builder->vertex_fields, &builder->records);
    if (mesh->normals) {
        Vec3 normal = vec3(values[PLY_NX], values[PLY_NY], values[PLY_NZ]);
        float square = (float)vec3_dot(normal, normal);
        if (square > 0 && isfinite(square)) {
            vec3_to_floats(normal, mesh->normals + 3 * vertex);
            builder->has_normals = true;
        }
    }
    if (mesh->uvs)
        store_uv(mesh->uvs + 2 * vertex, values + PLY_U);
    if (mesh->colors)
        mesh->colors[vertex] = ply_has(builder->vertices, PLY_RED, 3)
                                   ? record_color(builder)
                                   : splat_color(values + PLY_SPLAT_RED);
}

static bool read_vertices(Builder *builder, Error *error)
{
    PlyRecords *records = &builder->records;
    Mesh *mesh = builder->mesh;
    bool may_copy =
        !mesh->normals && !mesh->uvs && !mesh->colors && builder->vertex_fields.count == 0;
    builder->result->origin = (Origin){0}; /* read_element() may start over */
    while (records->done < mesh->vertex_count) {
        size_t vertex = records->done, left = mesh->vertex_count - vertex;
        if (may_copy && builder->result->origin.is_chosen) {
            may_copy = ply_records_copy_positions(records, mesh->positions + 3 * vertex,
                                                  left < BATCH_SIZE ? left : BATCH_SIZE,
                                                  builder->result->origin.at) > 0;
            if (!reading_report(records->reading, records->at, error))
                return false;
        } else if (ply_records_next(records, error)) {
            store_vertex(builder, vertex);
        } else {
            return false;
        }
    }
    return true;
}

/* Resizes an array of 32-bit numbers, given by its address, and renews its padding. */
static bool resize(void *array_address, size_t count)
{
    size_t capacity = 0;
    if (!array_grow(array_address, &capacity, count + MESH_PADDING, sizeof(uint32_t)))
        return false;
    uint32_t *array;
    memcpy(&array, array_address, sizeof array);
    memset(array + count, 0, MESH_PADDING * sizeof *array);
    return true;
}

static bool resize_triangles(Builder *builder, size_t count, Error *error)
{
    Mesh *mesh = builder->mesh;
    builder->triangle_capacity = count;
    bool ok = resize(&mesh->indices, 3 * count) &&
              (!builder->has_face_colors || resize(&mesh->face_colors, count)) &&
              (!builder->has_texture_numbers || resize(&builder->result->textures, count)) &&
              (!builder->has_corner_uvs ||
               (resize(&mesh->uvs, 6 * count) && resize(&mesh->uv_indices, 3 * count)));
    return ok || error_out_of_memory(error);
}

static bool reserve_triangles(Builder *builder, size_t more, Error *error)
{
    size_t needed = builder->mesh->triangle_count + more;
    if (needed > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles", error);
    size_t grown = builder->triangle_capacity * 3 / 2;
    return needed <= builder->triangle_capacity ||
           resize_triangles(builder, needed > grown ? needed : grown, error);
}

/* From three corner numbers of the face at hand. There is room for it. */
static void add_triangle(Builder *builder, const uint32_t corners[3])
{
    static const double NO_UV[2] = {0};
    const PlyRecords *records = &builder->records;
    Mesh *mesh = builder->mesh;
    size_t triangle = mesh->triangle_count++;
    for (size_t i = 0; i < 3; i++) {
        size_t slot = 3 * triangle + i, u = 2 * (size_t)corners[i];
        mesh->indices[slot] = builder->corners[corners[i]];
        if (builder->has_corner_uvs) {
            mesh->uv_indices[slot] = (uint32_t)slot;
            store_uv(mesh->uvs + 2 * slot,
                     u + 1 < records->corner_uvs.count ? records->corner_uvs.items + u : NO_UV);
        }
    }
    if (builder->face_fields.count > 0)
        ply_fields_add(&builder->face_fields, records);
    if (builder->has_face_colors)
        mesh->face_colors[triangle] = record_color(builder);
    if (builder->has_texture_numbers) {
        double number = records->values[PLY_TEXTURE];
        int count = builder->header->texture_count;
        builder->result->textures[triangle] =
            number >= 0 && number < count ? (uint32_t)number : (uint32_t)count;
    }
}

/* Between strips, -1 stands for a restart. It is kept as UINT32_MAX. */
static bool take_corners(Builder *builder, Error *error)
{
    const PlyList *list = &builder->records.corners;
    if (!ARRAY_RESERVE(builder->corners, builder->corner_capacity, list->count))
        return error_out_of_memory(error);
    for (size_t i = 0; i < list->count; i++) {
        double index = list->items[i];
        if (index >= 0 && index < builder->mesh->vertex_count) {
            builder->corners[i] = (uint32_t)index;
        } else if (builder->faces->kind == PLY_STRIPS && (index == -1 || index == UINT32_MAX)) {
            builder->corners[i] = UINT32_MAX;
        } else {
            error_set(error, "vertex index %.0f is out of range: there are %u vertices, from 0",
                      index, builder->mesh->vertex_count);
            return ply_records_locate_error(&builder->records, error);
        }
    }
    return true;
}

static bool add_polygon(Builder *builder, size_t count, Error *error)
{
    static const uint32_t WHOLE[3] = {0, 1, 2};
    const uint32_t *triangles =
        count == 3 ? WHOLE
                   : triangulate_polygon(&builder->triangulator, builder->mesh->positions,
                                         builder->corners, count, error);
    for (size_t i = 0; triangles && i < count - 2; i++)
        add_triangle(builder, triangles + 3 * i);
    return triangles;
}

/* Every other triangle of a strip winds the other way. Those that repeat a vertex only join
 * strips. */
static void add_strips(Builder *builder, uint32_t count)
{
    const uint32_t *vertices = builder->corners;
    for (uint32_t i = 0, first = 0; i < count; i++) {
        if (vertices[i] == UINT32_MAX)
            first = i + 1;
        if (i < first + 2 || vertices[i] == vertices[i - 1] || vertices[i] == vertices[i - 2] ||
            vertices[i - 1] == vertices[i - 2])
            continue;
        uint32_t is_odd = (i - first) % 2;
        add_triangle(builder, (const uint32_t[]){i - 2 + is_odd, i - 1 - is_odd, i});
    }
}

static bool read_face(Builder *builder, Error *error)
{
    if (!ply_records_next(&builder->records, error) || !take_corners(builder, error))
        return false;
    size_t count = builder->records.corners.count;
    if (count < 3) {
        model_warn(builder->records.reading->model, "left out faces of fewer than three corners");
        return true;
    }
    if (!reserve_triangles(builder, count - 2, error))
        return false;
    if (builder->faces->kind == PLY_FACES)
        return add_polygon(builder, count, error);
    add_strips(builder, (uint32_t)count);
    return true;
}

static bool read_faces(Builder *builder, Error *error)
{
    PlyRecords *records = &builder->records;
    Mesh *mesh = builder->mesh;
    mesh->triangle_count = 0;
    while (records->done < builder->faces->count) {
        size_t left = builder->faces->count - records->done;
        if (!reserve_triangles(builder, left, error))
            return false;
        size_t copied = builder->faces->kind == PLY_STRIPS
                            ? 0
                            : ply_records_copy_triangles(
                                  records, mesh->indices + 3 * (size_t)mesh->triangle_count,
                                  left < BATCH_SIZE ? left : BATCH_SIZE, mesh->vertex_count);
        mesh->triangle_count += (uint32_t)copied;
        if (!(copied > 0 ? reading_report(records->reading, records->at, error)
                         : read_face(builder, error)))
            return false;
    }
    return resize_triangles(builder, mesh->triangle_count, error);
}

/* Whatever their type, colours may run to 1, 255 or 65535, and only their values tell which. So
 * an element is read again in the rare case that the first guess was wrong. */
static bool read_element(Builder *builder, const PlyElement *element, const char *start,
                         Error *error)
{
    builder->white = element->has_float_colors ? 1 : UINT8_MAX;
    builder->brightest = 0;
    while (true) {
        ply_records_begin(&builder->records, element, start);
        ply_fields_begin(element == builder->vertices ? &builder->vertex_fields
                                                      : &builder->face_fields,
                         &builder->records);
        if (!(element == builder->vertices ? read_vertices(builder, error)
                                           : read_faces(builder, error)))
            return false;
        if (builder->brightest < 2 * builder->white || builder->white == UINT16_MAX)
            return true;
        builder->white = builder->brightest < 2 * UINT8_MAX ? UINT8_MAX : UINT16_MAX;
    }
}

/* Faces need their vertices, so those that come first are passed over and read last. */
static bool read_elements(Builder *builder, Error *error)
{
    const PlyHeader *header = builder->header;
    const PlyElement *last =
        builder->faces && builder->faces > builder->vertices ? builder->faces : builder->vertices;
    last = builder->edges && builder->edges > last ? builder->edges : last;
    const char *at = header->body, *early_faces = NULL;
    for (const PlyElement *element = header->elements; element <= last; element++) {
        PlyRecords *records = &builder->records;
        ply_records_begin(records, element, at);
        bool is_wanted = element == builder->vertices ||
                         (element == builder->faces && element > builder->vertices);
        if (!is_wanted && element == builder->faces)
            early_faces = at;
        if (!(element == builder->edges ? ply_edges_read(records, builder->mesh->vertex_count,
                                                         &builder->result->edges, error)
              : is_wanted               ? read_element(builder, element, at, error)
                                        : ply_records_skip(records, error)))
            return false;
        at = builder->records.at;
    }
    return !early_faces || read_element(builder, builder->faces, early_faces, error);
}

static const PlyElement *find_element(const PlyHeader *header, PlyKind kind)
{
    for (int i = 0; i < header->element_count; i++)
        if (header->elements[i].kind == kind && header->elements[i].count > 0)
            return &header->elements[i];
    return NULL;
}

static bool choose_elements(Builder *builder, Error *error)
{
    const PlyHeader *header = builder->header;
    Model *model = builder->records.reading->model;
    const PlyElement *faces = find_element(header, PLY_FACES),
                     *strips = find_element(header, PLY_STRIPS);
    builder->faces = faces ? faces : strips;
    if (!ply_has(builder->vertices, PLY_X, 2))
        return error_set(error, "its vertices have no x and y properties");
    if (builder->vertices->count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "vertices", error);
    if (builder->faces && !ply_has(builder->faces, PLY_CORNERS, 1))
        return error_set(error, "its faces have no vertex_indices list");
    if (!ply_has(builder->vertices, PLY_Z, 1))
        model_warn(model, "its vertices have no z property, so it is flat");
    if (faces && strips)
        model_warn(model, "it has both faces and strips; left out the strips");
    const PlyElement *edges = find_element(header, PLY_EDGES);
    builder->edges = edges && ply_has(edges, PLY_FIRST_END, 2) ? edges : NULL;
    if (edges && !builder->edges)
        model_warn(model, "left out its edges, which have no vertex1 and vertex2 properties");
    return true;
}

static bool allocate_vertices(Builder *builder, Error *error)
{
    const PlyElement *vertices = builder->vertices, *faces = builder->faces;
    bool is_textured = faces && builder->header->texture_count > 0;
    builder->has_face_colors = faces && ply_has(faces, PLY_RED, 3);
    builder->has_corner_uvs = is_textured && ply_has(faces, PLY_CORNER_UVS, 1);
    builder->has_texture_numbers = builder->has_corner_uvs && builder->header->texture_count > 1 &&
                                   ply_has(faces, PLY_TEXTURE, 1);
    builder->result->is_splats = ply_has(vertices, PLY_SPLAT_RED, 3);

    unsigned attributes = 0;
    if (faces && ply_has(vertices, PLY_NX, 3))
        attributes |= MESH_NORMALS;
    if (is_textured && !builder->has_corner_uvs && ply_has(vertices, PLY_U, 2))
        attributes |= MESH_UVS;
    if (builder->result->is_splats || ply_has(vertices, PLY_RED, 3))
        attributes |= MESH_COLORS;
    return mesh_allocate(builder->mesh, (uint32_t)vertices->count, 0, attributes, error);
}

bool ply_mesh_read(Reading *reading, const PlyHeader *header, PlyMesh *result, Error *error)
{
    Builder builder = {.header = header,
                       .vertices = find_element(header, PLY_VERTICES),
                       .records = {.reading = reading, .encoding = header->encoding},
                       .result = result,
                       .mesh = &result->mesh};
    if (!builder.vertices)
        return error_set(error, "it has no vertices");
    bool ok =
        choose_elements(&builder, error) && allocate_vertices(&builder, error) &&
        ply_fields_declare(&builder.vertex_fields, header, builder.vertices, reading->model,
                           error) &&
        ply_fields_declare(&builder.face_fields, header, builder.faces, reading->model, error) &&
        read_elements(&builder, error);
    Mesh *mesh = &result->mesh;
    mesh->kind = mesh->triangle_count > 0 ? PRIMITIVE_TRIANGLES : PRIMITIVE_POINTS;
    if (mesh->kind == PRIMITIVE_POINTS) {
        Mesh points = {.kind = PRIMITIVE_POINTS,
                       .vertex_count = mesh->vertex_count,
                       .positions = mesh->positions,
                       .indices = mesh->indices,
                       .colors = mesh->colors};
        mesh->positions = NULL, mesh->indices = NULL, mesh->colors = NULL;
        mesh_free(mesh);
        *mesh = points;
    } else if (!builder.has_normals) {
        free(mesh->normals);
        mesh->normals = NULL;
    }
    ply_records_free(&builder.records);
    triangulator_free(&builder.triangulator);
    free(builder.corners);
    ply_fields_free(&builder.vertex_fields);
    ply_fields_free(&builder.face_fields);
    return ok && fields_attach(reading->model, mesh, NULL, NULL, error);
}

void ply_mesh_free(PlyMesh *result)
{
    mesh_free(&result->mesh);
    ply_edges_free(&result->edges);
    free(result->textures);
}
