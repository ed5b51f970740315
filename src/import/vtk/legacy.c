#include "import/vtk/legacy.h"

#include "base/array.h"
#include "import/io/scan.h"

#include <string.h>
#include <strings.h>

enum { NAME_SIZE = 256 };

/* `file->at` is the parser's place. */
typedef struct {
    VtkFile *file;
    VtkPiece *piece;
    bool is_binary;
    enum { IN_DATASET, IN_POINT_DATA, IN_CELL_DATA } section;
    size_t tuple_count; /* of each attribute in the section */
} Legacy;

typedef struct Keyword {
    const char *word;
    bool (*read)(Legacy *legacy, const struct Keyword *keyword, Error *error);
    unsigned detail; /* a list, an axis or a count of components, as `read` takes it */
    VtkRole role;
} Keyword;

static const VtkType INT = {VTK_SIGNED, 4}, BYTE = {VTK_UNSIGNED, 1};

bool vtk_is_legacy(const char *bytes)
{
    static const char SIGNATURE[] = "# vtk DataFile";
    return strncasecmp(scan_whitespace(bytes), SIGNATURE, strlen(SIGNATURE)) == 0;
}

/* Passes the next word if it is `keyword`. */
static bool accept(Legacy *legacy, const char *keyword)
{
    const char *end = scan_keyword(scan_whitespace(legacy->file->at), keyword);
    if (end)
        legacy->file->at = end;
    return end;
}

static bool refuse_word(Legacy *legacy, const char *expected, Error *error)
{
    VtkFile *file = legacy->file;
    const char *word = file->at = scan_whitespace(file->at);
    if (word == file->bytes + file->size)
        return error_set(error, "truncated: it ends before %s", expected);
    return error_set(error, "expected %s, and found \"%.*s\"", expected,
                     scan_quoted_length(word, scan_word(word)), word);
}

static bool read_count(Legacy *legacy, size_t *count, Error *error)
{
    int64_t value = 0;
    const char *word = scan_whitespace(legacy->file->at), *end = scan_integer(word, &value);
    *count = (size_t)value;
    if (end != scan_word(word) || value < 0)
        return refuse_word(legacy, "a count", error);
    legacy->file->at = end;
    return value <= VTK_MAX_COUNT || model_refuse_count(VTK_MAX_COUNT, "points or cells", error);
}

static bool read_components(Legacy *legacy, size_t *components, Error *error)
{
    return read_count(legacy, components, error) &&
           (*components > 0 || error_set(error, "an array cannot have 0 components"));
}

static bool read_triple(Legacy *legacy, double values[3], Error *error)
{
    for (int i = 0; i < 3; i++) {
        const char *word = scan_whitespace(legacy->file->at);
        if (scan_number(word, true, &values[i]) != scan_word(word))
            return refuse_word(legacy, "three numbers", error);
        legacy->file->at = scan_word(word);
    }
    return true;
}

/* Names are percent-encoded. */
static bool read_name(Legacy *legacy, char name[NAME_SIZE], Error *error)
{
    const char *word = scan_whitespace(legacy->file->at), *end = scan_word(word);
    char escaped[NAME_SIZE] = "";
    memcpy(escaped, word, end - word < NAME_SIZE ? (size_t)(end - word) : NAME_SIZE - 1);
    name[named_file_unescape(escaped, name)] = '\0';
    if (end == word)
        return refuse_word(legacy, "a name", error);
    legacy->file->at = end;
    return true;
}

