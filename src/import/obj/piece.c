#include "import/obj/piece.h"

#include "base/array.h"
#include "import/io/scan.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NUMBERS = 6 };

/* Blanks, and line ends that a backslash comes before. */
static inline const char *skip_gap(const char *at)
{
    at = scan_blanks(at);
    while (*at == '\\' && scan_is_line_end(*scan_blanks(at + 1)))
        at = scan_blanks(scan_line(at));
    return at;
}

static inline bool ends_statement(char c)
{
    return scan_is_line_end(c) || c == '#';
}

static inline bool ends_word(char c)
{
    return scan_is_blank(c) || ends_statement(c) || c == '\\';
}

/* A continuation line is then taken for a statement of its own, but an unknown one, as it starts
 * with a number. That is why a piece can start at any line. */
static inline const char *next_line(const char *at)
{
    if (*at != '\n')
        at += strcspn(at, "\r\n");
    at += *at == '\r';
    return at + (*at == '\n');
}

static inline bool is_letter(char c, char lower_case)
{
    return (c | ('a' - 'A')) == lower_case;
}

/* The kind of a v, vt or vn statement, or else OBJ_KINDS. */
static inline ObjKind vertex_kind(const char *at)
{
    if (!is_letter(at[0], 'v'))
        return OBJ_KINDS;
    if (ends_word(at[1]))
        return OBJ_POSITION;
    if (!ends_word(at[2]))
        return OBJ_KINDS;
    return is_letter(at[1], 't') ? OBJ_UV : is_letter(at[1], 'n') ? OBJ_NORMAL : OBJ_KINDS;
}

static inline bool is_face(const char *at)
{
    return is_letter(at[0], 'f') && ends_word(at[1]);
}

static inline bool is_polyline(const char *at)
{
    return is_letter(at[0], 'l') && ends_word(at[1]);
}

/* A failure shows in the buffer. */
static inline void push(Buffer *buffer, const void *item, size_t size)
{
    if (buffer->capacity - buffer->length > size) {
        memcpy(buffer->bytes + buffer->length, item, size);
        buffer->length += size;
    } else {
        buffer_append(buffer, item, size);
    }
}

/* These return NULL, as a function that reads a statement does when it fails. */
static const char *fail_at(ObjPieceResult *result, const char *at)
{
    result->error_at = at;
    return NULL;
}

static const char *fail_expecting(ObjPieceResult *result, const char *at, const char *expected)
{
    const char *end = scan_word(at);
    if (*end == '\0')
        error_set(&result->error, "the file is truncated: expected %s", expected);
    else if (ends_statement(*at))
        error_set(&result->error, "expected %s before the end of the line", expected);
    else
        error_set(&result->error, "expected %s, not '%.*s'", expected, scan_quoted_length(at, end),
                  at);
    return fail_at(result, at);
}

/* Stops at what is not a number. */
static inline const char *scan_numbers(const char *at, double numbers[MAX_NUMBERS], int *count)
{
    for (*count = 0; *count < MAX_NUMBERS && !ends_statement(*(at = skip_gap(at))); ++*count) {
        const char *end = scan_number(at, true, &numbers[*count]);
        if (!end || !ends_word(*end))
            break;
        at = end;
    }
    return at;
}

bool obj_piece_scan_position(const char *line, Vec3 *position)
{
    double numbers[MAX_NUMBERS] = {0};
    int count = 0;
    line = scan_blanks(line);
    if (vertex_kind(line) == OBJ_POSITION)
        scan_numbers(line + 1, numbers, &count);
    *position = vec3(numbers[0], numbers[1], numbers[2]);
    return count >= 3 && isfinite(vec3_length(*position));
}

static void push_color(ObjLists *lists, const double rgb[3])
{
    obj_lists_pad_colors(lists);
    const float color[] = {(float)rgb[0], (float)rgb[1], (float)rgb[2]};
    push(&lists->colors, color, sizeof color);
}

static inline float finite_or_zero(double number)
{
    return isfinite((float)number) ? (float)number : 0;
}

static const char *read_vertex(const char *at, ObjKind kind, Vec3 origin, ObjPieceResult *result)
{
    double numbers[MAX_NUMBERS] = {0};
    int count;
    at = scan_numbers(at + (kind == OBJ_POSITION ? 1 : 2), numbers, &count);
    if (count < (kind == OBJ_UV ? 1 : 3) || (count < MAX_NUMBERS && !ends_statement(*at)))
        return fail_expecting(result, at, "a number");
    ObjLists *lists = &result->lists;
    float item[3];
    if (kind == OBJ_POSITION) {
        vec3_to_floats(vec3_sub(vec3(numbers[0], numbers[1], numbers[2]), origin), item);
        if (count == MAX_NUMBERS)
            push_color(lists, numbers + 3);
    } else {
        for (int i = 0; i < 3; i++)
            item[i] = finite_or_zero(numbers[i]);
    }
    push(&lists->items[kind], item, obj_item_size(kind));
    lists->counts[kind]++;
    return at;
}

