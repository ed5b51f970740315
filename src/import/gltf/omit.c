#include "import/gltf/omit.h"

#include "base/text.h"

/* Returns whether the object had that member. */
static bool find(json_t *object, const char *key, bool removes)
{
    return removes ? json_object_del(object, key) == 0 : json_object_get(object, key) != NULL;
}

static bool find_influences(json_t *attributes, bool removes)
{
    bool found = false;
    for (void *at = json_object_iter(attributes); at;) {
        const char *name = json_object_iter_key(at);
        at = json_object_iter_next(attributes, at);
        if (text_after(name, "JOINTS_") || text_after(name, "WEIGHTS_"))
            found |= find(attributes, name, removes);
    }
    return found;
}

static bool find_in_primitive(json_t *primitive, bool removes)
{
    json_t *draco =
        json_object_get(json_object_get(primitive, "extensions"), "KHR_draco_mesh_compression");
    bool found = find(primitive, "targets", removes);
    found |= find_influences(json_object_get(primitive, "attributes"), removes);
    found |= find_influences(json_object_get(draco, "attributes"), removes);
    return found;
}

static bool find_deformations(const GltfDocument *document, bool removes)
{
    bool found = false;
    for (size_t i = 0; i < gltf_count(document, "nodes"); i++)
        found |= find(gltf_at(document, "nodes", i), "skin", removes);
    for (size_t i = 0; i < gltf_count(document, "meshes"); i++) {
        const json_t *primitives = json_object_get(gltf_at(document, "meshes", i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++)
            found |= find_in_primitive(json_array_get(primitives, j), removes);
    }
    return found;
}

bool gltf_has_animation(const GltfDocument *document)
{
    return gltf_count(document, "animations") > 0 || find_deformations(document, false);
}

void gltf_omit_animation(GltfDocument *document)
{
    if (gltf_count(document, "animations") > 0)
        json_object_del(document->root, "animations");
    else
        find_deformations(document, true);
}
