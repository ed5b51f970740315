#include "packing.h"

#include "base/array.h"

#include <string.h>
#include <zlib.h>

const uint8_t PACKING_OPAQUE_PNG[] = {
    137, 80, 78,  71, 13, 10,  26,  10, 0,  0,  0,   13,  73,  72, 68,  82, 0,  0,
    0,   1,  0,   0,  0,  1,   8,   2,  0,  0,  0,   144, 119, 83, 222, 0,  0,  0,
    12,  73, 68,  65, 84, 120, 218, 99, 48, 78, 155, 9,   0,   2,  2,   1,  51, 104,
    122, 49, 248, 0,  0,  0,   0,   73, 69, 78, 68,  174, 66,  96, 130};
const uint8_t PACKING_CLEAR_PNG[] = {
    137, 80, 78, 71,  13, 10,  26,  10, 0,   0,   0,   13,  73,  72,  68,  82,  0, 0,
    0,   2,  0,  0,   0,  1,   8,   6,  0,   0,   0,   244, 34,  127, 138, 0,   0, 0,
    13,  73, 68, 65,  84, 120, 218, 99, 248, 207, 192, 0,   70,  0,   14,  250, 2, 254,
    42,  64, 94, 185, 0,  0,   0,   0,  73,  69,  78,  68,  174, 66,  96,  130};

/* Little-endian, in up to eight bytes. */
static void append_number(Buffer *file, uint64_t number, int size)
{
    uint8_t bytes[sizeof number];
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
    buffer_append(file, bytes, (size_t)size);
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void append_chunk(Buffer *glb, const char type[4], FuzzInput chunk)
{
    append_number(glb, padded(chunk.size), 4);
    buffer_append(glb, type, 4);
    buffer_append(glb, chunk.bytes, chunk.size);
    buffer_append(glb, "   ", padded(chunk.size) - chunk.size);
}

Buffer packing_glb(FuzzInput json, FuzzInput binary)
{
    enum { HEADERS = 12 + 8 + 8 };
    size_t size = HEADERS + padded(json.size) + padded(binary.size);
    Buffer glb = {0};
    buffer_reserve(&glb, size);
    buffer_append(&glb, "glTF\2\0\0", 8);
    append_number(&glb, size, 4);
    append_chunk(&glb, "JSON", json);
    append_chunk(&glb, "BIN", binary);
    return glb;
}

/* What a file's own header and its entry in the directory have in common. */
static void describe_file(Buffer *zip, size_t name_size, const char *contents, size_t size)
{
    enum { VERSION = 20 };
    append_number(zip, VERSION, 2);
    append_number(zip, 0, 8); /* flags, method, time and date */
    append_number(zip, crc32(0, (const Bytef *)contents, (uInt)size), 4);
    append_number(zip, size, 4);
    append_number(zip, size, 4);
    append_number(zip, name_size, 4); /* and no extra field */
}

static void append_file(Buffer *zip, Buffer *directory, FuzzInput section)
{
    const char *newline = memchr(section.bytes, '\n', section.size);
    size_t name_size = newline ? (size_t)(newline - section.bytes) : section.size;
    const char *contents = section.bytes + name_size + (newline != NULL);
    size_t size = section.size - (size_t)(contents - section.bytes);

    buffer_append(directory, "PK\1\2\0", 6);
    describe_file(directory, name_size, contents, size);
    append_number(directory, 0, 4); /* no comment, on the first disk */
    append_number(directory, 0, 6); /* attributes */
    append_number(directory, zip->length, 4);
    buffer_append(directory, section.bytes, name_size);

    buffer_append_text(zip, "PK\3\4");
    describe_file(zip, name_size, contents, size);
    buffer_append(zip, section.bytes, name_size);
    buffer_append(zip, contents, size);
}

Buffer packing_zip(FuzzInput sections)
{
    Buffer zip = {0}, directory = {0};
    size_t count = 0;
    for (; sections.size > 0; count++)
        append_file(&zip, &directory, fuzz_take_section(&sections));
    size_t start = zip.length;
    buffer_append(&zip, directory.bytes, directory.length);
    buffer_append(&zip, "PK\5\6\0\0\0", 8);
    append_number(&zip, count, 2);
    append_number(&zip, count, 2);
    append_number(&zip, directory.length, 4);
    append_number(&zip, start, 6); /* and no comment */
    zip.failed |= directory.failed;
    buffer_free(&directory);
    return zip;
}

static void append_big_endian(Buffer *file, uLong number)
{
    append_number(file, __builtin_bswap32((uint32_t)number), 4);
}

static void append_png_chunk(Buffer *png, const char type[4], const void *bytes, size_t size)
{
    if (size == 0)
        return;
    append_big_endian(png, size);
    buffer_append(png, type, 4);
    buffer_append(png, bytes, size);
    append_big_endian(png, crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size));
}

Buffer packing_png(FuzzInput image)
{
    enum { SIGNATURE_SIZE = 8, END_SIZE = 12 };
    static const int PLACES[] = {3, 7, 8, 9, 12};
    char header[13] = {0};
    for (size_t i = 0; i < ARRAY_LENGTH(PLACES) && image.size > 0; i++, image.size--)
        header[PLACES[i]] = *image.bytes++;
    FuzzInput rows = fuzz_take_section(&image), palette = fuzz_take_section(&image);

    Buffer png = {0}, zlib = {0};
    buffer_append_text(&zlib, "\x78\1\1"); /* one stored block */
    append_number(&zlib, rows.size, 2);
    append_number(&zlib, ~rows.size, 2);
    buffer_append(&zlib, rows.bytes, rows.size);
    append_big_endian(&zlib, adler32(1, (const Bytef *)rows.bytes, (uInt)rows.size));

    buffer_append(&png, PACKING_CLEAR_PNG, SIGNATURE_SIZE);
    append_png_chunk(&png, "IHDR", header, sizeof header);
    append_png_chunk(&png, "PLTE", palette.bytes, palette.size);
    append_png_chunk(&png, "tRNS", image.bytes, image.size);
    append_png_chunk(&png, "IDAT", zlib.bytes, zlib.length);
    buffer_append(&png, PACKING_CLEAR_PNG + sizeof PACKING_CLEAR_PNG - END_SIZE, END_SIZE);
    png.failed |= zlib.failed;
    buffer_free(&zlib);
    return png;
}
