/* The header is a Python literal, such as {'descr': '<f4', 'fortran_order': False, 'shape': (9,
 * 3)}. It is parsed, and nothing in the file is ever run. */
#include "import/numpy/array.h"

#include "base/array.h"
#include "base/text.h"
#include "import/io/binary.h"
#include "import/io/scan.h"
#include "import/model.h"

#include <stdio.h>

enum { AT_VERSION = 6, AT_LENGTH = 8, MAX_NESTING = 8 };

typedef struct {
    const char *start, *at, *end;
    NpyList *list;
    size_t file;
    Error *error;
} Parser;

typedef struct {
    int rank;
    size_t lengths[NPY_MAX_AXES], count;
} Shape;

bool npy_has_signature(const char *bytes, size_t size)
{
    return size >= AT_VERSION && memcmp(bytes, "\x93NUMPY", AT_VERSION) == 0;
}

static size_t length_size(const char *bytes)
{
    return bytes[AT_VERSION] == 1 ? 2 : 4;
}

size_t npy_header_end(const char *bytes)
{
    return AT_LENGTH + length_size(bytes) + binary_unsigned(bytes + AT_LENGTH, length_size(bytes));
}

static bool refuse(const Parser *parser, const char *expected)
{
    error_set(parser->error, "broken header: expected %s at offset %td", expected,
              parser->at - parser->start);
    return false;
}

static bool accept(Parser *parser, const char *token)
{
    parser->at = scan_whitespace(parser->at);
    size_t length = strlen(token);
    if (parser->end - parser->at < (ptrdiff_t)length || memcmp(parser->at, token, length) != 0)
        return false;
    parser->at += length;
    return true;
}

static bool expect(Parser *parser, const char *token)
{
    return accept(parser, token) || refuse(parser, token);
}

/* Into UTF-8, from Latin-1 before version 3. What does not fit is cut off. */
static bool read_string(Parser *parser, char text[NPY_NAME_SIZE])
{
    accept(parser, "u"); /* of Python 2 */
    if (!accept(parser, "'") && !accept(parser, "\""))
        return refuse(parser, "a string");
    char quote = parser->at[-1];
    size_t length = 0;
    for (; parser->at < parser->end && *parser->at != quote; parser->at++) {
        parser->at += *parser->at == '\\' && parser->at + 1 < parser->end;
        EncodedCharacter character = parser->start[AT_VERSION] < 3
                                         ? text_encode((uint8_t)*parser->at)
                                         : (EncodedCharacter){{*parser->at}};
        for (const char *byte = character.bytes; *byte && length + 1 < NPY_NAME_SIZE; byte++)
            text[length++] = *byte;
    }
    text[length] = '\0';
    return expect(parser, (char[]){quote, '\0'});
}

static bool multiply(Parser *parser, size_t *product, size_t factor)
{
    return (!__builtin_mul_overflow(*product, factor, product) && *product <= MODEL_MAX_BYTES) ||
           error_set(parser->error, "the array is larger than the limit of %zu GiB",
                     MODEL_MAX_BYTES >> 30);
}

static bool read_shape(Parser *parser, Shape *shape)
{
    *shape = (Shape){.count = 1};
    if (!expect(parser, "("))
        return false;
    while (!accept(parser, ")")) {
        int64_t length;
        const char *end = scan_integer(parser->at, &length);
        if (!end || length < 0)
            return refuse(parser, "a length");
        parser->at = end;
        accept(parser, "L");
        accept(parser, ",");
        if (length == 1)
            continue;
        if (shape->rank == NPY_MAX_AXES)
            return model_refuse_count(NPY_MAX_AXES, "axes", parser->error);
        shape->lengths[shape->rank++] = (size_t)length;
        if (!multiply(parser, &shape->count, (size_t)length))
            return false;
    }
    return true;
}

/* Repeats the arrays from `first` on, which share an item of `*size` bytes, over `shape`. */
static bool repeat(Parser *parser, size_t first, const Shape *shape, bool is_fortran, size_t *size)
{
    size_t strides[NPY_MAX_AXES], added = (size_t)shape->rank * sizeof *strides;
    for (int i = 0; i < shape->rank; i++) {
        int axis = is_fortran ? i : shape->rank - 1 - i;
        strides[axis] = *size;
        if (!multiply(parser, size, shape->lengths[axis]))
            return false;
    }
    for (size_t i = first; i < parser->list->count; i++) {
        NpyArray *array = &parser->list->items[i];
        size_t own = (size_t)array->rank * sizeof *strides;
        if ((array->rank += shape->rank) > NPY_MAX_AXES)
            return model_refuse_count(NPY_MAX_AXES, "axes", parser->error);
        memmove(array->shape + shape->rank, array->shape, own);
        memmove(array->strides + shape->rank, array->strides, own);
        memcpy(array->shape, shape->lengths, added);
        memcpy(array->strides, strides, added);
        array->count *= shape->count;
    }
    return true;
}

static NpyKind kind_of(char letter, size_t size)
{
    if (letter == 'O')
        return NPY_PICKLED;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        return NPY_OTHER;
    return letter == 'f' && size > 1        ? NPY_FLOAT
           : letter == 'i'                  ? NPY_SIGNED
           : letter == 'u' || letter == 'b' ? NPY_UNSIGNED
                                            : NPY_OTHER;
}

