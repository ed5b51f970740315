#include "texture_model.h"

#include "config.h"

#ifdef HAVE_JPEG
#include "meshes.h"

#include "base/output.h"
#include "base/random.h"
#include "math/scalar.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

enum { BOXES = TEXTURE_MODEL_BOXES, SIDE = TEXTURE_MODEL_SIDE, NOISE_STEP = 16 };

static double lattice_value(int x, int y, int channel)
{
    Random random = {((uint64_t)y * SIDE + (uint64_t)x) * 3 + (uint64_t)channel};
    return random_below(&random, 256);
}

/* Value noise, which compresses about as well as a photograph. */
static void fill_row(JSAMPLE *row, int y)
{
    int top = y / NOISE_STEP;
    double down = (double)(y % NOISE_STEP) / NOISE_STEP;
    for (int left = 0; left < SIDE / NOISE_STEP; left++)
        for (int channel = 0; channel < 3; channel++) {
            double ends[2];
            for (int i = 0; i < 2; i++)
                ends[i] = lerp(lattice_value(left + i, top, channel),
                               lattice_value(left + i, top + 1, channel), down);
            for (int x = 0; x < NOISE_STEP; x++)
                row[3 * (left * NOISE_STEP + x) + channel] =
                    (JSAMPLE)lerp(ends[0], ends[1], (double)x / NOISE_STEP);
        }
}

/* libjpeg ends the process on an error. */
static void append_jpeg(Buffer *out)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long length = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &length);
    jpeg.image_width = jpeg.image_height = SIDE;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < SIDE; y++) {
        JSAMPLE row[3 * SIDE];
        fill_row(row, y);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    buffer_append(out, bytes, length);
    free(bytes);
}

/* The start of the binary chunk. The images follow. */
typedef struct {
    float positions[8][3], uvs[8][2];
} Corners;

static Corners box_corners(void)
{
    Corners corners;
    for (int i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++) {
            corners.positions[i][axis] = (float)(i >> (2 - axis) & 1);
            if (axis < 2)
                corners.uvs[i][axis] = corners.positions[i][axis];
        }
    return corners;
}

/* A JSON array with an entry for each box, in which each # is the box's index. */
static void append_for_each_box(Buffer *json, const char *key, const char *entry)
{
    buffer_printf(json, ",\"%s\":[", key);
    for (int box = 0; box < BOXES; box++) {
        for (const char *next = entry; *next; next++)
            if (*next == '#')
                buffer_printf(json, "%d", box);
            else
                buffer_append(json, next, 1);
        buffer_append_text(json, box + 1 < BOXES ? "," : "]");
    }
}

/* The first views are the images'. */
static void append_views(Buffer *json, size_t jpeg_length)
{
    static const char VIEW[] = "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}%s";
    size_t offset = sizeof(Corners) + sizeof MESHES_BOX;
    buffer_append_text(json, ",\"bufferViews\":[");
    for (int box = 0; box < BOXES; box++, offset += jpeg_length)
        buffer_printf(json, VIEW, offset, jpeg_length, ",");
    buffer_printf(json, VIEW, (size_t)0, offsetof(Corners, uvs), ",");
    buffer_printf(json, VIEW, offsetof(Corners, uvs), sizeof(float[8][2]), ",");
    buffer_printf(json, VIEW, sizeof(Corners), sizeof MESHES_BOX, "]");
    buffer_printf(json,
                  ",\"buffers\":[{\"byteLength\":%zu}],\"accessors\":["
                  "{\"bufferView\":%d,\"componentType\":5126,\"count\":8,\"type\":\"VEC3\","
                  "\"min\":[0,0,0],\"max\":[1,1,1]},"
                  "{\"bufferView\":%d,\"componentType\":5126,\"count\":8,\"type\":\"VEC2\"},"
                  "{\"bufferView\":%d,\"componentType\":5125,\"count\":36,\"type\":\"SCALAR\"}]",
                  offset, BOXES, BOXES + 1, BOXES + 2);
}

static void append_json(Buffer *json, size_t jpeg_length)
{
    enum { ACROSS = 5, SPACING = 3 };
    buffer_append_text(json, "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"name\":\"Boxes\"");
    append_for_each_box(json, "nodes", "#");
    buffer_append_text(json, "}],\"nodes\":[");
    for (int box = 0; box < BOXES; box++)
        buffer_printf(json, "{\"mesh\":%d,\"translation\":[%d,0,%d]}%s", box,
                      box % ACROSS * SPACING, box / ACROSS * SPACING, box + 1 < BOXES ? "," : "]");
    append_for_each_box(json, "meshes",
                        "{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},"
                        "\"indices\":2,\"material\":#}]}");
    append_for_each_box(
        json, "materials",
        "{\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"baseColorTexture\":{\"index\":#}}}");
    append_for_each_box(json, "textures", "{\"source\":#}");
    append_for_each_box(json, "images", "{\"bufferView\":#,\"mimeType\":\"image/jpeg\"}");
    append_views(json, jpeg_length);
    buffer_append_text(json, "}");
}

/* Pads the chunk to a multiple of four bytes, and frees it. */
static void append_chunk(Buffer *file, const char *type, Buffer *chunk, char padding)
{
    buffer_append(chunk, (char[]){padding, padding, padding}, -chunk->length % 4);
    buffer_append(file, &(uint32_t){(uint32_t)chunk->length}, 4);
    buffer_append(file, type, 4);
    buffer_append(file, chunk->bytes, chunk->length);
    file->failed |= chunk->failed;
    buffer_free(chunk);
}

bool texture_model_save(const char *path, Error *error)
{
    Buffer jpeg = {0}, json = {0}, binary = {0}, chunks = {0}, file = {0};
    Corners corners = box_corners();
    append_jpeg(&jpeg);
    append_json(&json, jpeg.length);
    buffer_append(&binary, &corners, sizeof corners);
    buffer_append(&binary, MESHES_BOX, sizeof MESHES_BOX);
    for (int box = 0; box < BOXES; box++)
        buffer_append(&binary, jpeg.bytes, jpeg.length);
    append_chunk(&chunks, "JSON", &json, ' ');
    append_chunk(&chunks, "BIN", &binary, 0);
    enum { GLB_VERSION = 2, HEADER_SIZE = 12 };
    buffer_append_text(&file, "glTF");
    buffer_append(&file, (uint32_t[]){GLB_VERSION, (uint32_t)(HEADER_SIZE + chunks.length)}, 8);
    buffer_append(&file, chunks.bytes, chunks.length);
    file.failed |= jpeg.failed || chunks.failed;
    bool ok = output_save(path, &file, error);
    buffer_free(&jpeg);
    buffer_free(&chunks);
    buffer_free(&file);
    return ok;
}
#endif
