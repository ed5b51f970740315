#include "import/stl.h"

#include "base/array.h"
#include "base/byte_order.h"
#include "base/pages.h"
#include "import/common/origin.h"
#include "import/common/seams.h"
#include "import/io/binary.h"
#include "import/io/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A binary file is a title, a count, and for each triangle a normal, corners and two spare bytes.
 */
enum {
    TITLE_BYTES = 80,
    HEADER_BYTES = 84,
    CORNERS_OFFSET = 12,
    SPARE_OFFSET = 48,
    RECORD_BYTES = 50,
    COLOR_FLAG = 0x8000,
    SNIFF_BYTES = 512,
    MAX_SOLIDS = 50000, /* a file with more has no parts */
};

static unsigned spare_bits(const char *record)
{
    return (unsigned)binary_unsigned(record + SPARE_OFFSET, 2);
}

static bool size_fits_count(const char *bytes, size_t size)
{
    return size > HEADER_BYTES &&
           size - HEADER_BYTES == (uint64_t)binary_uint32(bytes + TITLE_BYTES) * RECORD_BYTES;
}

static bool starts_with_solid(const char *bytes)
{
    return strncasecmp(scan_whitespace(bytes), "solid", strlen("solid")) == 0;
}

/* A binary file's title may start with "solid" too, but its count and numbers hold zero bytes. */
static bool is_text(const char *bytes, size_t size)
{
    return !size_fits_count(bytes, size) &&
           !memchr(bytes, 0, size < SNIFF_BYTES ? size : SNIFF_BYTES);
}

bool stl_is_binary(const char *bytes, size_t size)
{
    /* No text has the character zero, which in UTF-16 is two zero bytes. */
    for (size_t at = 0; size >= HEADER_BYTES + RECORD_BYTES && at < HEADER_BYTES + RECORD_BYTES;
         at += 2)
        if (binary_unsigned(bytes + at, 2) == 0)
            return true;
    return size_fits_count(bytes, size);
}

static Match match(const char *bytes, size_t size)
{
    if (size_fits_count(bytes, size))
        return MATCH_CERTAIN;
    if (starts_with_solid(bytes))
        return is_text(bytes, size) ? MATCH_CERTAIN : MATCH_POSSIBLE;
    bool is_uncounted = size > HEADER_BYTES && (size - HEADER_BYTES) % RECORD_BYTES == 0 &&
                        binary_uint32(bytes + TITLE_BYTES) == 0;
    return is_uncounted ? MATCH_POSSIBLE : MATCH_NONE;
}

static void number_corners(Mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->indices[i] = i;
}

static bool count_records(const Reading *reading, uint32_t *count, Error *error)
{
    if (reading->size < HEADER_BYTES)
        return error_set(error, "truncated: it ends at byte %zu, inside the header", reading->size);
    size_t body = reading->size - HEADER_BYTES, held = body / RECORD_BYTES;
    *count = binary_uint32(reading->bytes + TITLE_BYTES);
    if (*count > held)
        return error_set(error, "truncated: it ends at byte %zu, inside triangle %zu of %u",
                         reading->size, held + 1, *count);
    if (held > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles", error);
    if (*count == 0 && held > 0 && body % RECORD_BYTES == 0) {
        *count = (uint32_t)held;
        model_warn(reading->model, "the header counts no triangles, but the file holds %zu", held);
    } else if (*count < held) {
        model_warn(reading->model,
                   "left out %zu bytes after the %u triangles in the header's count",
                   body - (size_t)*count * RECORD_BYTES, *count);
    }
    return true;
}

static int five_bits(unsigned bits, int shift)
{
    return (int)((bits >> shift & 31) * 255 + 15) / 31;
}

/* The spare bytes hold a colour in two ways. Magics gives the whole part's after "COLOR=" in the
 * title, puts red lowest, and clears the flag for a face with its own. VisCAM puts blue lowest,
 * and sets the flag. The mesh's face colours hold those bytes so far. */
static void decode_colors(const char *bytes, unsigned bits_used, Mesh *mesh)
{
    const char *tag = memmem(bytes, TITLE_BYTES - sizeof(Pixel), "COLOR=", strlen("COLOR="));
    if (tag ? bits_used == 0 : !(bits_used & COLOR_FLAG)) {
        free(mesh->face_colors);
        mesh->face_colors = NULL;
        return;
    }
    Pixel whole =
        tag ? binary_uint32(tag + strlen("COLOR=")) | pixel_rgb(0, 0, 0) : MODEL_UNCOLORED;
    int red = tag ? 0 : 10, blue = 10 - red;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        unsigned bits = mesh->face_colors[i];
        bool has_own = (bits & COLOR_FLAG) == (tag ? 0 : COLOR_FLAG);
        mesh->face_colors[i] =
            has_own ? pixel_rgb(five_bits(bits, red), five_bits(bits, 5), five_bits(bits, blue))
                    : whole;
    }
}

