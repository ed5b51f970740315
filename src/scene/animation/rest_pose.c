#include "scene/animation/rest_pose.h"

#include "scene/animation/skeleton.h"

#include <stdlib.h>

static bool deforms(const Skeleton *skeleton, size_t index)
{
    const Rig *rig = asset_rig(skeleton->asset, &skeleton->asset->nodes[index]);
    if (!rig)
        return false;
    for (size_t i = 0; i < rig->weight_count; i++)
        if (skeleton->weights[rig->first_weight + i] != 0)
            return true;
    return rig->skin != RIG_NO_SKIN || skeleton->motions[index] & MOTION_DEFORMS;
}

static size_t copy_size(const Mesh *mesh)
{
    const size_t OVERHEAD = 16; /* of a submesh, or of a target */
    size_t size = OVERHEAD + mesh->vertex_count + mesh_face_count(mesh);
    for (size_t i = 0; mesh->deformation && i < mesh->deformation->target_count; i++)
        size += OVERHEAD + mesh->deformation->targets[i].count;
    return size;
}

/* `users` has the number of nodes that use each of the original submeshes. */
static bool unshare_node(Asset *asset, Node *node, uint32_t *users, size_t *copied, Error *error)
{
    uint32_t first = node->first_submesh, end = first + node->submesh_count;
    bool is_shared = false;
    for (uint32_t i = first; i < end; i++)
        is_shared |= users[i] > 1;
    if (!is_shared)
        return true;
    node->first_submesh = (uint32_t)asset->submesh_count;
    for (uint32_t i = first; i < end; i++) {
        Mesh copy;
        users[i]--;
        if ((*copied += copy_size(&asset->submeshes[i].mesh)) > REST_POSE_MAX_COPIED)
            return error_set(error,
                             "more than the limit of %d vertices and triangles in repeated "
                             "meshes that are skinned or morphed",
                             REST_POSE_MAX_COPIED);
        if (!mesh_copy_deformable(&copy, &asset->submeshes[i].mesh, error) ||
            !asset_add_submesh(asset, &copy, asset->submeshes[i].material, error))
            return false;
    }
    return true;
}

static bool unshare_meshes(Asset *asset, const Skeleton *skeleton, Error *error)
{
    uint32_t *users = calloc(asset->submesh_count + 1, sizeof *users);
    if (!users)
        return error_out_of_memory(error);
    for (size_t i = 0; i < asset->node_count; i++)
        for (uint32_t j = 0; j < asset->nodes[i].submesh_count; j++)
            users[asset->nodes[i].first_submesh + j]++;
    size_t copied = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < asset->node_count; i++)
        ok = !deforms(skeleton, i) || unshare_node(asset, &asset->nodes[i], users, &copied, error);
    free(users);
    return ok;
}

static bool pose_mesh(const Skeleton *skeleton, const Node *node, Mesh *mesh, Error *error)
{
    const Rig *rig = asset_rig(skeleton->asset, node);
    if (mesh->deformation->target_count > rig->weight_count)
        return error_set(error, "a mesh has %zu morph targets, but its node has %zu weights",
                         mesh->deformation->target_count, rig->weight_count);
    if (rig->skin != RIG_NO_SKIN &&
        !mesh_normalize_influences(mesh, skeleton->asset->animation.skins[rig->skin].joint_count,
                                   error))
        return false;
    if (!mesh_bind(mesh, error))
        return false;
    skeleton_deform(skeleton, node, mesh);
    meshlets_refit_runs(mesh);
    return true;
}

static bool pose_nodes(Asset *asset, const Skeleton *skeleton, Error *error)
{
    for (size_t i = 0; i < asset->node_count; i++) {
        Node *node = &asset->nodes[i];
        bool is_deformed = deforms(skeleton, i);
        node->flags |= skeleton->motions[i] ? ITEM_MOVES : 0;
        for (uint32_t j = 0; is_deformed && j < node->submesh_count; j++) {
            Mesh *mesh = &asset->submeshes[node->first_submesh + j].mesh;
            if (mesh->deformation && !pose_mesh(skeleton, node, mesh, error))
                return false;
        }
    }
    return true;
}

bool rest_pose_apply(Asset *asset, Error *error)
{
    if (asset->animation.rig_count == 0)
        return true;
    Skeleton skeleton;
    bool ok = skeleton_init(&skeleton, asset, 0, asset->animation.channel_count, error) &&
              unshare_meshes(asset, &skeleton, error) && pose_nodes(asset, &skeleton, error);
    skeleton_free(&skeleton);
    return ok;
}
