#include "model/threemf_build.h"

#include "math/scalar.h"
#include "model/threemf_part.h"

#include <stdlib.h>

enum { MAX_NODES = 8 * MODEL_MAX_INSTANCES };

typedef struct {
    Package package;
    HiddenVolumes hidden;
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
    build->has_root = target && package_find(&build->package, target, &build->root);
    return build->has_root ||
           error_set(error, "the part %s is missing", target ? target : "with the model");
}

static bool find_root(Build *build, Error *error)
{
    size_t relationships;
    if (package_find(&build->package, "_rels/.rels", &relationships) &&
        !package_parse(&build->package, relationships, on_relationship, build, error))
        return false;
    return build->has_root || package_find(&build->package, "3D/3dmodel.model", &build->root) ||
           error_set(error, "a zip archive with no 3MF model in it: unpack it first");
}

static bool read_part(Build *build, size_t number, Error *error)
{
    Part *part = &build->parts[number];
    return part->is_read ||
           part_read(part, &build->package, number, &build->hidden, build->model, error);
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

static bool count_in(PartObject *object, const PartObject *component, Error *error)
{
    object->instance_count += component->instance_count;
    object->node_count += component->node_count;
    object->height = int_max(object->height, component->height + 1);
    return (object->instance_count <= MODEL_MAX_INSTANCES && object->node_count <= MAX_NODES) ||
           model_refuse_count(MODEL_MAX_INSTANCES, "instances", error);
}

/* Visits each object once, so that a tree too large is refused before any of it is placed. */
static bool measure(Build *build, size_t part, PartObject *object, int depth, Error *error)
{
    if (object->state == OBJECT_MEASURED)
        return true;
    object->state = OBJECT_OPEN;
    object->instance_count = object->has_shape;
    object->node_count = 1;
    for (size_t i = 0; i < object->link_count; i++) {
        PartLink *link = &object->links[i];
        if (!read_part(build, link->part, error))
            return false;
        if (!resolve(build, link, depth, error))
            return package_blame(&build->package, part, link->line, error);
        if (!measure(build, link->part, link->object, depth + 1, error))
            return false;
        if (!count_in(object, link->object, error))
            return package_blame(&build->package, part, link->line, error);
    }
    object->state = OBJECT_MEASURED;
    return true;
}

static bool place(Model *model, const PartObject *object, Mat4 transform, Error *error)
{
    if (object->has_shape &&
        !model_add_instance(model, object->shape,
                            mat4_multiply(mat4_translation(object->origin), transform), error))
        return false;
    for (size_t i = 0; i < object->link_count; i++) {
        const PartLink *link = &object->links[i];
        if (!place(model, link->object, mat4_multiply(link->transform, transform), error))
            return false;
    }
    return true;
}

static bool build_root(Build *build, Error *error)
{
    if (!find_root(build, error))
        return false;
    Error cause;
    if (!slicer_read(&build->package, &build->hidden, &cause))
        model_warn(build->model, "ignored the slicer's settings: %s", cause.text);
    Part *root = &build->parts[build->root];
    if (!read_part(build, build->root, error) ||
        !measure(build, build->root, &root->build, 0, error))
        return false;
    build->model->unit = root->unit;
    if (root->build.link_count == 0)
        return error_set(error, "it has no triangles: its <build> has no items");
    return place(build->model, &root->build, mat4_identity(), error);
}

bool threemf_build(Reading *reading, Error *error)
{
    Build build = {.model = reading->model};
    if (!package_open(&build.package, reading, error))
        return false;
    build.parts = calloc(build.package.part_count + 1, sizeof *build.parts);
    bool ok = build.parts ? build_root(&build, error) : error_out_of_memory(error);
    for (size_t i = 0; build.parts && i < build.package.part_count; i++)
        part_free(&build.parts[i]);
    free(build.parts);
    slicer_free(&build.hidden);
    package_close(&build.package);
    return ok;
}
