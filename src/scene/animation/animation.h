/* What can move in an asset: clips of keyframes, skins, and the weights of morph targets.
 *
 * An importer adds the nodes and submeshes first, with their influences and morph targets (see
 * geometry/deformation.h), and then calls the functions here in any order. They check what they are
 * given, and copy it. Nodes are given by their index in the asset. */
#ifndef SCENE_ANIMATION_H
#define SCENE_ANIMATION_H

#include "base/error.h"
#include "math/trs.h"
#include "scene/animation/channel.h"

#include <stddef.h>
#include <stdint.h>

struct Asset;

/* All but the first are for a whole asset. */
enum {
    SKIN_MAX_JOINTS = 4096,
    ANIMATION_MAX_JOINTS = 1000 * 1000,
    ANIMATION_MAX_CLIPS = 4096,
    ANIMATION_MAX_CHANNELS = 1000 * 1000,
    ANIMATION_MAX_NUMBERS = 100 * 1000 * 1000, /* in keys: their times and values */
    ANIMATION_MAX_WEIGHTS = 10 * 1000 * 1000,  /* of morph targets, over all nodes */
};

typedef struct {
    char *name;     /* may be empty; the file's text: pass it through text_make_printable() */
    double seconds; /* the time of its last key; may be 0 */
    size_t first_channel, channel_count;
} Clip;

typedef struct {
    uint32_t node;
    Mat4 inverse_bind; /* from the mesh's coordinates to the joint's */
} Joint;

typedef struct {
    size_t first_joint, joint_count;
} Skin;

enum { RIG_NO_SKIN = -1 };

/* What only a node that is animated, skinned or morphed needs. */
typedef struct {
    Trs rest; /* what a clip leaves alone keeps this value */
    int32_t skin;
    size_t first_weight, weight_count;
} Rig;

/* A zeroed Animation is empty. */
typedef struct {
    Clip *clips;
    Channel *channels;
    Skin *skins;
    Joint *joints;
    Rig *rigs;
    float *weights; /* of morph targets, at rest */
    size_t clip_count, channel_count, skin_count, joint_count, rig_count, weight_count;
    size_t clip_capacity, channel_capacity, skin_capacity, joint_capacity, rig_capacity,
        weight_capacity;
    size_t number_count;
} Animation;

/* Its index is the `skin_count` from before. */
bool animation_add_skin(struct Asset *asset, const Joint *joints, size_t count, Error *error);

/* The joints alone then place the node's meshes in the asset: its own transform is ignored. Does
 * nothing unless one of its meshes has influences. */
bool animation_set_skin(struct Asset *asset, uint32_t node, size_t skin, Error *error);

/* The node's morph weights at rest: one for each target of its meshes. NULL stands for zeros. Call
 * it once for a node, before adding a channel of its weights. */
bool animation_set_weights(struct Asset *asset, uint32_t node, const float *weights, size_t count,
                           Error *error);

/* The parts of the node's transform. Without this call they are worked out from its matrix. */
bool animation_set_rest(struct Asset *asset, uint32_t node, Trs rest, Error *error);

/* `name` may be NULL. */
bool animation_add_clip(struct Asset *asset, const char *name, Error *error);

/* To the clip that was added last. */
bool animation_add_channel(struct Asset *asset, const Channel *channel, Error *error);

/* Follows its nodes, when `count` others are put before them. */
void animation_shift_nodes(Animation *animation, uint32_t count);

/* Takes over all that moves in `part`, whose nodes have been copied to `whole` from `first_node`
 * on. */
bool animation_merge(struct Asset *whole, struct Asset *part, uint32_t first_node, Error *error);

void animation_free(Animation *animation);

#endif
