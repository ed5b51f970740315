/* One model part of a 3MF package: its objects, their colours, and what is to be built of them. */
#ifndef MODEL_THREEMF_PART_H
#define MODEL_THREEMF_PART_H

#include "model/threemf_slicer.h"

/* A component of an object, or an item of the build. */
typedef struct {
    size_t part, line; /* the line is in the part that refers */
    uint32_t id;
    Mat4 transform;
    struct PartObject *object; /* for the caller to resolve */
} PartLink;

typedef struct PartObject {
    uint32_t id; /* first, as the key of its tree */
    bool has_shape;
    size_t shape;
    Vec3 origin; /* of the shape's positions */
    PartLink *links;
    size_t link_count, link_capacity;

    /* For the caller, of the tree of components below it. */
    enum { OBJECT_NEW, OBJECT_OPEN, OBJECT_MEASURED } state;
    size_t instance_count, node_count;
    int height;
} PartObject;

/* A zeroed Part has not been read. */
typedef struct {
    bool is_read;
    double unit; /* in metres */
    void *objects;
    PartObject build;
} Part;

/* Adds the shapes of part `number` to the model, but no instances. Call part_free() in any case. */
bool part_read(Part *part, Package *package, size_t number, const HiddenVolumes *hidden,
               Model *model, Error *error);
void part_free(Part *part);

/* NULL if there is none. */
PartObject *part_find_object(const Part *part, uint32_t id);

#endif