/* Its name is NULL unless the statement starts a run. */
static ObjRun run_at(const char *at, const ObjLists *lists)
{
    static const char *const KEYWORDS[OBJ_STATEMENTS] = {
        [OBJ_MATERIAL] = "usemtl", [OBJ_OBJECT] = "o", [OBJ_GROUP] = "g"};
    ObjRun run = {.first_triangle = lists->triangle_count, .first_line = lists->line_count};
    while (run.statement < OBJ_STATEMENTS &&
           !(run.name = scan_keyword(at, KEYWORDS[run.statement])))
        run.statement++;
    return run;
}

static void note_statement(const char *at, ObjPiece *piece, ObjLists *lists)
{
    static const struct {
        const char *keyword;
        ObjWarning warning;
    } UNDRAWN[] = {{"p", OBJ_HAS_POINTS}, {"curv", OBJ_HAS_CURVES}, {"surf", OBJ_HAS_CURVES}};
    for (size_t i = 0; i < ARRAY_LENGTH(UNDRAWN); i++)
        if (scan_keyword(at, UNDRAWN[i].keyword))
            lists->warnings |= UNDRAWN[i].warning;
    const char *names = scan_keyword(at, "mtllib");
    if (names)
        push(&lists->libraries, (const void *)&names, sizeof names);
    piece->has_faces |= is_polyline(at) || run_at(at, lists).name;
}

void obj_piece_read_vertices(ObjPiece *piece, const ObjLists *whole, ObjPieceResult *result)
{
    for (const char *at = piece->start; at < piece->end; at = next_line(at)) {
        at = scan_blanks(at);
        ObjKind kind = vertex_kind(at);
        if (kind != OBJ_KINDS)
            at = read_vertex(at, kind, whole->origin, result);
        else if (is_face(at))
            piece->has_faces = true;
        else
            note_statement(at, piece, &result->lists);
        if (!at)
            return;
    }
}

/* What the second pass knows at one line. */
typedef struct {
    const ObjLists *whole;
    ObjPieceResult *result;
    size_t counts_so_far[OBJ_KINDS];
} Faces;

/* A faster scan_integer() for indices, which make up most of a file. */
static inline const char *scan_index(const char *at, int64_t *index)
{
    enum { SAFE_DIGITS = 18 };
    bool is_negative = *at == '-';
    const char *first = at += is_negative || *at == '+';
    uint64_t value = 0;
    for (; scan_is_digit(*at); at++)
        value = value * 10 + (uint64_t)(*at - '0');
    *index = (int64_t)(is_negative ? 0 - value : value);
    return at > first && at - first <= SAFE_DIGITS ? at : NULL;
}

/* An index counts from 1, or back from the line that it is on. False if there is no such item. */
static inline bool resolve(const Faces *faces, ObjKind kind, int64_t index, uint32_t *item)
{
    uint64_t from_zero = (uint64_t)index + (index < 0 ? faces->counts_so_far[kind] : UINT64_MAX);
    if (from_zero >= faces->whole->counts[kind])
        return false;
    *item = (uint32_t)from_zero;
    return true;
}

static const char *fail_index(Faces *faces, const char *at, int64_t index)
{
    Error *error = &faces->result->error;
    if (index == 0)
        error_set(error, "a face uses vertex index 0, but OBJ counts from 1");
    else
        error_set(error, "a face uses vertex index %" PRId64 ", but there are only %zu vertices%s",
                  index, (index < 0 ? faces->counts_so_far : faces->whole->counts)[OBJ_POSITION],
                  index < 0 ? " before it" : "");
    return fail_at(faces->result, at);
}

/* One of v, v/vt, v//vn and v/vt/vn. */
static inline const char *read_corner(Faces *faces, const char *start, uint32_t corner[OBJ_KINDS])
{
    int64_t index;
    const char *at = scan_index(start, &index);
    if (!at)
        return fail_expecting(faces->result, start, "a vertex index");
    if (!resolve(faces, OBJ_POSITION, index, &corner[OBJ_POSITION]))
        return fail_index(faces, start, index);
    for (ObjKind kind = OBJ_UV; kind < OBJ_KINDS; kind++) {
        corner[kind] = (uint32_t)faces->whole->counts[kind];
        const char *end = *at == '/' ? scan_index(++at, &index) : NULL;
        if (!end)
            continue;
        at = end;
        /* Exporters write 0 for none. */
        if (index != 0 && !resolve(faces, kind, index, &corner[kind]))
            faces->result->lists.warnings |= kind == OBJ_UV ? OBJ_LACKS_UVS : OBJ_LACKS_NORMALS;
    }
    return ends_word(*at) ? at : fail_expecting(faces->result, start, "a vertex index");
}

