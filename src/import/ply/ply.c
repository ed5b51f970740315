#include "import/ply/ply.h"

#include "import/common/colors.h"
#include "import/common/lines.h"
#include "import/image/texture_file.h"
#include "import/io/named_file.h"
#include "import/io/scan.h"
#include "import/io/stream.h"
#include "import/ply/mesh.h"
#include "import/ply/splats.h"

#include <stdlib.h>
#include <string.h>

/* Only map coordinates put a model this far from its origin. */
static const double MAP_DISTANCE = 1e5;

static Match match(const char *bytes, size_t size)
{
    (void)size;
    const char *end = scan_keyword(scan_whitespace(bytes), "ply");
    return end && scan_is_line_end(*scan_blanks(end)) && *end ? MATCH_CERTAIN : MATCH_NONE;
}

/* The format has no convention for the up axis. Gaussian splats use camera axes, where y is down.
 */
static Axis guess_up(const PlyHeader *header, Vec3 origin, bool is_splats)
{
    if (header->is_from_z_up_program || vec3_length(origin) > MAP_DISTANCE)
        return AXIS_Z;
    return is_splats ? AXIS_MINUS_Y : AXIS_Y;
}

/* `texture_name` may be NULL. */
static bool add_part(Reading *reading, TextureFiles *files, Mesh *mesh, const char *texture_name,
                     Vec3 origin, Error *error)
{
    const Texture *texture =
        texture_name && mesh->uvs
            ? texture_file_load(files, reading->path, texture_name, WRAP_REPEAT, WRAP_REPEAT)
                  .texture
            : NULL;
    Material material = colors_choose(mesh, texture);
    bool ok = model_add_mesh(reading->model, mesh, material, origin, error);
    *mesh = (Mesh){0};
    return ok;
}

/* The part gets vertices of its own for the triangle. */
static void copy_triangle(Mesh *part, size_t to, const Mesh *whole, size_t from)
{
    for (size_t corner = 0; corner < 3; corner++) {
        size_t slot = 3 * to + corner, vertex = whole->indices[3 * from + corner];
        part->indices[slot] = (uint32_t)slot;
        memcpy(part->positions + 3 * slot, whole->positions + 3 * vertex, 3 * sizeof(float));
        if (whole->normals)
            memcpy(part->normals + 3 * slot, whole->normals + 3 * vertex, 3 * sizeof(float));
        if (whole->colors)
            part->colors[slot] = whole->colors[vertex];
        if (whole->values)
            part->values[slot] = whole->values[vertex];
    }
    memcpy(part->uvs + 6 * to, whole->uvs + 6 * from, 6 * sizeof(float));
    if (whole->face_colors)
        part->face_colors[to] = whole->face_colors[from];
    if (whole->face_values)
        part->face_values[to] = whole->face_values[from];
}

static bool allocate_part(Mesh *part, uint32_t count, const Mesh *whole, Error *error)
{
    unsigned attributes = MESH_UVS | (whole->normals ? MESH_NORMALS : 0) |
                          (whole->colors ? MESH_COLORS : 0) |
                          (whole->face_colors ? MESH_FACE_COLORS : 0);
    if (!mesh_allocate(part, 3 * count, count, attributes, error))
        return false;
    part->value_offset = whole->value_offset;
    return ((!whole->values || (part->values = mesh_allocate_numbers(part->vertex_count))) &&
            (!whole->face_values || (part->face_values = mesh_allocate_numbers(count)))) ||
           error_out_of_memory(error);
}

