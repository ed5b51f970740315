#include "import/vtk/numbers.h"

#include "base/array.h"
#include "base/pages.h"
#include "import/io/base64.h"
#include "import/io/binary.h"
#include "import/io/scan.h"

#include <stdlib.h>
#include <zlib.h>

/* The bytes of an array in XML, which start with a header. */
typedef struct {
    VtkFile *file;
    bool is_encoded;
    Base64 text; /* its `at` and `end` serve raw bytes too */
    Buffer decoded;
} Source;

/* The next `count` bytes, which are valid until the next call. NULL on failure. */
static const char *take(Source *source, uint64_t count, Error *error)
{
    Base64 *text = &source->text;
    if (count <= (size_t)(text->end - text->at)) {
        if (!source->is_encoded)
            return (text->at += count) - count;
        char *bytes = buffer_reserve(&source->decoded, count + 1);
        if (!bytes) {
            error_out_of_memory(error);
            return NULL;
        }
        if (base64_decode(text, bytes, count) == count)
            return bytes;
        if (text->at < text->end && *text->at != '<') {
            error_set(error, "byte %td is not base64", text->at - source->file->bytes);
            return NULL;
        }
    }
    error_set(error, "truncated: its data is shorter than its header says");
    return NULL;
}

static bool take_sizes(Source *source, uint64_t *sizes, size_t count, Error *error)
{
    unsigned size = source->file->header_size;
    const char *bytes = take(source, count * size, error);
    for (size_t i = 0; bytes && i < count; i++)
        sizes[i] = binary_in_order(bytes + i * size, size, source->file->is_big_endian);
    return bytes;
}

static bool unpack_plain(VtkNumbers *numbers, Source *source, Error *error)
{
    uint64_t size;
    if (!take_sizes(source, &size, 1, error) || !(numbers->at = take(source, size, error)))
        return false;
    numbers->end = numbers->at + size;
    numbers->unpacked = source->decoded.bytes;
    source->decoded = (Buffer){0};
    return vtk_file_spend(source->file, (double)size, error);
}

static bool inflate_block(Source *source, uint64_t packed_size, char *bytes, size_t size,
                          Error *error)
{
    const char *packed = take(source, packed_size, error);
    if (!packed || !vtk_file_spend(source->file, (double)packed_size, error))
        return false;
    uLongf length = size;
    int result = uncompress((Bytef *)bytes, &length, (const Bytef *)packed, packed_size);
    if (result == Z_MEM_ERROR)
        return error_out_of_memory(error);
    return (result == Z_OK && length == size) ||
           error_set(error, "broken zlib data: a block does not unpack to its %zu bytes", size);
}

/* The header has the count of blocks, the size of each, the size of the last if it is less, and
 * then their packed sizes. */
