#include "import/ply/header.h"

#include "base/array.h"
#include "import/io/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SPELLINGS = 4 };

typedef const char *Spellings[MAX_SPELLINGS];

static const Spellings ENCODINGS[] = {{"ascii"}, {"binary_little_endian"}, {"binary_big_endian"}};
static const Spellings KINDS[PLY_OTHER] = {
    {"vertex", "vertices"}, {"face", "faces", "polygon"}, {"tristrips"}, {"edge"}};
static const Spellings TYPES[PLY_TYPE_COUNT] = {
    {"char", "int8"},     {"uchar", "uint8"},   {"short", "int16"}, {"ushort", "uint16"},
    {"int", "int32"},     {"uint", "uint32"},   {"int64"},          {"uint64"},
    {"float", "float32"}, {"double", "float64"}};
static const Spellings ROLES[PLY_UNUSED] = {
    [PLY_X] = {"x"},
    [PLY_Y] = {"y"},
    [PLY_Z] = {"z"},
    [PLY_NX] = {"nx", "normal_x"},
    [PLY_NY] = {"ny", "normal_y"},
    [PLY_NZ] = {"nz", "normal_z"},
    [PLY_RED] = {"red", "r", "diffuse_red"},
    [PLY_GREEN] = {"green", "g", "diffuse_green"},
    [PLY_BLUE] = {"blue", "b", "diffuse_blue"},
    [PLY_SPLAT_RED] = {"f_dc_0"},
    [PLY_SPLAT_GREEN] = {"f_dc_1"},
    [PLY_SPLAT_BLUE] = {"f_dc_2"},
    [PLY_U] = {"s", "u", "texture_u", "texture_s"},
    [PLY_V] = {"t", "v", "texture_v", "texture_t"},
    [PLY_TEXTURE] = {"texnumber"},
    [PLY_FIRST_END] = {"vertex1"},
    [PLY_SECOND_END] = {"vertex2"},
    [PLY_CORNERS] = {"vertex_indices", "vertex_index"},
    [PLY_CORNER_UVS] = {"texcoord"},
};

/* The row that has the next word, or `count`. */
static int find_word(const char *at, const Spellings *rows, int count)
{
    for (int row = 0; row < count; row++)
        for (int i = 0; i < MAX_SPELLINGS && rows[row][i]; i++)
            if (scan_keyword(at, rows[row][i]))
                return row;
    return count;
}

static bool take_word(const char **at, const Spellings *rows, int count, const char *what, int *row,
                      Error *error)
{
    const char *word = scan_blanks(*at);
    *at = scan_word(word);
    *row = find_word(word, rows, count);
    return *row < count ||
           error_set(error, "\"%.*s\" is not a PLY %s", scan_quoted_length(word, *at), word, what);
}

/* Into a zeroed `name`. Returns the word's end. */
static const char *copy_name(const char *at, char name[PLY_NAME_SIZE])
{
    const char *word = scan_blanks(at), *end = scan_word(word);
    size_t length = (size_t)(end - word);
    memcpy(name, word, length < PLY_NAME_SIZE ? length : PLY_NAME_SIZE - 1);
    return end;
}

static bool read_element(PlyHeader *header, const char *at, Error *error)
{
    if (header->element_count == PLY_MAX_ELEMENTS)
        return model_refuse_count(PLY_MAX_ELEMENTS, "elements", error);
    PlyElement *element = &header->elements[header->element_count++];
    const char *end = copy_name(at, element->name);
    element->kind = (PlyKind)find_word(at, KINDS, PLY_OTHER);
    int64_t count;
    end = scan_integer(end, &count);
    if (!end || scan_word(end) != end || count < 0)
        return error_set(error, "an element needs a name and a count");
    element->count = (size_t)count;
    return true;
}

static bool add_property(PlyElement *element, PlyProperty property, Error *error)
{
    if (element->property_count == PLY_MAX_PROPERTIES)
        return model_refuse_count(PLY_MAX_PROPERTIES, "properties", error);
    if (!ARRAY_RESERVE(element->properties, element->property_capacity,
                       element->property_count + 1))
        return error_out_of_memory(error);
    bool wants_list = property.role == PLY_CORNERS || property.role == PLY_CORNER_UVS;
    if (wants_list != property.is_list || ply_has(element, property.role, 1))
        property.role = PLY_UNUSED;
    property.offset = element->min_bytes;
    element->properties[element->property_count++] = property;
    element->roles |= 1U << property.role;
    element->min_bytes += ply_type_size(property.is_list ? property.count_type : property.type);
    element->has_lists |= property.is_list;
    element->has_float_colors |= property.role == PLY_RED && property.type >= PLY_FLOAT32;
    return true;
}