/* A submesh has one texture, so each texture gets one. One more takes the faces that have none. */
static bool add_parts(Reading *reading, TextureFiles *files, const PlyHeader *header,
                      const PlyMesh *whole, Error *error)
{
    const Mesh *mesh = &whole->mesh;
    Mesh parts[PLY_MAX_TEXTURES + 1] = {0};
    uint32_t counts[PLY_MAX_TEXTURES + 1] = {0}, filled[PLY_MAX_TEXTURES + 1] = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++)
        counts[whole->textures[i]]++;
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->triangle_count; i++) {
        uint32_t texture = whole->textures[i], count = counts[texture];
        Mesh *part = &parts[texture];
        ok = part->indices || allocate_part(part, count, mesh, error);
        if (ok)
            copy_triangle(part, filled[texture]++, mesh, i);
    }
    for (int i = 0; i <= header->texture_count; i++) {
        const char *name = i < header->texture_count ? header->textures[i] : NULL;
        ok = ok &&
             (counts[i] == 0 || add_part(reading, files, &parts[i], name, whole->origin.at, error));
        mesh_free(&parts[i]);
    }
    return ok;
}

/* Edges that lie on a coloured surface would not show in its vertices' colours. In a file without
 * faces, the vertices that are on no edge are points. */
static bool add_edges(Model *model, const PlyMesh *whole, Error *error)
{
    const Mesh *mesh = &whole->mesh;
    bool has_faces = mesh->kind == PRIMITIVE_TRIANGLES;
    LineSource source = {.positions = mesh->positions,
                         .colors = has_faces ? NULL : mesh->colors,
                         .values = mesh->values,
                         .value_offset = mesh->value_offset,
                         .vertex_count = mesh->vertex_count,
                         .origin = whole->origin.at,
                         .ends = whole->edges.ends,
                         .line_colors = whole->edges.colors,
                         .line_count = whole->edges.count};
    return lines_add(model, &source, error) &&
           (has_faces || lines_add_loose_points(model, &source, error));
}

static bool read_mesh(Reading *reading, const PlyHeader *header, Error *error)
{
    PlyMesh whole = {0};
    TextureFiles files = {.model = reading->model};
    bool ok = ply_mesh_read(reading, header, &whole, error);
    if (ok) {
        reading->model->up = guess_up(header, whole.origin.at, whole.is_splats);
        ok = whole.edges.count == 0 || add_edges(reading->model, &whole, error);
    }
    if (ok && (whole.edges.count == 0 || whole.mesh.kind == PRIMITIVE_TRIANGLES)) {
        ok = whole.textures && whole.mesh.kind == PRIMITIVE_TRIANGLES
                 ? add_parts(reading, &files, header, &whole, error)
                 : add_part(reading, &files, &whole.mesh, header->textures[0], whole.origin.at,
                            error);
    }
    texture_files_free(&files);
    ply_mesh_free(&whole);
    return ok;
}

static bool read_splats(Reading *reading, const PlyHeader *header, Error *error)
{
    Vec3 origin;
    if (!ply_splats_read(reading, header, &origin, error))
        return false;
    reading->model->up = guess_up(header, origin, true);
    return true;
}

static bool read_ply(Reading *reading, Error *error)
{
    PlyHeader header = {0};
    bool ok = ply_header_read(reading, &header, error) &&
              (ply_has_splats(&header) ? read_splats : read_mesh)(reading, &header, error);
    ply_header_free(&header);
    return ok;
}

static void list_files(Reading *reading)
{
    PlyHeader header = {0};
    Error ignored; /* a truncated file still names its textures */
    ply_header_read(reading, &header, &ignored);
    for (int i = 0; i < header.texture_count; i++)
        if (header.textures[i])
            named_file_visit(reading->named, reading->path, header.textures[i]);
    ply_header_free(&header);
}

static bool can_stream(Reading *reading)
{
    PlyHeader header = {0};
    /* The zeros after what has been read would cut the header's last line short. */
    bool can = ply_header_read(reading, &header, &(Error){0}) && ply_splats_can_stream(&header) &&
               header.body < reading->bytes + reading->stream->contents.length;
    ply_header_free(&header);
    return can;
}

const Reader PLY_READER = {.name = "ply",
                           .extensions = ".ply ",
                           .up = AXIS_Y,
                           .match = match,
                           .read = read_ply,
                           .list_files = list_files,
                           .can_stream = can_stream};