static bool read_type(Legacy *legacy, VtkType *type, Error *error)
{
    static const struct {
        const char *name;
        VtkType type;
    } TYPES[] = {
        {"float", {VTK_REAL, 4}},
        {"double", {VTK_REAL, 8}},
        {"bit", {VTK_BIT, 0}},
        {"vtkidtype", {VTK_SIGNED, 4}},
        {"char", {VTK_SIGNED, 1}},
        {"unsigned_char", {VTK_UNSIGNED, 1}},
        {"short", {VTK_SIGNED, 2}},
        {"unsigned_short", {VTK_UNSIGNED, 2}},
        {"int", {VTK_SIGNED, 4}},
        {"unsigned_int", {VTK_UNSIGNED, 4}},
        {"long", {VTK_SIGNED, 8}},
        {"unsigned_long", {VTK_UNSIGNED, 8}},
        {"vtktypeint8", {VTK_SIGNED, 1}},
        {"vtktypeuint8", {VTK_UNSIGNED, 1}},
        {"vtktypeint16", {VTK_SIGNED, 2}},
        {"vtktypeuint16", {VTK_UNSIGNED, 2}},
        {"vtktypeint32", {VTK_SIGNED, 4}},
        {"vtktypeuint32", {VTK_UNSIGNED, 4}},
        {"vtktypeint64", {VTK_SIGNED, 8}},
        {"vtktypeuint64", {VTK_UNSIGNED, 8}},
        {"signed_char", {VTK_SIGNED, 1}},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(TYPES); i++)
        if (accept(legacy, TYPES[i].name)) {
            *type = TYPES[i].type;
            return true;
        }
    return refuse_word(legacy, "a type of number, such as float", error);
}

/* Binary data may start with a line feed, so only one line end is passed. */
static void start_data(Legacy *legacy)
{
    legacy->file->at = scan_line(legacy->file->at);
}

static bool skip_bytes(Legacy *legacy, uint64_t count, Error *error)
{
    VtkFile *file = legacy->file;
    if (count > (size_t)(file->bytes + file->size - file->at))
        return error_set(error, "truncated: it ends within an array");
    file->at += count;
    return true;
}

/* A keyword among them shows that the count is wrong. Only nan and inf start with a letter. */
static bool skip_words(Legacy *legacy, size_t count, Error *error)
{
    const char *at = legacy->file->at;
    for (size_t i = 0; i < count; i++) {
        double number;
        at = scan_whitespace(at);
        if (*at == '\0' || (*at >= 'A' && !scan_number(at, false, &number))) {
            legacy->file->at = at;
            return error_set(error, "%sexpected %zu numbers, and found %zu",
                             *at ? "" : "truncated: ", count, i);
        }
        at = scan_word(at);
    }
    legacy->file->at = at;
    return true;
}

/* It ends at an empty line, except that a component's name may be one. */
static void skip_metadata(Legacy *legacy, size_t components)
{
    if (!accept(legacy, "metadata"))
        return;
    const char *at = scan_line(legacy->file->at);
    for (; !scan_is_line_end(*scan_blanks(at)); at = scan_line(at))
        if (scan_keyword(at, "component_names"))
            for (size_t i = 0; i < components && *at; i++)
                at = scan_line(at);
    legacy->file->at = at;
}

/* Notes where the numbers are, and passes them. */
static bool read_numbers(Legacy *legacy, VtkType type, size_t tuples, size_t components,
                         VtkArray *array, Error *error)
{
    VtkFile *file = legacy->file;
    size_t count = tuples * components;
    if (legacy->is_binary)
        start_data(legacy);
    *array = (VtkArray){legacy->is_binary ? VTK_BARE : VTK_TEXT, type, (unsigned)components,
                        (size_t)(file->at - file->bytes), 0};
    /* Capped, so that the size cannot overflow. */
    uint64_t size = type.kind == VTK_BIT ? (count + 7) / 8
                                         : (count > file->size ? file->size : count) * type.size;
    if (!(legacy->is_binary ? skip_bytes(legacy, size, error) : skip_words(legacy, count, error)))
        return false;
    array->end = (size_t)(file->at - file->bytes);
    skip_metadata(legacy, components);
    return true;
}

static bool read_typed(Legacy *legacy, size_t tuples, size_t components, VtkArray *array,
                       Error *error)
{
    VtkType type = {0};
    return read_type(legacy, &type, error) &&
           read_numbers(legacy, type, tuples, components, array, error);
}