static bool read_property(PlyHeader *header, const char *at, Error *error)
{
    if (header->element_count == 0)
        return error_set(error, "a property comes before any element");
    const char *list = scan_keyword(at, "list");
    at = list ? list : at;
    int count_type = 0, type = 0;
    if ((list && !take_word(&at, TYPES, PLY_TYPE_COUNT, "type", &count_type, error)) ||
        !take_word(&at, TYPES, PLY_TYPE_COUNT, "type", &type, error))
        return false;
    PlyProperty property = {.role = (PlyRole)find_word(at, ROLES, PLY_UNUSED),
                            .type = (PlyType)type,
                            .count_type = (PlyType)count_type,
                            .is_list = list};
    copy_name(at, property.name);
    return add_property(&header->elements[header->element_count - 1], property, error);
}

static bool read_comment(PlyHeader *header, const char *at, Error *error)
{
    static const char *const Z_UP_PROGRAMS[] = {"Blender", "CloudCompare", "PDAL", "Rhinoceros"};
    const char *end = at + strcspn(at, "\r\n"), *name = scan_keyword(at, "texturefile");
    if (!name) {
        for (size_t i = 0; i < ARRAY_LENGTH(Z_UP_PROGRAMS); i++)
            if (memmem(at, (size_t)(end - at), Z_UP_PROGRAMS[i], strlen(Z_UP_PROGRAMS[i])))
                header->is_from_z_up_program = true;
        return true;
    }
    if (header->texture_count == PLY_MAX_TEXTURES)
        return model_refuse_count(PLY_MAX_TEXTURES, "textures", error);
    name = scan_blanks(name);
    while (end > name && scan_is_blank(end[-1]))
        end--;
    char *copy = header->textures[header->texture_count++] = strndup(name, (size_t)(end - name));
    return copy || error_out_of_memory(error);
}

/* Other lines, such as obj_info and writers' bare remarks, say nothing of the body. */
static bool read_line(PlyHeader *header, const char *line, Error *error)
{
    const char *rest = scan_keyword(line, "format");
    if (rest) {
        int encoding = 0;
        bool ok = take_word(&rest, ENCODINGS, ARRAY_LENGTH(ENCODINGS), "format", &encoding, error);
        header->encoding = (PlyEncoding)encoding;
        return ok;
    }
    rest = scan_keyword(line, "element");
    if (rest)
        return read_element(header, rest, error);
    rest = scan_keyword(line, "property");
    if (rest)
        return read_property(header, rest, error);
    rest = scan_keyword(line, "comment");
    return !rest || read_comment(header, rest, error);
}

static bool check_counts(const PlyHeader *header, size_t body_size, Error *error)
{
    /* In text, a number takes a digit and a separator, which the last may lack. */
    bool is_text = header->encoding == PLY_TEXT;
    size_t left = body_size + is_text;
    for (int i = 0; i < header->element_count; i++) {
        const PlyElement *element = &header->elements[i];
        size_t least = is_text ? 2 * element->property_count : element->min_bytes;
        if (least > 0 && element->count > left / least)
            return error_set(error,
                             "truncated: the header counts %zu %s records, but only %zu bytes "
                             "follow it",
                             element->count, element->name, body_size);
        left -= element->count * least;
    }
    return true;
}

bool ply_header_read(Reading *reading, PlyHeader *header, Error *error)
{
    const char *line = scan_whitespace(reading->bytes);
    if (!scan_keyword(line, "ply"))
        return error_set(error, "it does not start with \"ply\", as a PLY file does");
    for (; !scan_keyword(line, "end_header"); line = scan_line(line)) {
        if (!line[strcspn(line, "\r\n")])
            return error_set(error, "truncated: the header has no \"end_header\"");
        if (!read_line(header, line, error)) {
            reading->line = scan_line_number(reading->bytes, line);
            return false;
        }
    }
    header->body = scan_line(line);
    return check_counts(header, reading->size - (size_t)(header->body - reading->bytes), error);
}

void ply_header_free(PlyHeader *header)
{
    for (int i = 0; i < header->element_count; i++)
        free(header->elements[i].properties);
    for (int i = 0; i < header->texture_count; i++)
        free(header->textures[i]);
}
