#include "geometry/deformation.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Farther than any model may reach, yet differences and squares stay finite. */
static const float MAX_COORDINATE = 1e18F;

static bool make_deformable(Mesh *mesh, Error *error)
{
    if (!mesh->deformation)
        mesh->deformation = calloc(1, sizeof *mesh->deformation);
    return mesh->deformation || error_out_of_memory(error);
}

bool mesh_add_influences(Mesh *mesh, size_t set_count, Error *error)
{
    if (set_count > MESH_MAX_INFLUENCE_SETS)
        return error_set(error, "more than the limit of %d joints for one vertex",
                         MESH_MAX_INFLUENCE_SETS * INFLUENCES_PER_SET);
    if (!make_deformable(mesh, error))
        return false;
    Deformation *deformation = mesh->deformation;
    deformation->set_count = (uint32_t)set_count;
    deformation->influences = calloc(set_count * mesh->vertex_count + 1, sizeof(InfluenceSet));
    return deformation->influences || error_out_of_memory(error);
}

static MorphDelta delta_at(const float *positions, const float *normals, uint32_t vertex)
{
    MorphDelta delta = {.vertex = vertex};
    if (positions)
        memcpy(delta.position, positions + 3 * (size_t)vertex, sizeof delta.position);
    if (normals)
        memcpy(delta.normal, normals + 3 * (size_t)vertex, sizeof delta.normal);
    return delta;
}

static double delta_size(MorphDelta delta)
{
    Vec3 position = vec3_from_floats(delta.position), normal = vec3_from_floats(delta.normal);
    return vec3_dot(position, position) + vec3_dot(normal, normal);
}

/* With room for that many deltas. NULL on failure. */
static MorphTarget *append_target(Mesh *mesh, size_t delta_count, Error *error)
{
    if (!make_deformable(mesh, error))
        return NULL;
    Deformation *deformation = mesh->deformation;
    size_t index = deformation->target_count;
    if (index == MESH_MAX_MORPH_TARGETS) {
        error_set(error, "more than the limit of %d morph targets", MESH_MAX_MORPH_TARGETS);
        return NULL;
    }
    MorphDelta *deltas = calloc(delta_count + 1, sizeof *deltas);
    if (!deltas || !ARRAY_RESERVE(deformation->targets, deformation->target_capacity, index + 1)) {
        free(deltas);
        error_out_of_memory(error);
        return NULL;
    }
    deformation->targets[deformation->target_count++] = (MorphTarget){.deltas = deltas};
    return &deformation->targets[index];
}

bool mesh_add_morph_target(Mesh *mesh, const float *positions, const float *normals, Error *error)
{
    size_t count = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        double size = delta_size(delta_at(positions, normals, i));
        if (!isfinite(size))
            return error_set(error, "a morph target has a number that is not finite");
        count += size > 0;
    }
    MorphTarget *target = append_target(mesh, count, error);
    if (!target)
        return false;
    for (uint32_t i = 0; target->count < count; i++) {
        target->deltas[target->count] = delta_at(positions, normals, i);
        target->count += delta_size(target->deltas[target->count]) > 0;
    }
    return true;
}

static bool normalize_vertex(InfluenceSet *sets, size_t set_count, size_t joint_count, Error *error)
{
    double sum = 0;
    for (InfluenceSet *set = sets; set < sets + set_count; set++)
        for (int i = 0; i < INFLUENCES_PER_SET; i++) {
            if (!(set->weights[i] >= 0) || isinf(set->weights[i]))
                return error_set(error, "a vertex has a joint weight of %g", set->weights[i]);
            if (set->weights[i] == 0)
                set->joints[i] = 0;
            if (set->joints[i] >= joint_count)
                return error_set(error, "a vertex uses joint %u, but its skin has only %zu",
                                 set->joints[i], joint_count);
            sum += set->weights[i];
        }
    if (sum == 0)
        sum = sets->weights[0] = 1;
    for (InfluenceSet *set = sets; set < sets + set_count; set++)
        for (int i = 0; i < INFLUENCES_PER_SET; i++)
            set->weights[i] = (float)(set->weights[i] / sum);
    return true;
}

bool mesh_normalize_influences(Mesh *mesh, size_t joint_count, Error *error)
{
    const Deformation *deformation = mesh->deformation;
    for (size_t i = 0; deformation->influences && i < mesh->vertex_count; i++)
        if (!normalize_vertex(deformation->influences + i * deformation->set_count,
                              deformation->set_count, joint_count, error))
            return false;
    return true;
}

/* Of an optional array of 32-bit numbers. Clears `ok` if memory runs out. */
static void *copy_numbers(const void *numbers, size_t count, bool *ok)
{
    void *copy = numbers ? mesh_allocate_numbers(count) : NULL;
    *ok &= copy || !numbers;
    return copy ? memcpy(copy, numbers, count * sizeof(float)) : NULL;
}

bool mesh_bind(Mesh *mesh, Error *error)
{
    bool ok = true;
    size_t count = 3 * (size_t)mesh->vertex_count;
    mesh->deformation->bind_positions = copy_numbers(mesh->positions, count, &ok);
    mesh->deformation->bind_normals = copy_numbers(mesh->normals, count, &ok);
    return ok || error_out_of_memory(error);
}

