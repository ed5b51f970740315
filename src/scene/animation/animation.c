#include "scene/animation/animation.h"

#include "base/array.h"
#include "geometry/deformation.h"
#include "scene/asset.h"

#include <stdlib.h>
#include <string.h>

static bool check_limit(size_t count, int limit, const char *things, Error *error)
{
    return count <= (size_t)limit ||
           error_set(error, "more than the limit of %d %s", limit, things);
}

static bool check_node(const Asset *asset, uint32_t node, Error *error)
{
    return node < asset->node_count ||
           error_set(error, "node %u is animated, but there are only %zu", node, asset->node_count);
}

static bool are_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

/* It is made on first use. NULL on failure. */
static Rig *rig_of(Asset *asset, uint32_t index, Error *error)
{
    Animation *animation = &asset->animation;
    if (!check_node(asset, index, error))
        return NULL;
    Node *node = &asset->nodes[index];
    if (node->rig == NODE_NO_RIG) {
        if (!ARRAY_RESERVE(animation->rigs, animation->rig_capacity, animation->rig_count + 1)) {
            error_out_of_memory(error);
            return NULL;
        }
        animation->rigs[animation->rig_count++] =
            (Rig){.rest = trs_from_matrix(&node->transform), .skin = RIG_NO_SKIN};
        node->rig = (uint32_t)animation->rig_count;
    }
    return &animation->rigs[node->rig - 1];
}

bool animation_add_skin(Asset *asset, const Joint *joints, size_t count, Error *error)
{
    Animation *animation = &asset->animation;
    if (count == 0)
        return error_set(error, "a skin has no joints");
    if (!check_limit(count, SKIN_MAX_JOINTS, "joints in one skin", error) ||
        !check_limit(animation->joint_count + count, ANIMATION_MAX_JOINTS, "joints", error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!check_node(asset, joints[i].node, error))
            return false;
        if (!mat4_is_finite(&joints[i].inverse_bind))
            return error_set(error, "the inverse bind matrix of joint %zu is not finite", i);
    }
    if (!ARRAY_RESERVE(animation->skins, animation->skin_capacity, animation->skin_count + 1) ||
        !ARRAY_RESERVE(animation->joints, animation->joint_capacity,
                       animation->joint_count + count))
        return error_out_of_memory(error);
    animation->skins[animation->skin_count++] = (Skin){animation->joint_count, count};
    memcpy(animation->joints + animation->joint_count, joints, count * sizeof *joints);
    animation->joint_count += count;
    return true;
}

bool animation_set_skin(Asset *asset, uint32_t node, size_t skin, Error *error)
{
    Rig *rig = rig_of(asset, node, error);
    if (!rig)
        return false;
    if (skin >= asset->animation.skin_count)
        return error_set(error, "there is no skin %zu", skin);
    const Node *user = &asset->nodes[node];
    for (uint32_t i = 0; i < user->submesh_count; i++)
        if (mesh_is_skinned(&asset->submeshes[user->first_submesh + i].mesh))
            rig->skin = (int32_t)skin;
    return true;
}

static bool append_weights(Animation *animation, const float *weights, size_t count, Error *error)
{
    size_t total = animation->weight_count + count;
    if (!check_limit(total, ANIMATION_MAX_WEIGHTS, "morph weights", error))
        return false;
    if (!ARRAY_RESERVE(animation->weights, animation->weight_capacity, total))
        return error_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        animation->weights[animation->weight_count++] = weights ? weights[i] : 0;
    return true;
}

bool animation_set_weights(Asset *asset, uint32_t node, const float *weights, size_t count,
                           Error *error)
{
    Rig *rig = rig_of(asset, node, error);
    if (!rig || !check_limit(count, MESH_MAX_MORPH_TARGETS, "morph targets", error))
        return false;
    if (weights && !are_finite(weights, count))
        return error_set(error, "a morph weight is not finite");
    if (rig->weight_count > 0)
        return error_set(error, "a node's morph weights are given twice");
    rig->first_weight = asset->animation.weight_count;
    rig->weight_count = count;
    return append_weights(&asset->animation, weights, count, error);
}

bool animation_set_rest(Asset *asset, uint32_t node, Trs rest, Error *error)
{
    Rig *rig = rig_of(asset, node, error);
    if (rig)
        rig->rest = rest;
    return rig != NULL;
}

bool animation_add_clip(Asset *asset, const char *name, Error *error)
{
    Animation *animation = &asset->animation;
    if (!check_limit(animation->clip_count + 1, ANIMATION_MAX_CLIPS, "animation clips", error))
        return false;
    if (!ARRAY_RESERVE(animation->clips, animation->clip_capacity, animation->clip_count + 1))
        return error_out_of_memory(error);
    size_t length = name ? strnlen(name, NODE_MAX_NAME) : 0;
    char *copy = calloc(length + 1, 1);
    if (!copy)
        return error_out_of_memory(error);
    memcpy(copy, name ? name : "", length);
    animation->clips[animation->clip_count++] =
        (Clip){.name = copy, .first_channel = animation->channel_count};
    return true;
}

