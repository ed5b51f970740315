#include "model/gltf_draco.h"

#include "base/array.h"
#include "model/gltf_geometry.h"
#include "model/helper.h"

#include <stdio.h>
#include <stdlib.h>

static const char EXTENSION[] = "KHR_draco_mesh_compression";

/* The GLB for assimp. Part i has view i, mesh i, and a node that stands at x = i, by which it is
 * known when it comes back. */
typedef struct {
    json_t *views, *accessors, *meshes, *nodes, *roots;
    Buffer binary;
    bool failed;           /* memory ran out */
    bool has_long_indices; /* which assimp 5.2 cannot decode */
} Parcel;

bool gltf_draco_holds(const json_t *primitive)
{
    double mode = gltf_number(primitive, "mode", GLTF_TRIANGLES);
    return gltf_extension(primitive, EXTENSION) && (mode == GLTF_POINTS || mode >= GLTF_TRIANGLES);
}

bool gltf_draco_add(GltfDraco *draco, const json_t *primitive, const char *uv_name, Error *error)
{
    if (!ARRAY_RESERVE(draco->parts, draco->capacity, draco->count + 1))
        return error_out_of_memory(error);
    GltfDracoPart *part = &draco->parts[draco->count++];
    *part = (GltfDracoPart){.primitive = primitive};
    snprintf(part->uv_name, sizeof part->uv_name, "%s", uv_name);
    return true;
}

void gltf_draco_free(GltfDraco *draco)
{
    for (size_t i = 0; i < draco->count; i++)
        mesh_free(&draco->parts[i].mesh);
    free(draco->parts);
}

/* These two take over `value`. The first returns its index. */
static json_int_t append(Parcel *parcel, json_t *array, json_t *value)
{
    parcel->failed |= json_array_append_new(array, value) != 0;
    return (json_int_t)json_array_size(array) - 1;
}

static void set(Parcel *parcel, json_t *object, const char *key, json_t *value)
{
    parcel->failed |= json_object_set_new(object, key, value) != 0;
}

/* Gives `object` a `key` that names a copy of an accessor, perhaps with another component type. */
static bool copy_accessor(Parcel *parcel, const GltfDocument *document, const json_t *reference,
                          size_t component, json_t *object, const char *key, Error *error)
{
    size_t index, count;
    if (!gltf_index(document, "accessors", reference, &index, error))
        return false;
    const json_t *accessor = gltf_at(document, "accessors", index);
    if (!gltf_size(accessor, "count", &count, error) ||
        (component == 0 && !gltf_size(accessor, "componentType", &component, error)))
        return false;
    json_t *copy = json_pack("{sI sI ss sb}", "componentType", (json_int_t)component, "count",
                             (json_int_t)count, "type", gltf_text(accessor, "type", ""),
                             "normalized", json_is_true(json_object_get(accessor, "normalized")));
    set(parcel, object, key, json_integer(append(parcel, parcel->accessors, copy)));
    return true;
}

static bool copy_primitive(Parcel *parcel, const GltfDocument *document, const GltfDracoPart *part,
                           json_t *copy, Error *error)
{
    const char *const names[] = {"POSITION", "NORMAL", "COLOR_0", part->uv_name};
    const char *const new_names[] = {"POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0"};
    const json_t *attributes = json_object_get(part->primitive, "attributes");
    const json_t *ids = json_object_get(gltf_extension(part->primitive, EXTENSION), "attributes");
    for (size_t i = 0, id; i < ARRAY_LENGTH(names); i++) {
        if (i > 0 && !json_object_get(ids, names[i]))
            continue;
        if (!gltf_size(ids, names[i], &id, error) ||
            !copy_accessor(parcel, document, json_object_get(attributes, names[i]), 0,
                           json_object_get(copy, "attributes"), new_names[i], error))
            return false;
        set(parcel, json_object_get(gltf_extension(copy, EXTENSION), "attributes"), new_names[i],
            json_integer((json_int_t)id));
    }
    const json_t *indices = json_object_get(part->primitive, "indices");
    if (!indices)
        return true;
    size_t positions = (size_t)gltf_number(attributes, "POSITION", 0);
    bool is_long = gltf_number(gltf_at(document, "accessors", positions), "count", 0) > 1 << 16;
    parcel->has_long_indices |= is_long;
    return copy_accessor(parcel, document, indices,
                         is_long ? GLTF_UNSIGNED_INT : GLTF_UNSIGNED_SHORT, copy, "indices", error);
}

static bool add_part(Parcel *parcel, GltfBuffers *buffers, const GltfDracoPart *part, Error *error)
{
    const json_t *packing = gltf_extension(part->primitive, EXTENSION);
    GltfView view;
    if (!gltf_buffers_view(buffers, json_object_get(packing, "bufferView"), &view, error) ||
        !gltf_reserve(buffers->document, view.bytes.size, error))
        return false;
    json_int_t index =
        append(parcel, parcel->views,
               json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)parcel->binary.length,
                         "byteLength", (json_int_t)view.bytes.size));
    buffer_append(&parcel->binary, view.bytes.start, view.bytes.size);
    bool is_cloud = gltf_number(part->primitive, "mode", GLTF_TRIANGLES) == GLTF_POINTS;
    json_t *copy =
        json_pack("{si s{} s{s{sI s{}}}}", "mode", is_cloud ? GLTF_POINTS : GLTF_TRIANGLES,
                  "attributes", "extensions", EXTENSION, "bufferView", index, "attributes");
    bool ok = copy_primitive(parcel, buffers->document, part, copy, error);
    append(parcel, parcel->meshes, json_pack("{s[o]}", "primitives", copy));
    append(parcel, parcel->nodes,
           json_pack("{sI s[Iii]}", "mesh", index, "translation", index, 0, 0));
    append(parcel, parcel->roots, json_integer(index));
    return ok;
}