/* The last `count` corners of the lists are a face: its triangles take their place. */
static bool triangulate(Faces *faces, size_t count)
{
    ObjPieceResult *result = faces->result;
    for (ObjKind kind = 0; kind < OBJ_KINDS; kind++) {
        Buffer *indices = &result->lists.indices[kind], *corners = &result->corners[kind];
        if (faces->whole->counts[kind] == 0)
            continue;
        if (indices->failed)
            return error_out_of_memory(&result->error);
        indices->length -= count * sizeof(uint32_t);
        corners->length = 0;
        push(corners, indices->bytes + indices->length, count * sizeof(uint32_t));
        if (corners->failed)
            return error_out_of_memory(&result->error);
    }
    if (count < 3) {
        result->lists.warnings |= OBJ_HAS_SHORT_FACES;
        return true;
    }
    const uint32_t *order = triangulate_polygon(
        &result->triangulator, (const void *)faces->whole->items[OBJ_POSITION].bytes,
        (const void *)result->corners[OBJ_POSITION].bytes, count, &result->error);
    for (ObjKind kind = 0; order && kind < OBJ_KINDS; kind++) {
        const uint32_t *corners = (const void *)result->corners[kind].bytes;
        for (size_t i = 0; faces->whole->counts[kind] > 0 && i < 3 * (count - 2); i++)
            push(&result->lists.indices[kind], &corners[order[i]], sizeof(uint32_t));
    }
    return order != NULL;
}

/* A fast path for the commonest face: "f 1 2 3" in a file that has only positions. NULL
 * for any other, which is then still unread. */
static inline const char *read_plain_triangle(const Faces *faces, const char *at)
{
    if (faces->whole->counts[OBJ_UV] > 0 || faces->whole->counts[OBJ_NORMAL] > 0)
        return NULL;
    uint32_t corners[3];
    for (int i = 0; i < 3; i++) {
        int64_t index;
        at = *at == ' ' ? scan_index(at + 1, &index) : NULL;
        if (!at || !resolve(faces, OBJ_POSITION, index, &corners[i]))
            return NULL;
    }
    if (!scan_is_line_end(*at))
        return NULL;
    ObjLists *lists = &faces->result->lists;
    push(&lists->indices[OBJ_POSITION], corners, sizeof corners);
    lists->triangle_count++;
    return at;
}

static const char *read_face(Faces *faces, const char *at)
{
    const char *end = read_plain_triangle(faces, at);
    if (end)
        return end;
    ObjLists *lists = &faces->result->lists;
    size_t count = 0;
    for (; !ends_statement(*(at = skip_gap(at))); count++) {
        uint32_t corner[OBJ_KINDS] = {0};
        at = read_corner(faces, at, corner);
        if (!at)
            return NULL;
        for (ObjKind kind = 0; kind < OBJ_KINDS; kind++)
            if (faces->whole->counts[kind] > 0)
                push(&lists->indices[kind], &corner[kind], sizeof(uint32_t));
    }
    if (count < 3 && *at == '\0')
        return fail_expecting(faces->result, at, "a vertex index");
    if (count != 3 && count > 0 && !triangulate(faces, count))
        return fail_at(faces->result, at);
    lists->triangle_count += count > 2 ? count - 2 : 0;
    return at;
}

/* Its vertices are v or v/vt. A bad one only breaks the line there. */
static const char *read_polyline(const Faces *faces, const char *at)
{
    ObjLists *lists = &faces->result->lists;
    uint32_t ends[2] = {0};
    for (bool has_start = false; !ends_statement(*(at = skip_gap(at))); ends[0] = ends[1]) {
        int64_t index;
        const char *end = scan_index(at, &index);
        bool is_good = end && (*end == '/' || ends_word(*end)) &&
                       resolve(faces, OBJ_POSITION, index, &ends[1]);
        if (is_good && has_start) {
            push(&lists->ends, ends, sizeof ends);
            lists->line_count++;
        }
        lists->warnings |= is_good ? 0 : OBJ_HAS_BAD_LINES;
        has_start = is_good;
        for (at++; !ends_word(*at);)
            at++;
    }
    return at;
}

void obj_piece_read_faces(ObjPiece *piece, const ObjLists *whole, ObjPieceResult *result)
{
    Faces faces = {.whole = whole, .result = result};
    memcpy(faces.counts_so_far, piece->counts_before, sizeof faces.counts_so_far);
    for (const char *at = piece->start; piece->has_faces && at < piece->end; at = next_line(at)) {
        at = scan_blanks(at);
        if (is_face(at)) {
            at = read_face(&faces, at + 1);
            if (!at)
                return;
        } else if (vertex_kind(at) != OBJ_KINDS) {
            faces.counts_so_far[vertex_kind(at)]++;
        } else if (is_polyline(at)) {
            at = read_polyline(&faces, at + 1);
        } else {
            ObjRun run = run_at(at, &result->lists);
            if (run.name)
                push(&result->lists.runs, &run, sizeof run);
        }
    }
}
