#include "soundness.h"

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return #condition;                                                                     \
    } while (0)

static bool are_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

static bool are_fractions(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(numbers[i] >= 0 && numbers[i] <= 1))
            return false;
    return true;
}

/* Reads the end of an item of 32-bit numbers in an optional array, and the padding after it. */
static void touch(const void *array, size_t item, size_t numbers_each)
{
    if (array)
        (void)((const volatile char *)array)[4 * ((item + 1) * numbers_each + MESH_PADDING) - 1];
}

static const char *check_mesh(const Mesh *mesh)
{
    REQUIRE(mesh->kind == PRIMITIVE_TRIANGLES || mesh->triangle_count == 0);
    size_t corners =
        mesh->kind == PRIMITIVE_POINTS ? mesh->vertex_count : 3 * (size_t)mesh->triangle_count;
    for (size_t corner = 0; corner < corners; corner++) {
        size_t vertex = mesh->kind == PRIMITIVE_POINTS ? corner : mesh->indices[corner];
        REQUIRE(vertex < mesh->vertex_count);
        REQUIRE(are_finite(mesh->positions + 3 * vertex, 3));
        touch(mesh->positions, vertex, 3);
        touch(mesh->colors, vertex, 1);
        touch(mesh->values, vertex, 1);
        if (mesh->kind == PRIMITIVE_POINTS)
            continue;
        touch(mesh->indices, corner, 1);
        touch(mesh->face_colors, corner / 3, 1);
        touch(mesh->face_values, corner / 3, 1);
        touch(mesh->normals, mesh->normal_indices ? mesh->normal_indices[corner] : vertex, 3);
        touch(mesh->uvs, mesh->uv_indices ? mesh->uv_indices[corner] : vertex, 2);
    }
    return NULL;
}

static bool owns(const Asset *asset, const Texture *texture)
{
    for (size_t i = 0; i < asset->texture_count; i++)
        if (asset->textures[i] == texture)
            return true;
    return false;
}

static const char *check_submesh(const Asset *asset, const Submesh *submesh)
{
    const Material *material = &submesh->material;
    REQUIRE(are_fractions(material->color, 3) && are_fractions(&material->reflectance, 1));
    REQUIRE(are_fractions(&material->transparency, 1));
    REQUIRE(isfinite(material->cutoff));
    REQUIRE(are_fractions(&material->metallic, 1) && are_fractions(&material->smoothness, 1));
    REQUIRE(material->alpha_mode <= ALPHA_BLEND);
    REQUIRE(material->point_size >= 0);
    REQUIRE(!material->texture || (submesh->mesh.uvs && owns(asset, material->texture)));
    REQUIRE(are_fractions(&material->transmission, 1));
    for (int i = 0; i < 3; i++)
        REQUIRE(material->emission[i] >= 0 && isfinite(material->emission[i]));
    for (const MaterialMap *map = material->maps; map < material->maps + MAP_COUNT; map++) {
        const float *uvs = map->uses_second_uvs ? submesh->mesh.second_uvs : submesh->mesh.uvs;
        REQUIRE(!map->texture || (uvs && owns(asset, map->texture) && isfinite(map->strength)));
        REQUIRE(map->channel <= PIXEL_ALPHA);
    }
    return check_mesh(&submesh->mesh);
}

static const char *check_texture(Texture *texture)
{
    REQUIRE(texture->wrap_u <= WRAP_MIRROR && texture->wrap_v <= WRAP_MIRROR);
    REQUIRE(texture->level_count >= 1 && texture->level_count <= TEXTURE_MAX_LEVELS);
    REQUIRE(texture->first_level == 0 || texture->source);
    for (int i = texture->first_level; i < texture->level_count; i++) {
        TextureLevel level = texture->levels[i];
        REQUIRE(level.width >= 1 && level.width <= TEXTURE_MAX_SIDE);
        REQUIRE(level.height >= 1 && level.height <= TEXTURE_MAX_SIDE);
        (void)((volatile Pixel *)texture_row(texture, i, level.height))[level.width];
    }
    return NULL;
}

static const char *check_nodes(const Asset *asset)
{
    size_t primitives = 0;
    for (size_t i = 0; i < asset->node_count; i++) {
        const Node *node = &asset->nodes[i];
        REQUIRE(node->parent == NODE_NO_PARENT || (size_t)node->parent < i);
        REQUIRE(node->name <= asset->names.length && (node->flags & ~ITEM_MOVES) == ITEM_OBJECT);
        REQUIRE((size_t)node->first_submesh + node->submesh_count <= asset->submesh_count);
        for (uint32_t j = 0; j < node->submesh_count; j++)
            primitives += mesh_primitive_count(&asset->submeshes[node->first_submesh + j].mesh);
    }
    REQUIRE(primitives == asset_primitive_count(asset));
    REQUIRE(primitives > 0 && primitives <= MODEL_MAX_PRIMITIVES);
    REQUIRE(asset->instance_count <= MODEL_MAX_INSTANCES);
    return NULL;
}

static const char *check_grid(const Asset *asset)
{
    const HeightGrid *grid = asset->grid;
    REQUIRE(grid->place.step_x > 0 && grid->place.step_y > 0);
    REQUIRE(isfinite(bounds_radius(asset->bounds)) && asset->axis_scale.z > 0);
    for (size_t i = 0; i < height_level_cells(grid->levels); i++)
        REQUIRE(
            !(grid->levels->heights[i] < grid->lowest || grid->levels->heights[i] > grid->highest));
    return NULL;
}

const char *soundness_violation(const Model *model)
{
    const Asset *asset = &model->asset;
    REQUIRE(model->format && model->up < AXIS_COUNT);
    REQUIRE(isfinite(model->unit) && model->unit >= 0);
    const char *violation = asset->grid ? check_grid(asset) : check_nodes(asset);
    for (size_t i = 0; !violation && i < asset->submesh_count; i++)
        violation = check_submesh(asset, &asset->submeshes[i]);
    for (size_t i = 0; !violation && i < asset->texture_count; i++)
        violation = check_texture(asset->textures[i]);
    return violation;
}
