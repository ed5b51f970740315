#include "scene/animation/skeleton.h"

#include <stdlib.h>
#include <string.h>

static void find_carried(Skeleton *skeleton)
{
    const Asset *asset = skeleton->asset;
    uint8_t *motions = skeleton->motions;
    for (size_t i = 0; i < skeleton->channel_count; i++) {
        const Channel *channel = &skeleton->channels[i];
        motions[channel->node] |=
            channel->path == CHANNEL_WEIGHTS ? MOTION_DEFORMS : MOTION_KEYED | MOTION_CARRIED;
    }
    for (uint32_t i = 0; i < asset->node_count; i++) {
        if (asset->nodes[i].parent != NODE_NO_PARENT)
            motions[i] |= motions[asset->nodes[i].parent] & MOTION_CARRIED;
        if (motions[i] & MOTION_CARRIED)
            skeleton->carried[skeleton->carried_count++] = i;
    }
}

static bool find_moving_skins(Skeleton *skeleton, Error *error)
{
    const Asset *asset = skeleton->asset;
    const Animation *animation = &asset->animation;
    bool *moves = calloc(animation->skin_count + 1, sizeof *moves);
    if (!moves)
        return error_out_of_memory(error);
    for (size_t i = 0; i < animation->skin_count; i++) {
        const Joint *joints = animation->joints + animation->skins[i].first_joint;
        for (size_t j = 0; j < animation->skins[i].joint_count; j++)
            moves[i] |= (skeleton->motions[joints[j].node] & MOTION_CARRIED) != 0;
    }
    for (size_t i = 0; i < asset->node_count; i++) {
        const Rig *rig = asset_rig(asset, &asset->nodes[i]);
        if (rig && rig->skin != RIG_NO_SKIN && moves[rig->skin])
            skeleton->motions[i] |= MOTION_DEFORMS;
    }
    free(moves);
    return true;
}

static void place_node(Skeleton *skeleton, size_t index, Mat4 local)
{
    int32_t parent = skeleton->asset->nodes[index].parent;
    skeleton->to_asset[index] =
        parent == NODE_NO_PARENT ? local : mat4_multiply(local, skeleton->to_asset[parent]);
}

static void place_joints(Skeleton *skeleton)
{
    const Animation *animation = &skeleton->asset->animation;
    for (size_t i = 0; i < animation->joint_count; i++) {
        const Joint *joint = &animation->joints[i];
        Mat4 matrix = mat4_multiply(joint->inverse_bind, skeleton->to_asset[joint->node]);
        for (int row = 0; row < 4; row++)
            skeleton->joints[i].rows[row] =
                (Float4){(float)matrix.m[row][0], (float)matrix.m[row][1], (float)matrix.m[row][2]};
    }
}

bool skeleton_init(Skeleton *skeleton, const Asset *asset, size_t first, size_t count, Error *error)
{
    const Animation *animation = &asset->animation;
    *skeleton = (Skeleton){.asset = asset,
                           .channels = count > 0 ? animation->channels + first : NULL,
                           .channel_count = count,
                           .motions = calloc(asset->node_count + 1, sizeof(uint8_t)),
                           .carried = calloc(asset->node_count + 1, sizeof(uint32_t)),
                           .locals = calloc(animation->rig_count + 1, sizeof(Trs)),
                           .to_asset = calloc(asset->node_count + 1, sizeof(Mat4)),
                           .joints = calloc(animation->joint_count + 1, sizeof(JointMatrix)),
                           .weights = calloc(animation->weight_count + 1, sizeof(float))};
    if (!skeleton->motions || !skeleton->carried || !skeleton->locals || !skeleton->to_asset ||
        !skeleton->joints || !skeleton->weights)
        return error_out_of_memory(error);
    for (size_t i = 0; i < animation->rig_count; i++)
        skeleton->locals[i] = animation->rigs[i].rest;
    if (animation->weight_count > 0)
        memcpy(skeleton->weights, animation->weights, animation->weight_count * sizeof(float));
    for (size_t i = 0; i < asset->node_count; i++)
        place_node(skeleton, i, asset->nodes[i].transform);
    place_joints(skeleton);
    find_carried(skeleton);
    return find_moving_skins(skeleton, error);
}

void skeleton_free(Skeleton *skeleton)
{
    free(skeleton->motions);
    free(skeleton->carried);
    free(skeleton->locals);
    free(skeleton->to_asset);
    free(skeleton->joints);
    free(skeleton->weights);
    *skeleton = (Skeleton){0};
}

void skeleton_set_time(Skeleton *skeleton, double seconds)
{
    const Asset *asset = skeleton->asset;
    for (size_t i = 0; i < skeleton->channel_count; i++) {
        const Channel *channel = &skeleton->channels[i];
        const Node *node = &asset->nodes[channel->node];
        channel_sample(channel, seconds, &skeleton->locals[node->rig - 1],
                       skeleton->weights + asset_rig(asset, node)->first_weight);
    }
    for (size_t i = 0; i < skeleton->carried_count; i++) {
        uint32_t index = skeleton->carried[i];
        const Node *node = &asset->nodes[index];
        place_node(skeleton, index,
                   skeleton->motions[index] & MOTION_KEYED
                       ? trs_to_matrix(skeleton->locals[node->rig - 1])
                       : node->transform);
    }
    place_joints(skeleton);
}

bool skeleton_moves(const Skeleton *skeleton, const Node *node, const Mesh *mesh)
{
    unsigned motion = skeleton->motions[node - skeleton->asset->nodes];
    return (motion & MOTION_DEFORMS && mesh->deformation) ||
           (motion & MOTION_CARRIED && !asset_is_skinned(skeleton->asset, node, mesh));
}

void skeleton_deform(const Skeleton *skeleton, const Node *node, Mesh *mesh)
{
    const Rig *rig = asset_rig(skeleton->asset, node);
    const Skin *skins = skeleton->asset->animation.skins;
    mesh_deform(mesh, skeleton->weights + rig->first_weight,
                rig->skin == RIG_NO_SKIN ? NULL : skeleton->joints + skins[rig->skin].first_joint);
}