static void morph(Mesh *mesh, const float *weights)
{
    const Deformation *deformation = mesh->deformation;
    size_t size = 3 * sizeof(float) * mesh->vertex_count;
    memcpy(mesh->positions, deformation->bind_positions, size);
    if (deformation->bind_normals)
        memcpy(mesh->normals, deformation->bind_normals, size);
    for (size_t t = 0; t < deformation->target_count; t++) {
        const MorphTarget *target = &deformation->targets[t];
        float weight = weights[t];
        for (size_t i = 0; weight != 0 && i < target->count; i++) {
            const MorphDelta *delta = &target->deltas[i];
            size_t first = 3 * (size_t)delta->vertex;
            for (size_t axis = 0; axis < 3; axis++)
                mesh->positions[first + axis] += weight * delta->position[axis];
            for (size_t axis = 0; deformation->bind_normals && axis < 3; axis++)
                mesh->normals[first + axis] += weight * delta->normal[axis];
        }
    }
}

static inline JointMatrix blend_joints(const InfluenceSet *sets, size_t set_count,
                                       const JointMatrix *joints)
{
    JointMatrix sum = {0};
    for (const InfluenceSet *set = sets; set < sets + set_count; set++)
#pragma GCC unroll 4
        for (int i = 0; i < INFLUENCES_PER_SET; i++)
#pragma GCC unroll 4
            for (int row = 0; row < 4; row++)
                sum.rows[row] += joints[set->joints[i]].rows[row] * set->weights[i];
    return sum;
}

static inline Float4 transform_direction(const JointMatrix *matrix, const float *xyz)
{
    return matrix->rows[0] * xyz[0] + matrix->rows[1] * xyz[1] + matrix->rows[2] * xyz[2];
}

static inline void store(float *xyz, Float4 vector)
{
    xyz[0] = vector[0];
    xyz[1] = vector[1];
    xyz[2] = vector[2];
}

/* `positions` and `normals` may be the mesh's own. */
static void skin(Mesh *mesh, const float *positions, const float *normals,
                 const JointMatrix *joints)
{
    const Deformation *deformation = mesh->deformation;
    size_t set_count = deformation->set_count;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        JointMatrix matrix =
            blend_joints(deformation->influences + i * set_count, set_count, joints);
        store(mesh->positions + 3 * i,
              transform_direction(&matrix, positions + 3 * i) + matrix.rows[3]);
        if (deformation->bind_normals)
            store(mesh->normals + 3 * i, transform_direction(&matrix, normals + 3 * i));
    }
}

/* Four at a time, into the array's padding, which compilers turn into vector code. */
static void limit_coordinates(float *numbers, size_t count)
{
    for (float *four = numbers; four < numbers + count; four += 4)
        for (int i = 0; i < 4; i++) {
            float number = four[i] < MAX_COORDINATE ? four[i] : MAX_COORDINATE;
            four[i] = number > -MAX_COORDINATE ? number : -MAX_COORDINATE;
        }
}

void mesh_deform(Mesh *mesh, const float *morph_weights, const JointMatrix *joints)
{
    const Deformation *deformation = mesh->deformation;
    bool is_skinned = joints && deformation->influences;
    if (is_skinned && deformation->target_count == 0) {
        skin(mesh, deformation->bind_positions, deformation->bind_normals, joints);
    } else {
        morph(mesh, morph_weights);
        if (is_skinned)
            skin(mesh, mesh->positions, mesh->normals, joints);
    }
    limit_coordinates(mesh->positions, 3 * (size_t)mesh->vertex_count);
}

static bool copy_deformation(Mesh *copy, const Deformation *from, Error *error)
{
    if (from->influences) {
        if (!mesh_add_influences(copy, from->set_count, error))
            return false;
        memcpy(copy->deformation->influences, from->influences,
               sizeof(InfluenceSet) * from->set_count * copy->vertex_count);
    }
    for (size_t i = 0; i < from->target_count; i++) {
        MorphTarget *target = append_target(copy, from->targets[i].count, error);
        if (!target)
            return false;
        target->count = from->targets[i].count;
        memcpy(target->deltas, from->targets[i].deltas, target->count * sizeof(MorphDelta));
    }
    return true;
}

bool mesh_copy_deformable(Mesh *copy, const Mesh *mesh, Error *error)
{
    bool ok = true;
    size_t vertices = mesh->vertex_count;
    *copy = (Mesh){.kind = mesh->kind,
                   .vertex_count = mesh->vertex_count,
                   .triangle_count = mesh->triangle_count,
                   .line_count = mesh->line_count};
    copy->positions = copy_numbers(mesh->positions, 3 * vertices, &ok);
    copy->indices = copy_numbers(mesh->indices, mesh_index_count(mesh), &ok);
    copy->normals = copy_numbers(mesh->normals, 3 * vertices, &ok);
    copy->uvs = copy_numbers(mesh->uvs, 2 * vertices, &ok);
    copy->second_uvs = copy_numbers(mesh->second_uvs, 2 * vertices, &ok);
    copy->colors = copy_numbers(mesh->colors, vertices, &ok);
    copy->face_colors = copy_numbers(mesh->face_colors, mesh_face_count(mesh), &ok);
    ok = (ok || error_out_of_memory(error)) &&
         (!mesh->deformation || copy_deformation(copy, mesh->deformation, error));
    if (!ok)
        mesh_free(copy);
    return ok;
}

void deformation_free(Deformation *deformation)
{
    if (!deformation)
        return;
    for (size_t i = 0; i < deformation->target_count; i++)
        free(deformation->targets[i].deltas);
    free(deformation->targets);
    free(deformation->influences);
    free(deformation->bind_positions);
    free(deformation->bind_normals);
    free(deformation);
}