static void append_word(Buffer *glb, size_t word)
{
    for (int shift = 0; shift < 32; shift += 8)
        buffer_append(glb, &(uint8_t){(uint8_t)(word >> shift)}, 1);
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void append_chunk(Buffer *glb, const char type[4], const Buffer *chunk)
{
    append_word(glb, padded(chunk->length));
    buffer_append(glb, type, 4);
    buffer_append(glb, chunk->bytes, chunk->length);
    buffer_append(glb, "   ", padded(chunk->length) - chunk->length);
}

static int append_json(const char *bytes, size_t count, void *buffer)
{
    buffer_append(buffer, bytes, count);
    return 0;
}

static bool write_glb(const Parcel *parcel, Buffer *glb, Error *error)
{
    json_t *root =
        json_pack("{s{ss} s[s] s[s] s[{sI}] sO sO sO sO s[{sO}] si}", "asset", "version", "2.0",
                  "extensionsUsed", EXTENSION, "extensionsRequired", EXTENSION, "buffers",
                  "byteLength", (json_int_t)parcel->binary.length, "bufferViews", parcel->views,
                  "accessors", parcel->accessors, "meshes", parcel->meshes, "nodes", parcel->nodes,
                  "scenes", "nodes", parcel->roots, "scene", 0);
    Buffer json = {0};
    bool ok = root && json_dump_callback(root, append_json, &json, JSON_COMPACT) == 0;
    buffer_append_text(glb, "glTF");
    append_word(glb, 2);
    append_word(glb, 12 + 8 + padded(json.length) + 8 + padded(parcel->binary.length));
    append_chunk(glb, "JSON", &json);
    append_chunk(glb, "BIN", &parcel->binary);
    buffer_append(glb, (const char[READER_PADDING]){0}, READER_PADDING);
    ok = ok && !json.failed && !glb->failed && !parcel->failed && !parcel->binary.failed;
    buffer_free(&json);
    json_decref(root);
    return ok || error_out_of_memory(error);
}

static bool collect_meshes(GltfDraco *draco, Scene *scene, Error *error)
{
    for (size_t i = 0; i < scene->instance_count; i++) {
        const Instance *instance = &scene->instances[i];
        double index = mat4_row(&instance->transform, 3).x;
        if (!(index >= 0 && index < (double)draco->count))
            continue;
        Mesh *from = &scene->shapes[instance->shape].mesh, *to = &draco->parts[(size_t)index].mesh;
        mesh_free(to);
        *to = *from;
        *from = (Mesh){0};
    }
    for (size_t i = 0; i < draco->count; i++)
        if (!draco->parts[i].mesh.positions)
            return error_set(error, "a primitive came out empty");
    return true;
}

static bool run_helper(GltfDraco *draco, const Buffer *glb, Error *error)
{
    Model decoded = model_empty();
    Reading reading = *draco->buffers->document->reading;
    reading.bytes = glb->bytes;
    reading.size = glb->length - READER_PADDING;
    reading.model = &decoded;
    bool ok =
        helper_read_model(&reading, "glb", error) && collect_meshes(draco, &decoded.scene, error);
    model_free(&decoded);
    return ok;
}

static bool decode(GltfDraco *draco, Error *error)
{
    Parcel parcel = {.views = json_array(),
                     .accessors = json_array(),
                     .meshes = json_array(),
                     .nodes = json_array(),
                     .roots = json_array()};
    Buffer glb = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < draco->count; i++)
        ok = add_part(&parcel, draco->buffers, &draco->parts[i], error);
    ok = ok && write_glb(&parcel, &glb, error) && run_helper(draco, &glb, error);
    buffer_free(&glb);
    buffer_free(&parcel.binary);
    json_t *arrays[] = {parcel.views, parcel.accessors, parcel.meshes, parcel.nodes, parcel.roots};
    for (size_t i = 0; i < ARRAY_LENGTH(arrays); i++)
        json_decref(arrays[i]);
    return ok || error_prefix(error, parcel.has_long_indices
                                         ? "cannot decode Draco data of over 65,536 vertices a "
                                           "primitive (export it without Draco): "
                                         : "Draco data: ");
}

bool gltf_draco_take(GltfDraco *draco, size_t index, Mesh *mesh, Error *error)
{
    *mesh = (Mesh){0};
    if (!draco->is_decoded && !decode(draco, error))
        return false;
    draco->is_decoded = true;
    *mesh = draco->parts[index].mesh;
    draco->parts[index].mesh = (Mesh){0};
    return true;
}
