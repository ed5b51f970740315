/* The parts in gltf_*.c are built only with jansson. */
#include "model/gltf.h"

#include "config.h"
#include "model/scan.h"

#include <string.h>

#ifdef HAVE_JANSSON
#include "base/array.h"
#include "base/text.h"
#include "model/gltf_nodes.h"
#include "model/helper.h"

static bool can_do_with(const char *extension)
{
    /* Those that we read, then those that change no shape: lights, motion, metadata, and textures
     * that we warn of when we meet them. */
    static const char *const KNOWN[] = {
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",    "KHR_meshopt_compression",
        "KHR_mesh_quantization",   "KHR_draco_mesh_compression", "KHR_node_visibility",
        "KHR_texture_transform",   "EXT_texture_webp",           "KHR_lights_punctual",
        "EXT_lights_image_based",  "KHR_animation_pointer",      "KHR_xmp_json_ld",
        "KHR_texture_basisu",      "EXT_texture_avif",           "MSFT_texture_dds",
    };
    return text_find_name(extension, KNOWN, ARRAY_LENGTH(KNOWN)) >= 0 ||
           text_after(extension, "KHR_materials_");
}

static bool check_extensions(const GltfDocument *document, Error *error)
{
    for (size_t i = 0; i < gltf_count(document, "extensionsRequired"); i++) {
        const char *name = json_string_value(gltf_at(document, "extensionsRequired", i));
        if (name && !can_do_with(name))
            return error_set(error, "it requires the extension %s, which is not supported", name);
    }
    return true;
}

static bool read_scene(GltfDocument *document, Error *error)
{
    GltfBuffers buffers;
    GltfMeshes meshes = {0};
    bool ok = gltf_buffers_init(&buffers, document, error) &&
              gltf_meshes_init(&meshes, &buffers, error) && gltf_nodes_place(&meshes, error);
    gltf_meshes_free(&meshes);
    gltf_buffers_free(&buffers);
    return ok;
}

static bool read_document(GltfDocument *document, Error *error)
{
    const json_t *asset = json_object_get(document->root, "asset");
    const char *version = gltf_text(asset, "minVersion", gltf_text(asset, "version", "2.0"));
    if (json_is_object(json_object_get(document->root, "meshes"))) /* as in glTF 1 alone */
        return helper_read_model(document->reading, "gltf", error);
    if (!asset)
        return error_set(error, "it is JSON, but not glTF: there is no \"asset\"");
    if (version[0] != '2')
        return error_set(error, "glTF version %s is not supported", version);
    return check_extensions(document, error) && read_scene(document, error);
}

static bool read_gltf(Reading *reading, Error *error)
{
    reading->model->unit = 1;
    if (memcmp(reading->bytes, "glTF\1\0\0", 8) == 0)
        return helper_read_model(reading, "glb", error);
    GltfDocument document;
    if (!gltf_document_open(&document, reading, error))
        return false;
    bool ok = read_document(&document, error);
    json_decref(document.root);
    return ok;
}

#else

static bool read_gltf(Reading *reading, Error *error)
{
    (void)reading;
    return error_set(error, "reading glTF needs jansson, which this termflight was built without");
}

#endif

static Match match_gltf(const char *bytes, size_t size)
{
    /* The version's high bytes tell a GLB from a comment that starts with the same word. */
    if (size >= 8 && memcmp(bytes, "glTF", 4) == 0 && memcmp(bytes + 5, "\0\0", 3) == 0)
        return MATCH_CERTAIN;
    const char *at = scan_whitespace(scan_bom(bytes));
    if (*at != '{' || *scan_whitespace(at + 1) != '"')
        return MATCH_NONE;
    /* Keys come in any order. */
    return strstr(at, "\"asset\"") ? MATCH_CERTAIN : MATCH_NONE;
}

const Reader GLTF_READER = {"gltf", ".gltf .glb .vrm ", AXIS_Y, match_gltf, read_gltf};
