/* One model part of a 3MF package: its objects, their colours, and what is to be built of them. */
#ifndef IMPORT_THREEMF_PART_H
#define IMPORT_THREEMF_PART_H

#include "import/threemf/mesh.h"
#include "import/threemf/slicer.h"

/* A component of an object, or an item of the build. */
typedef struct {
    size_t part, line; /* the line is in the part that refers */
    uint32_t id;
    uint32_t filament; /* from 1; 0 if it has that of its owner */
    Mat4 transform;
    struct PartObject *object; /* for the caller to resolve */
    uint32_t name;             /* that a slicer gives a build item's object */
} PartLink;

/* The submeshes in the model that show an object's mesh in one filament. */
typedef struct {
    Pixel filament;
    size_t first, end;
} FilamentVariant;

typedef struct PartObject {
    uint32_t id;   /* first, as the key of its tree */
    uint32_t name; /* in the asset */
    MeshDraft draft;
    PartLink *links;
    size_t link_count, link_capacity;

    /* For the caller, of the tree of components below it. */
    enum { OBJECT_NEW, OBJECT_OPEN, OBJECT_MEASURED } state;
    size_t instance_count, node_count;
    int height;

    /* For the caller too, and freed with the part. */
    FilamentVariant *variants;
    size_t variant_count, variant_capacity;
} PartObject;

/* A zeroed Part has not been read. */
typedef struct {
    bool is_read;
    double unit; /* in metres */
    void *objects;
    PartObject build;
} Part;

/* Adds the textures of part `number` to the model, but no submeshes. Call part_free() in any case.
 */
bool part_read(Part *part, Archive *package, size_t number, const SlicerSettings *settings,
               Model *model, Error *error);
void part_free(Part *part);

/* NULL if there is none. */
PartObject *part_find_object(const Part *part, uint32_t id);

#endif
