#include "raster/setup/draw_call.h"

#include "scene/fields/color_scale.h"

/* False if the transform has no inverse. */
static bool set_matrices(DrawCall *draw, const Viewport *viewport, const Mat4 *transform)
{
    Mat4 to_screen = mat4_multiply(*transform, viewport->world_to_screen), to_mesh;
    if (!viewport_find_rays(viewport, &to_screen, &draw->rays) || !mat4_invert(transform, &to_mesh))
        return false;
    for (int row = 0; row < 4; row++)
        vec3_to_floats(mat4_row(&to_screen, row), draw->to_screen[row]);

    /* Normals transform by the inverse transpose. Only their direction matters. */
    double scale = 1 / vec3_length(mat4_column(&to_mesh, 0));
    for (int row = 0; row < 3; row++)
        vec3_to_floats(vec3_scale(mat4_column(&to_mesh, row), scale), draw->normal_to_world[row]);
    return true;
}

/* A closed, opaque mesh hides its own back faces from an eye outside its bounding box, so they can
 * be culled even if its material is two-sided. An orthographic view is always from outside. */
static bool back_faces_are_hidden(const DrawCall *draw, const Viewport *viewport)
{
    const float WELL_OUTSIDE = 1.01F;
    CenteredBox box = box_from_bounds(draw->mesh->bounds);
    bool is_outside = viewport_is_ortho(viewport);
    for (int i = 0; i < 3; i++)
        is_outside |= fabsf(draw->rays.eye[i] - box.center[i]) > WELL_OUTSIDE * box.extent[i];
    return draw->mesh->meshlets.is_closed && draw->material->alpha_mode == ALPHA_OPAQUE &&
           draw->material->transmission == 0 && is_outside;
}

/* Front faces are clockwise on the screen, unless the transform mirrors them. The culling itself is
 * in is_cone_back_facing() for meshlets, and in cull_back_faces() for triangles. */
static void choose_back_face_culling(DrawCall *draw, const Viewport *viewport,
                                     const Mat4 *transform, bool is_capped)
{
    bool is_mirrored = mat4_determinant(transform) < 0;
    bool draws_back_faces = is_capped || (draw->material->two_sided &&
                                          (draw->is_cut || !back_faces_are_hidden(draw, viewport)));
    draw->keeps_clockwise = draws_back_faces || !is_mirrored;
    draw->keeps_anticlockwise = draws_back_faces || is_mirrored;
}

static void set_height_steps(DrawCall *draw, const ColorScale *scale, const Mat4 *transform)
{
    for (int i = 0; i < 4; i++)
        draw->to_height_step[i] =
            (float)(transform->m[i][1] * scale->steps_per_y + (i == 3 ? scale->steps_at_zero : 0));
}

bool draw_call_set_up(DrawCall *draw, const Viewport *viewport, const RenderSettings *settings,
                      const DrawItem *item, size_t instance)
{
    const Mat4 *transform = &item->transform;
    *draw = (DrawCall){
        .mesh = item->mesh,
        .meshlets = &item->mesh->meshlets,
        .material = item->material,
        .flags = item->flags,
        .instance = item->flags & ITEM_TERRAIN ? SIZE_MAX - 1 : instance,
        .is_cut = settings->section.is_on && !(item->flags & ITEM_GROUND_PLANE),
        .samples_per_unit =
            (float)(mat4_max_scale(transform) * viewport->zoom * viewport->height / 2),
        .focus = viewport->focus,
        .point_size = item->material->point_size * viewport->point_scale,
        .has_varying_color =
            item->material->texture || item->mesh->colors || item->mesh->face_colors,
        .has_maps = material_has_maps(item->material),
    };
    if (!set_matrices(draw, viewport, transform))
        return false;
    if (item->material->color_scale)
        set_height_steps(draw, item->material->color_scale, transform);
    choose_back_face_culling(draw, viewport, transform, draw->is_cut && !settings->leaves_cut_open);
    return true;
}

void draw_call_use_preview(DrawCall *draw)
{
    const Mesh *preview = draw->meshlets->simplified;
    if (preview->kind == PRIMITIVE_POINTS) /* fewer points are larger */
        draw->samples_per_unit *=
            sqrtf((float)draw->mesh->vertex_count / (float)preview->vertex_count);
    draw->mesh = preview;
    draw->meshlets = &preview->meshlets;
}

uint32_t draw_calls_add(DrawCallList *list, DrawCall draw, Layer layer, float cutoff)
{
    draw.layer = layer;
    draw.cutoff = cutoff;
    draw.first_id = list->count > 0 ? list->items[list->count - 1].end_id : 0;
    draw.end_id = draw.first_id + (int32_t)mesh_primitive_count(draw.mesh);
    list->has_transparent |= layer == LAYER_TRANSPARENT;
    list->items[list->count] = draw;
    return (uint32_t)list->count++;
}

const DrawCall *draw_calls_find(const DrawCallList *list, int32_t id)
{
    /* A branchless binary search, as the processor cannot predict its comparisons. */
    const DrawCall *first = list->items;
    for (size_t count = list->count; count > 1; count -= count / 2)
        first += (first[count / 2 - 1].end_id <= id) * (count / 2);
    return first;
}
