/* The mesh of a 3MF object, gathered as its elements come. */
#ifndef IMPORT_THREEMF_MESH_H
#define IMPORT_THREEMF_MESH_H

#include "import/common/origin.h"
#include "import/model.h"

/* How a triangle is coloured. A zeroed one takes the colour of its object's filament. */
typedef struct {
    Pixel colors[3];  /* of its corners, 0 for none; they multiply the texture */
    uint32_t texture; /* one more than its index in the asset, or 0 */
    float uvs[3][2];
} FaceStyle;

/* A zeroed one is empty. */
typedef struct {
    float (*positions)[3];
    uint32_t (*triangles)[3];
    FaceStyle *styles; /* NULL until a triangle has one */
    size_t vertex_count, triangle_count;
    size_t vertex_capacity, triangle_capacity, style_capacity;
    Vec3 origin;
} MeshDraft;

/* `origin` is zeroed before a mesh's first vertex. */
bool draft_add_vertex(MeshDraft *draft, Origin *origin, Vec3 position, Error *error);

/* Adds a vertex halfway between two others. */
bool draft_add_midpoint(MeshDraft *draft, uint32_t a, uint32_t b, Error *error);

/* The caller has checked that the corners exist. */
bool draft_add_triangle(MeshDraft *draft, const uint32_t corners[3], const FaceStyle *style,
                        Error *error);

/* Cuts a triangle in two at the `midpoint` of the side that starts at corner `side`. One half takes
 * its place, and the other comes last. */
bool draft_split_triangle(MeshDraft *draft, size_t triangle, int side, uint32_t midpoint,
                          Error *error);

/* Adds a submesh for each texture, and one for the faces that have none. Their positions are
 * relative to `origin`. `filament` is the colour of faces without a style, or 0 for grey. There
 * must be a triangle. */
bool draft_add_to_model(const MeshDraft *draft, Pixel filament, Model *model, Error *error);
void draft_free(MeshDraft *draft);

#endif
