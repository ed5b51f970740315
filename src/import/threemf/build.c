#include "import/threemf/build.h"

#include "base/array.h"
#include "import/threemf/part.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NODES = 8 * MODEL_MAX_INSTANCES };

typedef struct {
    Archive package;
    SlicerSettings settings;
    Part *parts; /* for each of the package's */
    size_t root;
    bool has_root;
    Model *model;
} Build;

static bool on_relationship(void *context, const Element *element, Error *error)
{
    Build *build = context;
    if (build->has_root || !element_starts(element, "Relationship") ||
        !element_has(element, "Type",
                     "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"))
        return true;
    const char *target = element_text(element, "Target");
    build->has_root = target && archive_find(&build->package, target, &build->root);
    return build->has_root ||
           error_set(error, "the part %s is missing", target ? target : "with the model");
}

/* Slicers export a sliced plate as a package with G-code in place of the meshes. */
static bool refuse_empty(const Archive *package, const char *cause, Error *error)
{
    for (size_t i = 0; i < package->part_count; i++) {
        const char *extension = strrchr(archive_name(package, i), '.');
        if (extension && strcasecmp(extension, ".gcode") == 0)
            cause = "it holds sliced G-code and no mesh: save the project from the slicer, or "
                    "export the model as 3MF or STL";
    }
    return error_set(error, "%s", cause);
}

static bool find_root(Build *build, Error *error)
{
    size_t relationships;
    if (archive_find(&build->package, "_rels/.rels", &relationships) &&
        !package_parse(&build->package, relationships, on_relationship, build, error))
        return false;
    return build->has_root || archive_find(&build->package, "3D/3dmodel.model", &build->root) ||
           refuse_empty(&build->package, "a zip archive with no 3MF model in it: unpack it first",
                        error);
}

static bool read_part(Build *build, size_t number, Error *error)
{
    Part *part = &build->parts[number];
    return part->is_read ||
           part_read(part, &build->package, number, &build->settings, build->model, error);
}

static bool resolve(Build *build, PartLink *link, int depth, Error *error)
{
    link->object = part_find_object(&build->parts[link->part], link->id);
    if (!link->object)
        return error_set(error, "there is no object %u", link->id);
    if (link->object->state == OBJECT_OPEN)
        return error_set(error, "object %u contains itself", link->id);
    return depth + link->object->height < MODEL_MAX_DEPTH ||
           error_set(error, "components are nested deeper than the limit of %d", MODEL_MAX_DEPTH);
}

static bool add_component_counts(PartObject *object, const PartObject *component, Error *error)
{
    object->instance_count += component->instance_count;
    object->node_count += component->node_count;
    object->height = int_max(object->height, component->height + 1);
    return (object->instance_count <= MODEL_MAX_INSTANCES && object->node_count <= MAX_NODES) ||
           model_refuse_count(MODEL_MAX_INSTANCES, "instances", error);
}

/* Visits each object once, so that a tree too large is refused before any of it is added. */
static bool measure(Build *build, size_t part, PartObject *object, int depth, Error *error)
{
    if (object->state == OBJECT_MEASURED)
        return true;
    object->state = OBJECT_OPEN;
    object->instance_count = object->draft.triangle_count > 0;
    object->node_count = 1;
    for (size_t i = 0; i < object->link_count; i++) {
        PartLink *link = &object->links[i];
        if (!read_part(build, link->part, error))
            return false;
        if (!resolve(build, link, depth, error))
            return package_locate_error(&build->package, part, link->line, error);
        if (!measure(build, link->part, link->object, depth + 1, error))
            return false;
        if (!add_component_counts(object, link->object, error))
            return package_locate_error(&build->package, part, link->line, error);
    }
    object->state = OBJECT_MEASURED;
    return true;
}

/* A mesh that is printed in several filaments has a variant for each. NULL on failure. */
static const FilamentVariant *variant_for(Build *build, PartObject *object, Pixel filament,
                                          Error *error)
{
    for (size_t i = 0; i < object->variant_count; i++)
        if (object->variants[i].filament == filament)
            return &object->variants[i];
    if (!ARRAY_RESERVE(object->variants, object->variant_capacity, object->variant_count + 1)) {
        error_out_of_memory(error);
        return NULL;
    }
    size_t first = build->model->asset.submesh_count;
    size_t copied = object->variant_count > 0
                        ? object->draft.triangle_count + object->draft.vertex_count / 2
                        : 0;
    if (!package_count_triangles(&build->package, copied, error) ||
        !draft_add_to_model(&object->draft, filament, build->model, error))
        return NULL;
    object->variants[object->variant_count] =
        (FilamentVariant){filament, first, build->model->asset.submesh_count};
    return &object->variants[object->variant_count++];
}

/* Adds the node of an item or a component, without the object's own components. A mesh whose
 * positions are relative to another origin gets a child node. */
static bool add_node(Build *build, const PartLink *link, Pixel filament, ModelParent *parent,
                     Error *error)
{
    PartObject *object = link->object;
    Node node = {.transform = link->transform,
                 .name = object->name != NODE_UNNAMED ? object->name : link->name};
    if (object->draft.triangle_count == 0)
        return model_add_node(build->model, parent, node, error);
    const FilamentVariant *variant = variant_for(build, object, filament, error);
    if (!variant)
        return false;
    bool has_offset = vec3_length(object->draft.origin) != 0;
    Node child = {.transform = mat4_translation(object->draft.origin)};
    Node *with_mesh = has_offset ? &child : &node;
    with_mesh->first_submesh = (uint32_t)variant->first;
    with_mesh->submesh_count = (uint32_t)(variant->end - variant->first);
    if (!model_add_node(build->model, parent, node, error))
        return false;
    ModelParent added = *parent;
    return !has_offset || model_add_node(build->model, &added, child, error);
}

static bool add_components(Build *build, const PartObject *object, ModelParent parent,
                           Pixel inherited, Error *error)
{
    for (size_t i = 0; i < object->link_count; i++) {
        const PartLink *link = &object->links[i];
        Pixel own = slicer_filament_color(&build->settings, link->filament);
        Pixel filament = own != 0 ? own : inherited;
        ModelParent added = parent;
        if (!add_node(build, link, filament, &added, error) ||
            !add_components(build, link->object, added, filament, error))
            return false;
    }
    return true;
}

static bool build_root(Build *build, Error *error)
{
    if (!find_root(build, error))
        return false;
    slicer_read(&build->package, &build->settings, build->model);
    Part *root = &build->parts[build->root];
    if (!read_part(build, build->root, error) ||
        !measure(build, build->root, &root->build, 0, error))
        return false;
    build->model->unit = root->unit;
    if (root->build.instance_count == 0)
        return refuse_empty(&build->package,
                            root->build.link_count == 0
                                ? "it has no triangles: its <build> has no items"
                                : "it has no triangles or points",
                            error);
    return add_components(build, &root->build, model_no_parent(),
                          slicer_filament_color(&build->settings, 1), error) &&
           model_number_parts(build->model, error);
}

bool threemf_build(Reading *reading, Error *error)
{
    Build build = {.model = reading->model};
    if (!archive_open(&build.package, reading, error))
        return false;
    build.parts = calloc(build.package.part_count + 1, sizeof *build.parts);
    bool ok = build.parts ? build_root(&build, error) : error_out_of_memory(error);
    for (size_t i = 0; build.parts && i < build.package.part_count; i++)
        part_free(&build.parts[i]);
    free(build.parts);
    slicer_free(&build.settings);
    archive_close(&build.package);
    return ok;
}
