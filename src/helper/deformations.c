#include "helper/deformations.h"

#include "import/helper/import.h"
#include "import/model.h"

#include <stdlib.h>

enum { MAX_INFLUENCES = MESH_MAX_INFLUENCE_SETS * INFLUENCES_PER_SET };

bool deformations_apply_to(const struct aiMesh *mesh)
{
    if (mesh->mNumBones == 0 && mesh->mNumAnimMeshes == 0)
        return false;
    for (const struct aiVector3D *at = mesh->mVertices; at < mesh->mVertices + mesh->mNumVertices;
         at++)
        if (!isfinite(at->x) || !isfinite(at->y) || !isfinite(at->z))
            return false;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices == 3)
            return true;
    return false;
}

static bool has_usable_skin(const Nodes *nodes, const struct aiMesh *mesh)
{
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        Mat4 inverse_bind = nodes_matrix(&mesh->mBones[i]->mOffsetMatrix);
        if (nodes_find(nodes, mesh->mBones[i]->mName.data) == NODES_NOT_FOUND ||
            !mat4_is_finite(&inverse_bind))
            return false;
    }
    return mesh->mNumBones > 0;
}

static bool is_usable_weight(const struct aiMesh *mesh, struct aiVertexWeight weight)
{
    return weight.mVertexId < mesh->mNumVertices && weight.mWeight > 0 && isfinite(weight.mWeight);
}

/* Enough for the vertex with the most bones, within the limit. 0 if memory runs out. */
static uint32_t count_sets(const struct aiMesh *mesh)
{
    uint32_t *counts = calloc(mesh->mNumVertices, sizeof *counts), most = 1;
    if (!counts)
        return 0;
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        for (unsigned j = 0; j < mesh->mBones[i]->mNumWeights; j++) {
            struct aiVertexWeight weight = mesh->mBones[i]->mWeights[j];
            if (is_usable_weight(mesh, weight) && ++counts[weight.mVertexId] > most &&
                most < MAX_INFLUENCES)
                most++;
        }
    free(counts);
    return (most + INFLUENCES_PER_SET - 1) / INFLUENCES_PER_SET;
}

/* It replaces the vertex's weakest, if that is weaker. */
static void add_influence(InfluenceSet *sets, size_t set_count, uint16_t joint, float weight)
{
    InfluenceSet *weakest = sets;
    int slot = 0;
    for (InfluenceSet *set = sets; set < sets + set_count; set++)
        for (int i = 0; i < INFLUENCES_PER_SET; i++)
            if (set->weights[i] < weakest->weights[slot]) {
                weakest = set;
                slot = i;
            }
    if (weight > weakest->weights[slot]) {
        weakest->weights[slot] = weight;
        weakest->joints[slot] = joint;
    }
}

/* assimp lists each bone's vertices, where skinning needs each vertex's bones. */
static bool report_influences(Buffer *reply, const struct aiMesh *mesh, uint32_t submesh,
                              Error *error)
{
    if (mesh->mNumBones >= SKIN_MAX_JOINTS)
        return model_refuse_count(SKIN_MAX_JOINTS - 1, "bones in one skin", error);
    HelperInfluences sent = {submesh, count_sets(mesh)};
    size_t count = (size_t)sent.set_count * mesh->mNumVertices;
    InfluenceSet *sets = count > 0 ? calloc(count, sizeof *sets) : NULL;
    if (!sets)
        return error_out_of_memory(error);
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        for (unsigned j = 0; j < mesh->mBones[i]->mNumWeights; j++) {
            struct aiVertexWeight weight = mesh->mBones[i]->mWeights[j];
            if (is_usable_weight(mesh, weight))
                add_influence(sets + (size_t)weight.mVertexId * sent.set_count, sent.set_count,
                              (uint16_t)(i + 1), weight.mWeight);
        }
    record_begin(reply, RECORD_INFLUENCES, sizeof sent + count * sizeof *sets);
    buffer_append(reply, &sent, sizeof sent);
    buffer_append(reply, sets, count * sizeof *sets);
    free(sets);
    return true;
}