/* A byte order, a letter and a size, such as '<f4'. */
static bool read_plain_type(Parser *parser, const char *name, size_t *size)
{
    char text[NPY_NAME_SIZE];
    if (!read_string(parser, text))
        return false;
    const char *letter = text + strspn(text, "<>|=");
    int64_t length = 0;
    if (*letter != 'O' && (!*letter || !scan_integer(letter + 1, &length) || length < 0))
        return error_set(parser->error, "unknown data type '%s'", text);
    *size = (size_t)length;
    if (!multiply(parser, size, *letter == 'U' ? 4 : 1))
        return false;
    NpyList *list = parser->list;
    if (list->count == NPY_MAX_ARRAYS)
        return model_refuse_count(NPY_MAX_ARRAYS, "arrays", parser->error);
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1))
        return error_out_of_memory(parser->error);
    NpyArray *array = &list->items[list->count++];
    *array = (NpyArray){.kind = kind_of(*letter, *size),
                        .item_size = *size,
                        .is_big_endian = text[0] == '>',
                        .count = 1,
                        .file = parser->file};
    snprintf(array->name, sizeof array->name, "%s", name);
    return true;
}

static bool read_type(Parser *parser, const char *name, int depth, size_t *size);

/* A name, or a title and a name. */
static bool read_member_name(Parser *parser, char name[NPY_NAME_SIZE])
{
    if (!accept(parser, "("))
        return read_string(parser, name);
    return read_string(parser, name) && expect(parser, ",") && read_string(parser, name) &&
           expect(parser, ")");
}

/* (name, type) or (name, type, shape). It follows `*offset` bytes of other members. */
static bool read_member(Parser *parser, const char *parent, int depth, size_t *offset)
{
    char own[NPY_NAME_SIZE], name[2 * NPY_NAME_SIZE];
    if (!expect(parser, "(") || !read_member_name(parser, own) || !expect(parser, ","))
        return false;
    snprintf(name, sizeof name, "%.31s%s%s", parent, *parent ? "." : "", own);
    size_t first = parser->list->count, size = 0;
    Shape shape;
    if (!read_type(parser, name, depth + 1, &size) ||
        (accept(parser, ",") &&
         !(read_shape(parser, &shape) && repeat(parser, first, &shape, false, &size))))
        return false;
    for (size_t i = first; i < parser->list->count; i++) {
        parser->list->items[i].offset += *offset;
        parser->list->items[i].is_member = true;
    }
    *offset += size;
    return expect(parser, ")");
}

static bool read_type(Parser *parser, const char *name, int depth, size_t *size)
{
    if (!accept(parser, "["))
        return read_plain_type(parser, name, size);
    if (depth == MAX_NESTING)
        return model_refuse_count(MAX_NESTING, "levels of structured types", parser->error);
    for (*size = 0; !accept(parser, "]"); accept(parser, ","))
        if (!read_member(parser, depth > 0 ? name : "", depth, size))
            return false;
    return true;
}

/* `size` is that of all the data. */
static bool read_dictionary(Parser *parser, const char *name, size_t *size)
{
    size_t first = parser->list->count;
    Shape shape;
    bool has_type = false, has_shape = false, is_fortran = false, ok = expect(parser, "{");
    for (; ok && !accept(parser, "}"); accept(parser, ",")) {
        char key[NPY_NAME_SIZE];
        if (!read_string(parser, key) || !expect(parser, ":"))
            return false;
        if (strcmp(key, "descr") == 0 && !has_type)
            ok = has_type = read_type(parser, name, 0, size);
        else if (strcmp(key, "shape") == 0)
            ok = has_shape = read_shape(parser, &shape);
        else if (strcmp(key, "fortran_order") == 0)
            ok = (is_fortran = accept(parser, "True")) || expect(parser, "False");
        else
            ok = error_set(parser->error, "broken header: unexpected key '%s'", key);
    }
    if (ok && !(has_type && has_shape))
        return refuse(parser, has_type ? "'shape'" : "'descr'");
    return ok && repeat(parser, first, &shape, is_fortran, size);
}

static bool check_start(const char *bytes, size_t size, Error *error)
{
    if (!npy_has_signature(bytes, size))
        return error_set(error, "not a NumPy array: it does not start with \\x93NUMPY");
    if (size > AT_VERSION && (bytes[AT_VERSION] < 1 || bytes[AT_VERSION] > 3))
        return error_set(error, "unknown NPY version %u", (uint8_t)bytes[AT_VERSION]);
    bool has_length = size >= AT_LENGTH + length_size(bytes);
    if (has_length && npy_header_end(bytes) > NPY_MAX_HEADER)
        return model_refuse_count(NPY_MAX_HEADER, "bytes of header", error);
    return (has_length && npy_header_end(bytes) <= size) ||
           error_set(error, "truncated: it ends at offset %zu, inside the header", size);
}

bool npy_read_header(NpyList *list, const char *bytes, size_t size, const char *name, size_t file,
                     Error *error)
{
    if (!check_start(bytes, size, error))
        return false;
    size_t first = list->count, start = npy_header_end(bytes), data_size = 0;
    Parser parser = {bytes, bytes + AT_LENGTH + length_size(bytes), bytes + start, list, file,
                     error};
    if (!read_dictionary(&parser, name, &data_size))
        return false;
    bool is_pickled = false;
    for (size_t i = first; i < list->count; i++)
        is_pickled |= list->items[i].kind == NPY_PICKLED;
    for (size_t i = first; i < list->count; i++) {
        NpyArray *array = &list->items[i];
        array->offset += start;
        array->end = start + data_size;
        array->kind = is_pickled ? NPY_PICKLED : array->kind;
    }
    return true;
}
