/* The other files in this folder are built only with jansson. */
#include "import/gltf/gltf.h"

#include "base/missing_library.h"
#include "config.h"
#include "import/image/names.h"
#include "import/io/scan.h"

#include <string.h>
#include <strings.h>

#ifdef HAVE_JANSSON
#include "import/gltf/extensions.h"
#include "import/gltf/nodes.h"
#include "import/gltf/omit.h"
#include "import/helper/helper.h"
#include "scene/animation/rest_pose.h"

static bool check_extensions(const GltfDocument *document, Error *error)
{
    for (size_t i = 0; i < gltf_count(document, "extensionsRequired"); i++) {
        const char *name = json_string_value(gltf_at(document, "extensionsRequired", i));
        if (name && !gltf_extensions_require(document->reading->model, name, error))
            return false;
    }
    return true;
}

static bool read_scene(GltfDocument *document, Error *error)
{
    GltfBuffers buffers;
    GltfMeshes meshes = {0};
    bool ok = gltf_buffers_init(&buffers, document, error) &&
              gltf_meshes_init(&meshes, &buffers, error) && gltf_nodes_add(&meshes, error);
    gltf_meshes_free(&meshes);
    gltf_buffers_free(&buffers);
    return ok && rest_pose_apply(&document->reading->model->asset, error);
}

static bool is_out_of_memory(const Error *error)
{
    Error exhausted;
    error_out_of_memory(&exhausted);
    return strstr(error->text, exhausted.text) != NULL;
}

/* A model whose animation is bad can still be shown: it is read again without its clips, and then
 * without its skins and morph targets. */
static bool read_scene_or_omit_animation(GltfDocument *document, Error *error)
{
    Model *model = document->reading->model, empty = *model;
    const char *omitted = NULL;
    Error cause;
    for (;;) {
        document->may_be_read_again = gltf_has_animation(document);
        if (read_scene(document, error))
            break;
        if (!document->may_be_read_again || progress_is_cancelled(document->reading->progress) ||
            is_out_of_memory(error))
            return false;
        cause = *error;
        omitted =
            gltf_count(document, "animations") > 0 ? "clips" : "clips, skins and morph targets";
        gltf_omit_animation(document);
        document->unpacked_size = 0;
        model_free(model);
        *model = empty;
    }
    if (omitted)
        model_warn(model, "left out all %s: %s", omitted, cause.text);
    return true;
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
    return check_extensions(document, error) && read_scene_or_omit_animation(document, error);
}

static bool read_gltf(Reading *reading, Error *error)
{
    reading->model->unit = 1;
    if (memcmp(reading->bytes, "glTF\1\0\0", 8) == 0)
        return helper_read_model(reading, "glb", error);
    GltfDocument document;
    if (!gltf_document_open(&document, reading, error))
        return false;
    bool ok = read_document(&document, error) && model_number_parts(reading->model, error);
    json_decref(document.root);
    return ok;
}

/* Finds each "uri" in the text, so that broken JSON still names its files, and so do extensions.
 * A GLB's text ends at the first zero byte after its headers. */
static void list_files(Reading *reading)
{
    enum { GLB_HEADERS_SIZE = 20 };
    static const char KEY[] = "\"uri\"";
    const char *at = reading->bytes;
    if (memcmp(at, "glTF", 4) == 0)
        at += GLB_HEADERS_SIZE;
    while ((at = strstr(at, KEY))) {
        at = scan_whitespace(at + strlen(KEY));
        const char *value = *at == ':' ? scan_whitespace(at + 1) : "";
        if (*value != '"' || strncasecmp(value + 1, "data:", strlen("data:")) == 0)
            continue;
        json_t *uri = json_loads(value, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL);
        if (uri)
            named_file_visit_uri(reading->named, reading->path, json_string_value(uri));
        json_decref(uri);
    }
}

#else

static void list_files(Reading *reading)
{
    image_names_list(reading);
}

static bool read_gltf(Reading *reading, Error *error)
{
    (void)reading;
    return error_missing_library(error, "reading glTF", "jansson", "convert it to OBJ or PLY");
}

#endif

static Match match_gltf(const char *bytes, size_t size)
{
    /* The version's high bytes tell a GLB from a comment that starts with the same word. */
    if (size >= 8 && memcmp(bytes, "glTF", 4) == 0 && memcmp(bytes + 5, "\0\0", 3) == 0)
        return MATCH_CERTAIN;
    const char *at = scan_whitespace(bytes);
    if (*at != '{' || *scan_whitespace(at + 1) != '"')
        return MATCH_NONE;
    /* Keys come in any order. */
    return strstr(at, "\"asset\"") ? MATCH_CERTAIN : MATCH_NONE;
}

const Reader GLTF_READER = {.name = "gltf",
                            .extensions = ".gltf .glb .vrm ",
                            .up = AXIS_Y,
                            .match = match_gltf,
                            .read = read_gltf,
                            .list_files = list_files};