static bool check_keys(const Channel *channel, const Rig *rig, Error *error)
{
    size_t width = channel->path == CHANNEL_WEIGHTS    ? rig->weight_count
                   : channel->path == CHANNEL_ROTATION ? 4
                                                       : 3;
    size_t needed = channel->key_count * channel_values_per_key(channel) * width;
    if ((unsigned)channel->path > CHANNEL_WEIGHTS ||
        (unsigned)channel->interpolation > INTERPOLATION_CUBIC_SPLINE)
        return error_set(error, "a channel is of an unknown kind");
    if (channel->key_count == 0)
        return error_set(error, "a channel has no keys");
    if (width == 0)
        return error_set(error, "a channel has morph weights, but its node has no morph targets");
    if (channel->value_count != needed)
        return error_set(error, "a channel has %zu numbers where its %zu keys need %zu",
                         channel->value_count, channel->key_count, needed);
    if (!are_finite(channel->times, channel->key_count) || !are_finite(channel->values, needed))
        return error_set(error, "a key has a number that is not finite");
    for (size_t i = 1; i < channel->key_count; i++)
        if (channel->times[i] < channel->times[i - 1])
            return error_set(error, "keys go back in time, from %g to %g seconds",
                             channel->times[i - 1], channel->times[i]);
    return true;
}

bool animation_add_channel(Asset *asset, const Channel *channel, Error *error)
{
    Animation *animation = &asset->animation;
    size_t numbers = channel->key_count + channel->value_count;
    if (animation->clip_count == 0)
        return error_set(error, "a channel belongs to no clip");
    const Rig *rig = rig_of(asset, channel->node, error);
    if (!rig || !check_keys(channel, rig, error) ||
        !check_limit(animation->channel_count + 1, ANIMATION_MAX_CHANNELS, "channels", error) ||
        !check_limit(animation->number_count + numbers, ANIMATION_MAX_NUMBERS, "numbers in keys",
                     error))
        return false;
    if (!ARRAY_RESERVE(animation->channels, animation->channel_capacity,
                       animation->channel_count + 1))
        return error_out_of_memory(error);
    Channel copy = *channel;
    copy.times = malloc(numbers * sizeof(float)); /* the values follow them */
    if (!copy.times)
        return error_out_of_memory(error);
    copy.values = copy.times + copy.key_count;
    memcpy(copy.times, channel->times, copy.key_count * sizeof(float));
    memcpy(copy.values, channel->values, copy.value_count * sizeof(float));
    animation->channels[animation->channel_count++] = copy;
    animation->number_count += numbers;
    Clip *clip = &animation->clips[animation->clip_count - 1];
    clip->channel_count++;
    clip->seconds = fmax(clip->seconds, copy.times[copy.key_count - 1]);
    return true;
}

static bool merge_rigs(Asset *whole, const Asset *part, uint32_t first_node, Error *error)
{
    for (uint32_t i = 0; i < part->node_count; i++) {
        const Rig *from = asset_rig(part, &part->nodes[i]);
        whole->nodes[first_node + i].rig = NODE_NO_RIG;
        if (!from)
            continue;
        Rig *rig = rig_of(whole, first_node + i, error);
        if (!rig)
            return false;
        *rig = *from;
        rig->skin += rig->skin == RIG_NO_SKIN ? 0 : (int32_t)whole->animation.skin_count;
        rig->first_weight += whole->animation.weight_count;
    }
    return append_weights(&whole->animation, part->animation.weights, part->animation.weight_count,
                          error);
}

void animation_shift_nodes(Animation *animation, uint32_t count)
{
    for (size_t i = 0; i < animation->joint_count; i++)
        animation->joints[i].node += count;
    for (size_t i = 0; i < animation->channel_count; i++)
        animation->channels[i].node += count;
}

bool animation_merge(Asset *whole, Asset *part, uint32_t first_node, Error *error)
{
    Animation *from = &part->animation;
    bool ok = merge_rigs(whole, part, first_node, error);
    animation_shift_nodes(from, first_node);
    for (size_t i = 0; ok && i < from->skin_count; i++)
        ok = animation_add_skin(whole, from->joints + from->skins[i].first_joint,
                                from->skins[i].joint_count, error);
    for (size_t i = 0; ok && i < from->clip_count; i++) {
        const Clip *clip = &from->clips[i];
        ok = animation_add_clip(whole, clip->name, error);
        for (size_t j = 0; ok && j < clip->channel_count; j++)
            ok = animation_add_channel(whole, &from->channels[clip->first_channel + j], error);
    }
    animation_free(from);
    return ok;
}

void animation_free(Animation *animation)
{
    for (size_t i = 0; i < animation->clip_count; i++)
        free(animation->clips[i].name);
    for (size_t i = 0; i < animation->channel_count; i++)
        free(animation->channels[i].times);
    free(animation->clips);
    free(animation->channels);
    free(animation->skins);
    free(animation->joints);
    free(animation->rigs);
    free(animation->weights);
    *animation = (Animation){0};
}