static bool read_binary(Reading *reading, Mesh *mesh, Error *error)
{
    uint32_t count = 0;
    if (!count_records(reading, &count, error) ||
        !mesh_allocate(mesh, 3 * count, count, MESH_FACE_COLORS, error))
        return false;
    const char *record = reading->bytes + HEADER_BYTES, *kept = record;
    float *position = mesh->positions;
    unsigned bits_used = 0;
    for (uint32_t i = 0; i < count; i++, record += RECORD_BYTES) {
        if (progress_is_due(i)) {
            kept = pages_discard(kept, record);
            if (!reading_report(reading, record, error))
                return false;
        }
        uint32_t words[9];
        memcpy(words, record + CORNERS_OFFSET, sizeof words);
        for (size_t k = 0; k < ARRAY_LENGTH(words); k++)
            words[k] = little_endian_32(words[k]);
        memcpy(position, words, sizeof words);
        position += ARRAY_LENGTH(words);
        bits_used |= spare_bits(record);
        if (bits_used != 0) /* an array that is never written takes no memory */
            mesh->face_colors[i] = spare_bits(record);
    }
    number_corners(mesh);
    decode_colors(reading->bytes, bits_used, mesh);
    return true;
}

typedef struct {
    const char *name;
    int name_length;
    uint32_t first_triangle;
} Solid;

typedef struct {
    Solid *items;
    size_t count, capacity;
} Solids;

typedef struct {
    Reading *reading;
    Solids *solids;
    const char *at;
    Mesh *mesh;
    size_t capacity; /* of its positions */
    Origin origin;
    bool is_in_solid, is_in_facet;
    int corners; /* so far, in this facet */
} Text;

static bool read_vertex(Text *text, Error *error)
{
    double xyz[3];
    for (int axis = 0; axis < 3; axis++) {
        const char *end = scan_number(scan_whitespace(text->at), true, &xyz[axis]);
        if (!end || scan_word(end) != end)
            return error_set(error, *scan_word(scan_whitespace(text->at))
                                        ? "a vertex needs three numbers"
                                        : "truncated: it ends inside a vertex");
        text->at = end;
    }
    Mesh *mesh = text->mesh;
    size_t used = 3 * (size_t)mesh->vertex_count;
    if (!ARRAY_RESERVE(mesh->positions, text->capacity, used + 3 + MESH_PADDING))
        return error_out_of_memory(error);
    origin_store(&text->origin, vec3(xyz[0], xyz[1], xyz[2]), mesh->positions + used);
    mesh->vertex_count++;
    text->is_in_facet = true;
    return ++text->corners <= 3 || error_set(error, "a facet has more than three vertices");
}