/* The first joint is the mesh's own node, which a vertex without bones then follows. */
static void report_skin(const Nodes *nodes, const struct aiMesh *mesh, uint32_t node)
{
    record_begin(nodes->reply, RECORD_SKIN,
                 sizeof node + (mesh->mNumBones + 1) * sizeof(HelperJoint));
    buffer_append(nodes->reply, &node, sizeof node);
    buffer_append(nodes->reply, &(HelperJoint){node, mat4_identity()}, sizeof(HelperJoint));
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        HelperJoint joint = {(uint64_t)nodes_find(nodes, bone->mName.data),
                             nodes_matrix(&bone->mOffsetMatrix)};
        buffer_append(nodes->reply, &joint, sizeof joint);
    }
}

static float finite_or_zero(float number)
{
    return isfinite(number) ? number : 0;
}

/* `base` is NULL if `target` holds differences already. Without `target` they are zero. */
static void append_deltas(Buffer *reply, const struct aiVector3D *target,
                          const struct aiVector3D *base, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct aiVector3D from = target && base ? base[i] : (struct aiVector3D){0};
        struct aiVector3D to = target ? target[i] : from;
        float delta[] = {finite_or_zero(to.x - from.x), finite_or_zero(to.y - from.y),
                         finite_or_zero(to.z - from.z)};
        buffer_append(reply, delta, sizeof delta);
    }
}

/* A target that does not fit its mesh moves nothing, and the others keep their numbers. */
static void report_morph_target(Buffer *reply, const struct aiMesh *mesh, uint32_t submesh,
                                const struct aiAnimMesh *target)
{
    size_t count = mesh->mNumVertices;
    bool fits = target->mNumVertices == count,
         is_relative = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    if (!fits)
        helper_warn(reply, "left out a morph target whose vertices are not its mesh's");
    HelperMorphTarget sent = {submesh, fits && mesh->mNormals && target->mNormals && !is_relative};
    record_begin(reply, RECORD_MORPH_TARGET,
                 sizeof sent + (sent.has_normals ? 6 : 3) * sizeof(float) * count);
    buffer_append(reply, &sent, sizeof sent);
    append_deltas(reply, fits ? target->mVertices : NULL, is_relative ? NULL : mesh->mVertices,
                  count);
    if (sent.has_normals)
        append_deltas(reply, target->mNormals, mesh->mNormals, count);
}

float deformations_rest_weight(const struct aiAnimMesh *target)
{
    return target->mWeight == 1 ? 0 : finite_or_zero(target->mWeight);
}

static void report_weights(Buffer *reply, const struct aiMesh *mesh, uint32_t node)
{
    record_begin(reply, RECORD_WEIGHTS, sizeof node + mesh->mNumAnimMeshes * sizeof(float));
    buffer_append(reply, &node, sizeof node);
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++)
        buffer_append(reply, &(float){deformations_rest_weight(mesh->mAnimMeshes[i])},
                      sizeof(float));
}

static bool report_mesh(const Nodes *nodes, uint32_t submesh, Error *error)
{
    const struct aiMesh *mesh = nodes->scene->mMeshes[submesh];
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++)
        report_morph_target(nodes->reply, mesh, submesh, mesh->mAnimMeshes[i]);
    if (has_usable_skin(nodes, mesh))
        return report_influences(nodes->reply, mesh, submesh, error);
    if (mesh->mNumBones > 0)
        helper_warn(nodes->reply, "left out a skin with a bone that is missing or not finite");
    return true;
}

bool deformations_report(const Nodes *nodes, Error *error)
{
    for (uint32_t i = 0; i < nodes->scene->mNumMeshes; i++)
        if (nodes->deforms[i] && !report_mesh(nodes, i, error))
            return false;
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (nodes->sent[i].deformed_mesh == NODES_NO_MESH)
            continue;
        const struct aiMesh *mesh = nodes->scene->mMeshes[nodes->sent[i].deformed_mesh];
        if (has_usable_skin(nodes, mesh))
            report_skin(nodes, mesh, i);
        if (mesh->mNumAnimMeshes > 0)
            report_weights(nodes->reply, mesh, i);
    }
    return true;
}
