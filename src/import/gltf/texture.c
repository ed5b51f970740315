#include "import/gltf/texture.h"

#include "base/pages.h"
#include "import/gltf/uri.h"
#include "import/image/image.h"

#include <stdlib.h>

enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

enum { NEAREST = 9728 };

enum { MIN_DISCARDED_BYTES = 2 << 20 }; /* pages_discard() frees no less */

struct GltfImage {
    bool is_broken;
    const Texture *wrapped[WRAP_COUNT][WRAP_COUNT];
};

bool gltf_textures_init(GltfTextures *textures, GltfBuffers *buffers, Error *error)
{
    *textures = (GltfTextures){
        buffers, calloc(gltf_count(buffers->document, "images") + 1, sizeof(GltfImage))};
    return textures->images || error_out_of_memory(error);
}

void gltf_textures_free(GltfTextures *textures)
{
    free(textures->images);
}

static Wrap read_wrap(const json_t *sampler, const char *key)
{
    double code = gltf_number(sampler, key, 0);
    if (code == CLAMP_TO_EDGE)
        return WRAP_CLAMP;
    return code == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static bool views_overlap(const json_t *a, const json_t *b)
{
    double start_a = gltf_number(a, "byteOffset", 0), start_b = gltf_number(b, "byteOffset", 0);
    return gltf_number(a, "buffer", 0) == gltf_number(b, "buffer", 0) &&
           start_a < start_b + gltf_number(b, "byteLength", 0) &&
           start_b < start_a + gltf_number(a, "byteLength", 0);
}

static size_t count_references(const GltfDocument *document, const char *array, const char *key,
                               double index)
{
    size_t count = 0;
    for (size_t i = 0; i < gltf_count(document, array); i++) {
        const json_t *object = gltf_at(document, array, i);
        count += gltf_number(object, key, -1) == index ||
                 gltf_number(gltf_extension(object, "EXT_texture_webp"), key, -1) == index;
    }
    return count;
}

/* Whether the bytes of an image that is in a buffer serve one texture and nothing else. */
static bool is_read_once(const GltfDocument *document, size_t image)
{
    double index = gltf_number(gltf_at(document, "images", image), "bufferView", 0);
    const json_t *view = gltf_at(document, "bufferViews", (size_t)index);
    for (size_t i = 0; i < gltf_count(document, "bufferViews"); i++)
        if (i != (size_t)index && views_overlap(view, gltf_at(document, "bufferViews", i)))
            return false;
    return count_references(document, "textures", "source", (double)image) == 1 &&
           count_references(document, "images", "bufferView", index) == 1 &&
           count_references(document, "accessors", "bufferView", index) == 0;
}

static bool load_image(GltfBuffers *buffers, size_t index, Wrap wrap_u, Wrap wrap_v,
                       const Texture **texture, Error *error)
{
    const json_t *object = gltf_at(buffers->document, "images", index);
    const char *uri = gltf_text(object, "uri", NULL);
    Buffer contents = {0};
    GltfView view = {0};
    bool ok = uri ? gltf_uri_read(buffers->document, uri, &contents, error)
                  : gltf_buffers_view(buffers, json_object_get(object, "bufferView"), &view, error);
    GltfBytes bytes =
        uri ? (GltfBytes){(const uint8_t *)contents.bytes, contents.length} : view.bytes;
    ModelImage image = {0};
    ok = ok && image_load(buffers->document->reading->model, bytes.start, bytes.size, wrap_u,
                          wrap_v, &image, error);
    buffer_free(&contents);
    /* The texture has a copy. Without this, a file that is mostly images is in memory twice. */
    if (ok && !uri && image.texture->source && bytes.size >= MIN_DISCARDED_BYTES &&
        !buffers->document->may_be_read_again && is_read_once(buffers->document, index))
        pages_discard((const char *)bytes.start, (const char *)bytes.start + bytes.size);
    *texture = image.texture;
    return ok || error_prefix(error, "images[%zu]: ", index);
}

static bool find(GltfTextures *textures, const json_t *reference, const Texture **texture,
                 Error *error)
{
    const GltfDocument *document = textures->buffers->document;
    size_t index, sampler_index = SIZE_MAX;
    if (!gltf_index(document, "textures", reference, &index, error))
        return false;
    const json_t *object = gltf_at(document, "textures", index);
    const json_t *source = json_object_get(object, "source"); /* every build reads PNG */
    if (!source)
        source = json_object_get(gltf_extension(object, "EXT_texture_webp"), "source");
    if (!source)
        return error_set(error, "its image is not PNG, JPEG or WebP (KTX2, perhaps)");
    if (!gltf_index(document, "images", source, &index, error) ||
        !gltf_optional_size(object, "sampler", &sampler_index, error))
        return false;

    const json_t *sampler = gltf_at(document, "samplers", sampler_index);
    Wrap wrap_u = read_wrap(sampler, "wrapS"), wrap_v = read_wrap(sampler, "wrapT");
    GltfImage *image = &textures->images[index];
    const Texture **kept = &image->wrapped[wrap_u][wrap_v];
    bool ok = *kept || image->is_broken ||
              load_image(textures->buffers, index, wrap_u, wrap_v, kept, error);
    image->is_broken |= !ok;
    *texture = *kept;
    return ok;
}

bool gltf_texture_is_nearest(const GltfDocument *document, const json_t *reference)
{
    size_t index, sampler = SIZE_MAX;
    Error ignored;
    return gltf_index(document, "textures", reference, &index, &ignored) &&
           gltf_optional_size(gltf_at(document, "textures", index), "sampler", &sampler,
                              &ignored) &&
           gltf_number(gltf_at(document, "samplers", sampler), "magFilter", 0) == NEAREST;
}

const Texture *gltf_textures_get(GltfTextures *textures, const json_t *reference)
{
    const Texture *texture = NULL;
    Error error;
    if (!find(textures, reference, &texture, &error))
        model_warn(textures->buffers->document->reading->model, "left out a texture: %s",
                   error.text);
    return texture;
}