static bool end_facet(Text *text, Error *error)
{
    if (text->corners != 3)
        return error_set(error, "a facet has %d vertices, not three", text->corners);
    text->corners = 0;
    text->is_in_facet = false;
    uint32_t count = ++text->mesh->triangle_count;
    if (count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles", error);
    return !progress_is_due(count) || reading_report(text->reading, text->at, error);
}

static bool take(Text *text, const char *keyword)
{
    const char *end = (*text->at | ' ') == *keyword ? scan_keyword(text->at, keyword) : NULL;
    text->at = end ? end : text->at;
    return end;
}

/* A name runs to the end of its line, unless the whole file is on that line. */
static void skip_name(Text *text)
{
    while (!scan_is_line_end(*text->at)) {
        const char *next = scan_keyword(text->at, "facet");
        if (next && scan_keyword(next, "normal"))
            return;
        text->at = scan_blanks(scan_word(text->at));
    }
}

/* Its name has just been skipped. It replaces a solid that has stayed empty. */
static bool add_solid(Text *text, const char *name, Error *error)
{
    Solids *solids = text->solids;
    uint32_t first = solids->count > 0 ? text->mesh->triangle_count : 0;
    if (solids->count > 0 && solids->items[solids->count - 1].first_triangle == first)
        solids->count--;
    if (!ARRAY_RESERVE(solids->items, solids->capacity, solids->count + 1))
        return error_out_of_memory(error);
    int length = text->at - name < NODE_MAX_NAME ? (int)(text->at - name) : NODE_MAX_NAME;
    while (length > 0 && scan_is_blank(name[length - 1]))
        length--;
    solids->items[solids->count++] = (Solid){name, length, first};
    return true;
}

/* Words that are not needed, such as "outer loop" and the normal, are skipped. */
static bool read_word(Text *text, Error *error)
{
    if (take(text, "vertex"))
        return read_vertex(text, error);
    if (take(text, "endfacet"))
        return end_facet(text, error);
    if (take(text, "facet")) {
        bool ok = text->corners == 0 || end_facet(text, error);
        text->is_in_facet = true;
        return ok;
    }
    bool opens = take(text, "solid");
    if (opens || take(text, "endsolid")) {
        text->is_in_solid = opens;
        const char *name = text->at = scan_blanks(text->at);
        skip_name(text);
        return (text->corners == 0 || end_facet(text, error)) &&
               (!opens || add_solid(text, name, error));
    }
    text->at = scan_word(text->at);
    return true;
}

static bool read_words(Text *text, Error *error)
{
    while (*(text->at = scan_whitespace(text->at)))
        if (!read_word(text, error))
            return false;
    if (text->is_in_facet)
        return error_set(error, "truncated: it ends inside facet %u",
                         text->mesh->triangle_count + 1);
    if (text->is_in_solid)
        model_warn(text->reading->model, "it has no \"endsolid\", so it may be truncated");
    return true;
}

static bool read_text(Reading *reading, Mesh *mesh, Solids *solids, Vec3 *origin, Error *error)
{
    Text text = {.reading = reading, .solids = solids, .at = reading->bytes, .mesh = mesh};
    if (!read_words(&text, error)) {
        reading->line = scan_line_number(reading->bytes, text.at);
        return false;
    }
    if (!mesh->positions)
        return error_set(error, "it has no STL facets");
    memset(mesh->positions + 3 * (size_t)mesh->vertex_count, 0, MESH_PADDING * sizeof(float));
    mesh->indices = mesh_allocate_numbers(mesh->vertex_count);
    if (!mesh->indices)
        return error_out_of_memory(error);
    number_corners(mesh);
    *origin = text.origin.at;
    return true;
}

/* The whole's triangles from `first` to before `end`. */
static bool copy_triangles(Mesh *mesh, const Mesh *whole, uint32_t first, uint32_t end,
                           Error *error)
{
    if (!mesh_allocate(mesh, 3 * (end - first), end - first, whole->normals ? MESH_NORMALS : 0,
                       error))
        return false;
    size_t start = 3 * (size_t)first, size = 3 * sizeof(float);
    memcpy(mesh->positions, whole->positions + 3 * start, size * mesh->vertex_count);
    for (size_t i = 0; whole->normals && i < mesh->vertex_count; i++)
        memcpy(mesh->normals + 3 * i, whole->normals + 3 * (size_t)whole->normal_indices[start + i],
               size);
    number_corners(mesh);
    return true;
}

/* Each becomes a part. One without a name is known by its number. */
static bool add_solids(Model *model, Mesh *whole, const Solids *solids, Vec3 origin, Error *error)
{
    Normals normals;
    if (!seams_find_normals(model, *whole, &normals, error))
        return false;
    normals_move_into(whole, &normals);
    for (size_t i = 0; i < solids->count; i++) {
        Solid solid = solids->items[i];
        uint32_t end =
            i + 1 < solids->count ? solids->items[i + 1].first_triangle : whole->triangle_count;
        char name[NODE_MAX_NAME + 1];
        if (snprintf(name, sizeof name, "%.*s", solid.name_length, solid.name) == 0)
            snprintf(name, sizeof name, "solid %zu", i + 1);
        Mesh mesh;
        if (!copy_triangles(&mesh, whole, solid.first_triangle, end, error) ||
            !model_add_submesh(model, &mesh, model_plain_material(), error) ||
            !model_place_last(model, NODE_NO_PARENT, name, origin, error))
            return false;
    }
    return true;
}

static bool read_stl(Reading *reading, Error *error)
{
    Model *model = reading->model;
    Mesh mesh = {0};
    Solids solids = {0};
    Vec3 origin = {0};
    model->unit = 0.001;
    model->unit_is_guessed = true;
    bool ok = is_text(reading->bytes, reading->size)
                  ? read_text(reading, &mesh, &solids, &origin, error)
                  : read_binary(reading, &mesh, error);
    Material material = mesh.face_colors ? model_white_material() : model_plain_material();
    ok = ok && (solids.count > 1 && solids.count <= MAX_SOLIDS
                    ? add_solids(model, &mesh, &solids, origin, error)
                    : model_add_mesh(model, &mesh, material, origin, error));
    mesh_free(&mesh);
    free(solids.items);
    return ok;
}

const Reader STL_READER = {.name = "stl",
                           .extensions = ".stl .stla .stlb ",
                           .up = AXIS_Z,
                           .match = match,
                           .read = read_stl};
