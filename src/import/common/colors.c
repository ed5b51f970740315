#include "import/common/colors.h"

#include <stdlib.h>
#include <string.h>

static void drop(Pixel **colors)
{
    free(*colors);
    *colors = NULL;
}

static bool has_colors(const Mesh *mesh)
{
    return mesh->colors || mesh->face_colors;
}

static bool is_uniform(const Pixel *colors, size_t count)
{
    return count == 0 || memcmp(colors, colors + 1, (count - 1) * sizeof *colors) == 0;
}

/* Whether the colours are absent or all black. Black with varying alpha, as in a soft shadow, does
 * not count. */
static bool is_blank(const Pixel *colors, size_t count, AlphaMode alpha_mode)
{
    if (!colors)
        return true;
    for (size_t i = 0; i < count; i++)
        if ((colors[i] | pixel_rgb(0, 0, 0)) != pixel_rgb(0, 0, 0))
            return false;
    return alpha_mode == ALPHA_OPAQUE || is_uniform(colors, count);
}

Material colors_choose(Mesh *mesh, const Texture *texture)
{
    if (texture || (mesh->colors && is_uniform(mesh->colors, mesh->vertex_count) &&
                    !is_blank(mesh->face_colors, mesh_face_count(mesh), ALPHA_OPAQUE)))
        drop(&mesh->colors);
    if (texture || mesh->colors)
        drop(&mesh->face_colors);
    Material material =
        texture || has_colors(mesh) ? model_white_material() : model_plain_material();
    material.texture = texture;
    return material;
}

static bool has_flat_color(const Material *material, const Color color)
{
    return !material->texture && material->color[0] == color[0] && material->color[1] == color[1] &&
           material->color[2] == color[2];
}

static bool is_colorless(const Material *material)
{
    return has_flat_color(material, model_white_material().color) ||
           has_flat_color(material, model_plain_material().color);
}

static void make_plain(Material *material)
{
    Material plain = model_plain_material();
    memcpy(material->color, plain.color, sizeof plain.color);
    material->smoothness = plain.smoothness;
    material->reflectance = plain.reflectance;
    material->metallic = 0;
}

static void drop_black_arrays(Asset *asset)
{
    bool has_colored_part = false;
    for (size_t i = 0; i < asset->submesh_count; i++) {
        const Mesh *mesh = &asset->submeshes[i].mesh;
        const Material *material = &asset->submeshes[i].material;
        if (!is_blank(mesh->colors, mesh->vertex_count, material->alpha_mode) ||
            !is_blank(mesh->face_colors, mesh_face_count(mesh), material->alpha_mode))
            return;
        has_colored_part |= !has_colors(mesh) && !is_colorless(material);
    }
    for (size_t i = 0; i < asset->submesh_count; i++) {
        Submesh *submesh = &asset->submeshes[i];
        bool has_no_other_color = is_colorless(&submesh->material);
        if (!has_colors(&submesh->mesh) || (has_no_other_color && has_colored_part))
            continue;
        drop(&submesh->mesh.colors);
        drop(&submesh->mesh.face_colors);
        if (has_no_other_color)
            make_plain(&submesh->material);
    }
}

static void replace_black_materials(Asset *asset, const DrawList *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!has_flat_color(list->items[i].material, (const Color){0, 0, 0}) ||
            material_emits(list->items[i].material) || material_has_maps(list->items[i].material))
            return;
    for (size_t i = 0; i < asset->submesh_count; i++)
        make_plain(&asset->submeshes[i].material);
}

void colors_drop_all_black(Asset *asset, const DrawList *list)
{
    drop_black_arrays(asset);
    replace_black_materials(asset, list);
}

void colors_highlight_plain_lines(Asset *asset)
{
    static const Color AZURE = {0.15F, 0.68F, 1};
    for (size_t i = 0; i < asset->submesh_count; i++) {
        Submesh *submesh = &asset->submeshes[i];
        if (submesh->mesh.kind == PRIMITIVE_LINES && !has_colors(&submesh->mesh) &&
            is_colorless(&submesh->material))
            memcpy(submesh->material.color, AZURE, sizeof AZURE);
    }
}
