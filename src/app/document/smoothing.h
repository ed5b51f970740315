/* Vertex normals for the meshes of a model whose file has none. Meshlets copy normals, so this
 * comes before they are built. */
#ifndef APP_DOCUMENT_SMOOTHING_H
#define APP_DOCUMENT_SMOOTHING_H

#include "base/progress.h"
#include "geometry/normals.h"
#include "scene/world.h"

/* Normals for each mesh of the world. It only reads the meshes, so another thread may draw
 * meanwhile. The result goes to smoothing_adopt(). NULL on failure. */
Normals *smoothing_prepare(const World *world, Progress *progress, Error *error);

/* True if any mesh has changed. */
bool smoothing_adopt(World *world, Normals *normals);

/* A place that the world is seen from. */
typedef struct {
    Vec3 eye;
    double sample_size; /* of one sample of the picture, at a distance of 1 */
} Viewpoint;

/* Smooths the meshes whose triangles are wider than a sample from one of the viewpoints. The
 * picture averages narrower facets, much as smoothing would. */
bool smoothing_apply_where_visible(World *world, const Viewpoint *viewpoints, size_t count,
                                   Error *error);

/* Smooths the meshes of hidden nodes, for a script that may show them. */
bool smoothing_apply_to_hidden(World *world, Error *error);

#endif
