/* The transforms of an asset's nodes and joints, and its morph weights, at one time of one clip. */
#ifndef SCENE_SKELETON_H
#define SCENE_SKELETON_H

#include "geometry/deformation.h"
#include "scene/asset.h"

typedef enum {
    MOTION_KEYED = 1,   /* its own transform has keys */
    MOTION_CARRIED = 2, /* it or an ancestor is keyed */
    MOTION_DEFORMS = 4, /* its morph weights have keys, or one of its joints is carried */
} Motion;

typedef struct {
    const Asset *asset;
    const Channel *channels;
    size_t channel_count;

    uint8_t *motions;  /* for each node: Motion flags */
    uint32_t *carried; /* the nodes with MOTION_CARRIED, in order */
    size_t carried_count;

    Trs *locals;         /* for each rig */
    Mat4 *to_asset;      /* for each node */
    JointMatrix *joints; /* as the asset's */
    float *weights;      /* as the asset's */
} Skeleton;

/* In the rest pose, to be moved by `count` of the asset's channels from `first` on. Call
 * skeleton_free() after a failure too. */
bool skeleton_init(Skeleton *skeleton, const Asset *asset, size_t first, size_t count,
                   Error *error);
void skeleton_free(Skeleton *skeleton);

/* Visits only the joints and the nodes that move. The times that came before do not matter. */
void skeleton_set_time(Skeleton *skeleton, double seconds);

/* Whether the channels change what is drawn of that submesh of a node: its place or its shape. */
bool skeleton_moves(const Skeleton *skeleton, const Node *node, const Mesh *mesh);

/* Puts one of the node's meshes, which is bound, into the pose. */
void skeleton_deform(const Skeleton *skeleton, const Node *node, Mesh *mesh);

#endif