static bool unpack_blocks(VtkNumbers *numbers, Source *source, Error *error)
{
    uint64_t header[3];
    if (!take_sizes(source, header, 3, error))
        return false;
    uint64_t count = header[0], size = header[1], last_size = header[2] ? header[2] : size;
    if (count == 0)
        return true;
    if (count > source->file->size / source->file->header_size)
        return error_set(error, "truncated: it is too short for its compressed blocks");
    if (!vtk_file_spend(source->file, (double)(count - 1) * (double)size + (double)last_size,
                        error))
        return false;
    size_t total = (count - 1) * size + last_size;
    uint64_t *packed_sizes = calloc(count, sizeof *packed_sizes);
    numbers->unpacked = pages_prefer_huge(malloc(total + 1));
    bool ok = packed_sizes && numbers->unpacked;
    if (!ok)
        error_out_of_memory(error);
    ok = ok && take_sizes(source, packed_sizes, count, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = inflate_block(source, packed_sizes[i], numbers->unpacked + i * size,
                           i + 1 < count ? size : last_size, error) &&
             progress_report(source->file->progress, "unpacking", (double)i / (double)count, error);
    free(packed_sizes);
    if (ok) {
        numbers->at = numbers->unpacked;
        numbers->end = numbers->at + total;
    }
    return ok;
}

static bool unpack(VtkNumbers *numbers, Error *error)
{
    Source source = {.file = numbers->file,
                     .is_encoded = numbers->array.encoding == VTK_BASE64,
                     .text = {.at = numbers->at, .end = numbers->end}};
    numbers->end = numbers->at;
    bool ok = numbers->file->is_compressed ? unpack_blocks(numbers, &source, error)
                                           : unpack_plain(numbers, &source, error);
    buffer_free(&source.decoded);
    return ok;
}

static bool locate(VtkNumbers *numbers, Error *error)
{
    VtkArray *array = &numbers->array;
    const VtkArray *appended = &numbers->file->appended;
    if (array->encoding == VTK_ABSENT)
        return error_set(error, "the array is missing");
    if (array->encoding == VTK_APPENDED) {
        if (appended->encoding == VTK_ABSENT || array->start > appended->end - appended->start)
            return error_set(error, "truncated: its offset is not within the appended data");
        array->encoding = appended->encoding;
        array->start += appended->start;
        array->end = appended->end;
    }
    numbers->file->at = numbers->at = numbers->file->bytes + array->start;
    numbers->end = numbers->file->bytes + array->end;
    return array->encoding == VTK_TEXT || array->encoding == VTK_BARE || unpack(numbers, error);
}

static bool is_separator(char c)
{
    return scan_is_blank(c) || scan_is_line_end(c);
}

static size_t count_words(const char *at, const char *end)
{
    size_t count = at < end && !is_separator(*at);
    for (; at + 1 < end; at++)
        count += is_separator(at[0]) && !is_separator(at[1]);
    return count;
}

/* Exact for binary numbers, and for text if `must_count`. Otherwise an upper bound. */
static size_t capacity_of(const VtkNumbers *numbers, bool must_count)
{
    size_t size = (size_t)(numbers->end - numbers->at);
    if (numbers->array.encoding == VTK_TEXT)
        return must_count ? count_words(numbers->at, numbers->end) : (size + 1) / 2;
    return numbers->array.type.kind == VTK_BIT ? 8 * size : size / numbers->array.type.size;
}

static bool refuse_short(const VtkNumbers *numbers, size_t found, Error *error)
{
    return error_set(error, "%s: expected %zu numbers, and found %zu", numbers->what,
                     numbers->count, found);
}

bool vtk_numbers_open(VtkNumbers *numbers, VtkFile *file, const VtkArray *array, size_t tuples,
                      const char *what, Error *error)
{
    *numbers = (VtkNumbers){.file = file, .array = *array, .what = what};
    if (tuples == 0)
        return true;
    if (!locate(numbers, error))
        return error_prefix(error, "%s: ", what);
    size_t capacity = capacity_of(numbers, tuples == VTK_ALL);
    numbers->count =
        (tuples == VTK_ALL ? capacity / array->components : tuples) * array->components;
    return numbers->count <= capacity || refuse_short(numbers, capacity_of(numbers, true), error);
}

void vtk_numbers_close(VtkNumbers *numbers)
{
    free(numbers->unpacked);
}

void *vtk_numbers_allocate(const VtkNumbers *numbers, size_t size, Error *error)
{
    size_t tuples = numbers->count / numbers->array.components;
    void *room = mesh_allocate_numbers(tuples * size / sizeof(float));
    if (!room)
        error_out_of_memory(error);
    return room;
}

static bool scan_batch(VtkNumbers *numbers, size_t count, Error *error)
{
    const char *at = numbers->at;
    for (size_t i = 0; i < count; i++) {
        const char *word = scan_whitespace(at);
        if (word >= numbers->end)
            return refuse_short(numbers, numbers->done + i, error);
        at = scan_number(word, true, &numbers->batch[i]);
        if (!at || (!is_separator(*at) && at != numbers->end)) {
            numbers->file->at = word;
            return error_set(error, "%s: expected a number, and found \"%.*s\"", numbers->what,
                             scan_quoted_length(word, scan_word(word)), word);
        }
    }
    numbers->file->at = numbers->at = at;
    return true;
}

static void load_batch(VtkNumbers *numbers, size_t count)
{
    VtkType type = numbers->array.type;
    for (size_t i = 0, index = numbers->done; i < count; i++, index++) {
        if (type.kind == VTK_BIT) {
            numbers->batch[i] = (uint8_t)numbers->at[index / 8] >> (7 - index % 8) & 1;
            continue;
        }
        uint64_t bits = binary_in_order(numbers->at + index * type.size, type.size,
                                        numbers->file->is_big_endian);
        numbers->batch[i] = type.kind == VTK_SIGNED     ? (double)binary_signed(bits, type.size)
                            : type.kind == VTK_UNSIGNED ? (double)bits
                                                        : binary_real(bits, type.size);
    }
}

bool vtk_numbers_next(VtkNumbers *numbers, Error *error)
{
    size_t components = numbers->array.components, left = numbers->count - numbers->done;
    numbers->first = numbers->done / components;
    numbers->tuple_count = (left < VTK_BATCH ? left : VTK_BATCH) / components;
    size_t count = numbers->tuple_count * components;
    if (numbers->array.encoding != VTK_TEXT)
        load_batch(numbers, count);
    else if (!scan_batch(numbers, count, error))
        return false;
    numbers->done += count;
    const VtkFile *file = numbers->file;
    return progress_report(file->progress, "parsing",
                           (double)(file->at - file->bytes) / (double)file->size, error);
}

static bool reserve_indices(VtkIndices *indices, size_t more, Error *error)
{
    if (indices->count + more > VTK_MAX_COUNT)
        return model_refuse_count(VTK_MAX_COUNT, "indices", error);
    return ARRAY_RESERVE(indices->items, indices->capacity, indices->count + more + 1) ||
           error_out_of_memory(error);
}

static bool append_batch(VtkIndices *indices, const VtkNumbers *numbers, Error *error)
{
    for (size_t i = 0; i < numbers->tuple_count; i++) {
        double value = numbers->batch[i];
        if (!(value >= 0 && value <= VTK_MAX_COUNT) || value != (uint32_t)value)
            return error_set(error, "%s: %.15g is not a count or an index", numbers->what, value);
        indices->items[indices->count++] = (uint32_t)value;
    }
    return true;
}

bool vtk_indices_read(VtkIndices *indices, VtkFile *file, const VtkArray *array, size_t count,
                      const char *what, Error *error)
{
    VtkArray flat = *array;
    flat.components = 1;
    VtkNumbers numbers;
    bool ok = vtk_numbers_open(&numbers, file, &flat, count, what, error) &&
              reserve_indices(indices, numbers.count, error);
    while (ok && vtk_numbers_are_left(&numbers))
        ok = vtk_numbers_next(&numbers, error) && append_batch(indices, &numbers, error);
    vtk_numbers_close(&numbers);
    return ok;
}

bool vtk_indices_append(VtkIndices *indices, const uint32_t *items, size_t count, Error *error)
{
    if (!reserve_indices(indices, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        indices->items[indices->count++] = items[i];
    return true;
}