/* The top two bits of a binary string say whether its length takes 8, 4, 2 or 1 bytes. */
static bool skip_binary_string(Legacy *legacy, Error *error)
{
    const uint8_t *bytes = (const uint8_t *)legacy->file->at;
    size_t size = 8 >> (bytes[0] >> 6);
    uint64_t length = bytes[0] & 63;
    for (size_t i = 1; i < size; i++)
        length = length << 8 | bytes[i];
    return skip_bytes(legacy, size + length, error);
}

static bool skip_strings(Legacy *legacy, size_t count, bool are_lines, Error *error)
{
    start_data(legacy);
    for (size_t i = 0; i < count; i++)
        if (are_lines && *legacy->file->at)
            legacy->file->at = scan_line(legacy->file->at);
        else if (!skip_binary_string(legacy, error))
            return false;
    return true;
}

static bool add_attribute(Legacy *legacy, const char *name, VtkArray array, VtkRole role,
                          Error *error)
{
    if (legacy->section == IN_DATASET)
        return error_set(error, "%s comes before POINT_DATA or CELL_DATA", name);
    VtkAttribute *attribute =
        vtk_piece_add_attribute(legacy->piece, name, legacy->section == IN_CELL_DATA, array, error);
    if (attribute) {
        attribute->role = role;
        attribute->full = legacy->is_binary ? 255 : 1;
    }
    return attribute;
}

/* From its type on. Strings, and arrays that are not of the points or cells, are passed over. */
static bool read_array(Legacy *legacy, const char *name, size_t tuples, size_t components,
                       const Keyword *keyword, Error *error)
{
    bool is_variant = accept(legacy, "variant");
    if (is_variant || accept(legacy, "string") || accept(legacy, "utf8_string")) {
        bool ok =
            skip_strings(legacy, tuples * components, is_variant || !legacy->is_binary, error);
        skip_metadata(legacy, components);
        return ok;
    }
    VtkArray array;
    if (!read_typed(legacy, tuples, components, &array, error))
        return false;
    if (!keyword && (legacy->section == IN_DATASET || tuples != legacy->tuple_count))
        return true;
    return add_attribute(legacy, name, array, keyword ? keyword->role : VTK_VALUES, error);
}

/* The keyword gives the count of components, or else the line does. */
static bool read_attribute(Legacy *legacy, const Keyword *keyword, Error *error)
{
    char name[NAME_SIZE];
    size_t components = keyword->detail;
    return read_name(legacy, name, error) &&
           (components > 0 || read_components(legacy, &components, error)) &&
           read_array(legacy, name, legacy->tuple_count, components, keyword, error);
}

static bool read_scalars(Legacy *legacy, const Keyword *keyword, Error *error)
{
    char name[NAME_SIZE], table[NAME_SIZE];
    VtkType type = {0};
    VtkArray array;
    size_t components = 1;
    return read_name(legacy, name, error) && read_type(legacy, &type, error) &&
           (!scan_is_digit(*scan_blanks(legacy->file->at)) ||
            read_components(legacy, &components, error)) &&
           (!accept(legacy, "lookup_table") || read_name(legacy, table, error)) &&
           read_numbers(legacy, type, legacy->tuple_count, components, &array, error) &&
           add_attribute(legacy, name, array, keyword->role, error);
}

static bool read_color_scalars(Legacy *legacy, const Keyword *keyword, Error *error)
{
    char name[NAME_SIZE];
    VtkArray array;
    size_t components;
    return read_name(legacy, name, error) && read_components(legacy, &components, error) &&
           read_numbers(legacy, BYTE, legacy->tuple_count, components, &array, error) &&
           add_attribute(legacy, name, array, keyword->role, error);
}

static bool skip_lookup_table(Legacy *legacy, const Keyword *keyword, Error *error)
{
    char name[NAME_SIZE];
    VtkArray array;
    size_t count;
    return read_name(legacy, name, error) && read_count(legacy, &count, error) &&
           read_numbers(legacy, BYTE, count, keyword->detail, &array, error);
}

