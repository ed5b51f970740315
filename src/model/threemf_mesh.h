/* The mesh of a 3MF object, gathered as its elements come. */
#ifndef MODEL_THREEMF_MESH_H
#define MODEL_THREEMF_MESH_H

#include "model/model.h"
#include "model/origin.h"

/* A zeroed one is empty. */
typedef struct {
    float (*positions)[3];
    uint32_t (*triangles)[3];
    Pixel (*colors)[3]; /* of corners, 0 for none; empty until a triangle has some */
    size_t vertex_count, triangle_count, color_count;
    size_t vertex_capacity, triangle_capacity, color_capacity;
    Origin origin;
} MeshDraft;

bool draft_add_vertex(MeshDraft *draft, Vec3 position, Error *error);
bool draft_add_triangle(MeshDraft *draft, const uint32_t corners[3], const Pixel colors[3],
                        Error *error);

/* Adds one shape, whose positions are counted from `origin`. There must be a triangle. */
bool draft_add_to_model(const MeshDraft *draft, Model *model, Error *error);
void draft_free(MeshDraft *draft);

#endif