static bool read_field(Legacy *legacy, const Keyword *keyword, Error *error)
{
    (void)keyword;
    char name[NAME_SIZE];
    size_t count = 0, components, tuples;
    bool ok = read_name(legacy, name, error) && read_count(legacy, &count, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = accept(legacy, "null_array") ||
             (read_name(legacy, name, error) && read_components(legacy, &components, error) &&
              read_count(legacy, &tuples, error) &&
              read_array(legacy, name, tuples, components, NULL, error));
    return ok;
}

static bool check_count(size_t count, size_t expected, const char *things, Error *error)
{
    return count == expected ||
           error_set(error, "the count is %zu, but there are %zu %s", count, expected, things);
}

static bool start_section(Legacy *legacy, const Keyword *keyword, Error *error)
{
    const VtkPiece *piece = legacy->piece;
    legacy->section = keyword->detail;
    return read_count(legacy, &legacy->tuple_count, error) &&
           (legacy->section == IN_CELL_DATA
                ? check_count(legacy->tuple_count, piece->cell_count, "cells", error)
                : check_count(legacy->tuple_count, piece->point_count, "points", error));
}

static bool read_points(Legacy *legacy, const Keyword *keyword, Error *error)
{
    (void)keyword;
    VtkPiece *piece = legacy->piece;
    size_t count;
    if (!read_count(legacy, &count, error))
        return false;
    if (!vtk_piece_is_structured(piece))
        piece->point_count = count;
    return check_count(count, piece->point_count, "points in its DIMENSIONS", error) &&
           read_typed(legacy, count, 3, &piece->points, error);
}

/* Since version 5, the first count is of offsets, and two arrays follow. */
static bool read_cells(Legacy *legacy, const Keyword *keyword, Error *error)
{
    VtkPiece *piece = legacy->piece;
    if (piece->dataset != (keyword->detail == VTK_CELLS ? VTK_UNSTRUCTURED_GRID : VTK_POLY_DATA))
        return error_set(error, "this kind of DATASET cannot have %s", keyword->word);
    VtkCellList *list = &piece->lists[keyword->detail];
    piece->cell_count -= list->count;
    *list = (VtkCellList){0};
    bool ok = read_count(legacy, &list->count, error) && read_count(legacy, &list->size, error);
    if (ok && accept(legacy, "offsets")) {
        list->layout = VTK_ZERO_AND_ENDS;
        ok = read_typed(legacy, list->count, 1, &list->offsets, error) &&
             (accept(legacy, "connectivity") || refuse_word(legacy, "CONNECTIVITY", error)) &&
             read_typed(legacy, list->size, 1, &list->indices, error);
        list->count -= list->count > 0;
    } else if (ok) {
        ok = read_numbers(legacy, INT, list->size, 1, &list->indices, error);
    }
    piece->cell_count += list->count;
    return ok;
}

static bool read_cell_types(Legacy *legacy, const Keyword *keyword, Error *error)
{
    (void)keyword;
    size_t count;
    return read_count(legacy, &count, error) &&
           check_count(count, legacy->piece->cell_count, "cells", error) &&
           read_numbers(legacy, INT, count, 1, &legacy->piece->types, error);
}

static bool read_dimensions(Legacy *legacy, const Keyword *keyword, Error *error)
{
    double values[3];
    if (!vtk_piece_is_structured(legacy->piece))
        return error_set(error, "this kind of DATASET cannot have %s", keyword->word);
    return read_triple(legacy, values, error) &&
           vtk_piece_set_dimensions(legacy->piece, values, error);
}

static bool read_coordinates(Legacy *legacy, const Keyword *keyword, Error *error)
{
    VtkPiece *piece = legacy->piece;
    size_t count;
    return read_count(legacy, &count, error) &&
           check_count(count, piece->dimensions[keyword->detail], "in its DIMENSIONS", error) &&
           read_typed(legacy, count, 1, &piece->coordinates[keyword->detail], error);
}

static bool read_origin(Legacy *legacy, const Keyword *keyword, Error *error)
{
    (void)keyword;
    double values[3] = {0};
    bool ok = read_triple(legacy, values, error);
    legacy->piece->corner = vec3(values[0], values[1], values[2]);
    return ok;
}

static bool read_spacing(Legacy *legacy, const Keyword *keyword, Error *error)
{
    (void)keyword;
    double values[3] = {0};
    bool ok = read_triple(legacy, values, error);
    Vec3 *steps = legacy->piece->steps;
    steps[0].x = values[0];
    steps[1].y = values[1];
    steps[2].z = values[2];
    return ok;
}

static const Keyword KEYWORDS[] = {
    {"points", .read = read_points},
    {"vertices", read_cells, .detail = VTK_VERTS},
    {"lines", read_cells, .detail = VTK_LINES},
    {"polygons", read_cells, .detail = VTK_POLYS},
    {"triangle_strips", read_cells, .detail = VTK_STRIPS},
    {"cells", read_cells, .detail = VTK_CELLS},
    {"cell_types", .read = read_cell_types},
    {"dimensions", .read = read_dimensions},
    {"x_coordinates", read_coordinates, .detail = 0},
    {"y_coordinates", read_coordinates, .detail = 1},
    {"z_coordinates", read_coordinates, .detail = 2},
    {"origin", .read = read_origin},
    {"spacing", .read = read_spacing},
    {"aspect_ratio", .read = read_spacing},
    {"point_data", start_section, .detail = IN_POINT_DATA},
    {"cell_data", start_section, .detail = IN_CELL_DATA},
    {"field", .read = read_field},
    {"scalars", .read = read_scalars},
    {"color_scalars", read_color_scalars, .role = VTK_COLORS},
    {"lookup_table", skip_lookup_table, .detail = 4},
    {"vectors", read_attribute, .detail = 3},
    {"normals", read_attribute, 3, VTK_NORMALS},
    {"tensors", read_attribute, .detail = 9},
    {"tensors6", read_attribute, .detail = 6},
    {"texture_coordinates", .read = read_attribute},
    {"global_ids", read_attribute, .detail = 1},
    {"pedigree_ids", read_attribute, .detail = 1},
    {"edge_flags", read_attribute, .detail = 1},
};

static bool read_keyword(Legacy *legacy, Error *error)
{
    for (const Keyword *keyword = KEYWORDS; keyword < KEYWORDS + ARRAY_LENGTH(KEYWORDS); keyword++)
        if (accept(legacy, keyword->word))
            return keyword->read(legacy, keyword, error);
    return refuse_word(legacy, "a VTK keyword", error);
}

/* The signature's line, a title, the encoding and the kind of dataset. */
static bool read_header(Legacy *legacy, Error *error)
{
    static const char *const DATASETS[VTK_DATASET_COUNT] = {"polydata", "unstructured_grid",
                                                            "structured_grid", "rectilinear_grid",
                                                            "structured_points"};
    VtkFile *file = legacy->file;
    file->at = scan_line(scan_line(scan_whitespace(file->bytes)));
    legacy->is_binary = accept(legacy, "binary");
    file->text_size = legacy->is_binary ? (size_t)(file->at - file->bytes) : file->size;
    if (!legacy->is_binary && !accept(legacy, "ascii"))
        return refuse_word(legacy, "ASCII or BINARY on the third line", error);
    if (!accept(legacy, "dataset"))
        return refuse_word(legacy, "a DATASET, which gives the geometry", error);
    for (int dataset = 0; dataset < VTK_DATASET_COUNT; dataset++)
        if (accept(legacy, DATASETS[dataset]))
            return (legacy->piece = vtk_file_add_piece(file, (VtkDataset)dataset, error)) != NULL;
    return refuse_word(legacy, "POLYDATA, STRUCTURED_POINTS or a kind of GRID", error);
}

bool vtk_parse_legacy(VtkFile *file, Error *error)
{
    Legacy legacy = {.file = file};
    file->format = "vtk";
    file->is_big_endian = true;
    bool ok = read_header(&legacy, error);
    while (ok && (file->at = scan_comments(file->at)) < file->bytes + file->size)
        ok = read_keyword(&legacy, error);
    return ok;
}
