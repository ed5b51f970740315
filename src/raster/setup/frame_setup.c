#include "raster/setup/frame_setup.h"

#include "base/array.h"
#include "raster/setup/work_budget.h"
#include "scene/instance_tree.h"

#include <stdlib.h>
#include <string.h>

/* Alpha this near to 0 or 1 counts as fully transparent, or as opaque. */
static const float ALPHA_MARGIN = 0.02F;

static bool is_lit(ShadingMode shading)
{
    return shading == SHADING_SMOOTH || shading == SHADING_FLAT;
}

static bool shows_colors(ShadingMode shading)
{
    return is_lit(shading) || shading == SHADING_UNLIT;
}

/* Room for everything to be visible at once, so that no move of the camera allocates. */
static bool reserve_lists(FrameSetup *setup)
{
    const DrawList *list = setup->list;
    size_t draws = 1 /* for the section's cap */, meshlets = 0;
    for (size_t i = 0; i < list->count + list->instances.count; i++) {
        const InstanceTree *tree = i < list->count ? NULL : &list->instances.trees[i - list->count];
        const MeshletSet *set = tree ? &tree->proxy.meshlets : &list->items[i].mesh->meshlets;
        size_t layers =
            material_is_see_through(tree ? &tree->material : list->items[i].material) ? 2 : 1;
        setup->may_have_transparent |= layers > 1 && !setup->is_shadow_map;
        draws += layers * (set->simplified ? 2 : 1);
        meshlets += layers * set->count;
    }
    return ARRAY_RESERVE(setup->draws.items, setup->draws.capacity, draws) &&
           ARRAY_RESERVE(setup->visible.items, setup->visible.capacity, meshlets) &&
           ARRAY_RESERVE(setup->is_skipped, setup->skipped_capacity, list->count + 1);
}

static void unskip_items(FrameSetup *setup, const InstanceTree *tree, const LodNode *leaf)
{
    const uint32_t *starts = &tree->leaf_starts[leaf - tree->proxy.meshlets.nodes];
    for (uint32_t i = starts[0]; i < starts[1]; i++)
        setup->is_skipped[tree->items[i]] = false;
}

/* Level-of-detail selection: the coarsest nodes whose error is within the tolerance. The mesh and
 * its simplified mesh each get a draw call, if any of their meshlets are chosen. `tree` is NULL
 * unless the mesh is its proxy. */
static void add_draw(FrameSetup *setup, const DrawCall *draw, const InstanceTree *tree, Layer layer,
                     float cutoff)
{
    const MeshletSet *set = draw->meshlets;
    if (set->node_count == 0) {
        cull_meshlets(&setup->visible, &setup->viewport, &setup->draws,
                      draw_calls_add(&setup->draws, *draw, layer, cutoff), 0, set->count);
        return;
    }
    uint32_t calls[2] = {UINT32_MAX, UINT32_MAX};
    float tolerance = setup->settings.lod_tolerance;
    LodWalk walk;
    lod_walk_start(&walk, &setup->viewport, draw);
    for (LodVisit visit; lod_walk_next(&walk, tolerance, &visit);) {
        if (!lod_visit_is_last(&visit, tolerance))
            continue;
        if (tree && !(visit.error < tolerance)) {
            unskip_items(setup, tree, visit.node);
            continue;
        }
        bool is_simplified = visit.node->child_count > 0;
        if (calls[is_simplified] == UINT32_MAX) {
            DrawCall call = *draw;
            call.mesh = is_simplified ? set->simplified : draw->mesh;
            calls[is_simplified] = draw_calls_add(&setup->draws, call, layer, cutoff);
        }
        cull_meshlets(&setup->visible, &setup->viewport, &setup->draws, calls[is_simplified],
                      visit.node->first_meshlet, visit.node->meshlet_count);
    }
}

/* Glass casts no shadow, unless it stops most of the light, or is only a part of its material. */
static bool lets_light_through(const FrameSetup *setup, const Material *material)
{
    return setup->is_shadow_map
               ? material->transmission > 0.5F && !material->maps[MAP_TRANSMISSION].texture
               : material->transmission > 0 && shows_colors(setup->settings.shading);
}

/* Files often mark a material as transparent for the sake of a small part. The rest of it goes in
 * the opaque layer, where it casts shadows and may have a transparent surface in front of it. */
static void add_passes(FrameSetup *setup, const DrawCall *draw, const InstanceTree *tree)
{
    const Material *material = draw->material;
    bool alpha_varies = draw->has_varying_color;
    float cutoff = material->alpha_mode == ALPHA_MASK ? material->cutoff : 0;
    if (lets_light_through(setup, material) && draw->mesh->kind == PRIMITIVE_TRIANGLES) {
        if (!setup->is_shadow_map)
            add_draw(setup, draw, tree, LAYER_TRANSPARENT, cutoff);
        return;
    }
    if (material->alpha_mode != ALPHA_BLEND || !shows_colors(setup->settings.shading) ||
        draw->mesh->kind != PRIMITIVE_TRIANGLES) {
        add_draw(setup, draw, tree, LAYER_OPAQUE, cutoff);
        return;
    }
    bool may_be_opaque = material->transparency < ALPHA_MARGIN;
    if (may_be_opaque)
        add_draw(setup, draw, tree, LAYER_OPAQUE, alpha_varies ? 1 - ALPHA_MARGIN : 0);
    if ((alpha_varies || !may_be_opaque) && !setup->is_shadow_map)
        add_draw(setup, draw, tree, LAYER_TRANSPARENT, alpha_varies ? ALPHA_MARGIN : 0);
}

bool frame_setup_draws_splats(const FrameSetup *setup, const Mesh *mesh)
{
    return mesh->splats && shows_colors(setup->settings.shading);
}

static bool is_left_out(const FrameSetup *setup, const DrawItem *item)
{
    if (setup->items == ITEMS_STILL && item->flags & ITEM_MOVES)
        return true;
    if (setup->is_shadow_map)
        return !(item->flags & ITEM_CASTS_SHADOW) || item->mesh->kind != PRIMITIVE_TRIANGLES;
    if (frame_setup_draws_splats(setup, item->mesh))
        return true;
    return item->flags & ITEM_GRID_ONLY && !(setup->settings.effects & EFFECT_GRID);
}

static void add_item(FrameSetup *setup, const DrawItem *item, size_t instance,
                     const InstanceTree *tree)
{
    DrawCall draw;
    if (is_left_out(setup, item) ||
        !draw_call_set_up(&draw, &setup->viewport, &setup->settings, item, instance) ||
        !cull_is_in_frustum(&setup->viewport, &draw))
        return;
    if (work_budget_needs_preview(&setup->viewport, &setup->settings, setup->list, &draw)) {
        if (setup->is_shadow_map) /* its loose triangles would shade each other */
            return;
        draw_call_use_preview(&draw);
    }
    add_passes(setup, &draw, tree);
}

/* Items follow in their own order, whatever the trees', as that settles ties in depth. */
static void add_instances(FrameSetup *setup)
{
    const DrawList *list = setup->list;
    const InstanceTrees *instances = &list->instances;
    if (setup->items == ITEMS_MOVING) { /* no tree has them */
        for (size_t i = 0; i < list->moving_count; i++)
            add_item(setup, &list->items[list->moving[i]], list->moving[i], NULL);
        return;
    }
    if (instances->count > 0)
        memcpy(setup->is_skipped, instances->has_item, list->count * sizeof *setup->is_skipped);
    for (size_t i = 0; i < instances->count; i++) {
        DrawItem proxy = instance_tree_item(&instances->trees[i]);
        add_item(setup, &proxy, list->count + i, &instances->trees[i]);
    }
    for (size_t i = 0; i < list->count; i++)
        if (instances->count == 0 || !setup->is_skipped[i])
            add_item(setup, &list->items[i], i, NULL);
}

static float dot_floats(Vec3 normal, const float vector[3])
{
    return (float)vec3_dot(normal, vec3_from_floats(vector));
}

/* With parallel rays too, the distance beyond the plane is linear in x, y and `inv_w`. */
static void make_section_ortho(SectionSetup *section, const Viewport *viewport, Vec3 normal)
{
    float along = dot_floats(normal, viewport->rays.ahead);
    section->first += (along * viewport->far - section->from_eye) * viewport->per_focus;
    section->from_eye = along * viewport->focus;
}

/* The cap is shaded as if it were one large point. */
static void add_section(FrameSetup *setup)
{
    static const Mesh POINT = {.kind = PRIMITIVE_POINTS, .vertex_count = 1};
    static const Material ORANGE = {.color = {1, 0.42F, 0.2F}, .is_unlit = true};
    const Rays *rays = &setup->viewport.rays;
    Section section = setup->settings.section;
    DrawCall cap = {.mesh = &POINT,
                    .meshlets = &POINT.meshlets,
                    .material = &ORANGE,
                    .instance = SIZE_MAX,
                    .rays = *rays,
                    .normal_to_world = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    add_draw(setup, &cap, NULL, LAYER_OPAQUE, 0);
    setup->section =
        (SectionSetup){.first = dot_floats(section.normal, rays->first),
                       .per_x = dot_floats(section.normal, rays->per_x),
                       .per_y = dot_floats(section.normal, rays->per_y),
                       .from_eye = (float)section.offset - dot_floats(section.normal, rays->eye),
                       .cap = &setup->draws.items[setup->draws.count - 1]};
    if (viewport_is_ortho(&setup->viewport))
        make_section_ortho(&setup->section, &setup->viewport, section.normal);
}

RenderSettings frame_setup_usable_settings(RenderSettings settings, const DrawList *list)
{
    double radius = bounds_radius(list->bounds);
    if (!is_lit(settings.shading) || !(radius > 0) || !isfinite(radius))
        settings.effects &= ~(unsigned)(EFFECT_SHADOWS | EFFECT_OCCLUSION);
    if (list->triangle_count == 0 || settings.section.is_on)
        settings.effects &= ~(unsigned)EFFECT_SHADOWS;
    if (!shows_colors(settings.shading))
        settings.effects &= ~(unsigned)EFFECT_SKY;
    if (settings.shading == SHADING_WIRE)
        settings.lod_tolerance = 0;
    return settings;
}

static void measure_scene_depth(FrameSetup *setup, const Mat4 *view)
{
    Bounds seen = bounds_empty();
    bounds_include_box(&seen, setup->list->bounds, view);
    setup->scene_front =
        (float)(viewport_is_ortho(&setup->viewport) ? seen.min.z : fmax(seen.min.z, 0));
    setup->scene_depth = (float)bounds_size(seen).z + (float)setup->list->environment.near;
}

bool frame_setup_prepare(FrameSetup *setup, const DrawList *list, const RasterRequest *request,
                         Error *error)
{
    /* Of the last frame, only the lists' memory is kept. */
    *setup = (FrameSetup){
        .list = list,
        .settings = frame_setup_usable_settings(request->settings, list),
        .textures = request->textures,
        .has_terrain_shadows = !request->without_terrain_shadows,
        .reflection = request->reflection,
        .progress = request->progress,
        .is_shadow_map = request->is_shadow_map,
        .items = request->items,
        .is_skipped = setup->is_skipped,
        .skipped_capacity = setup->skipped_capacity,
        .draws = {.items = setup->draws.items, .capacity = setup->draws.capacity},
        .visible = {.items = setup->visible.items, .capacity = setup->visible.capacity}};
    bool is_invertible = viewport_set_up(&setup->viewport, request);
    setup->visible.left = setup->viewport.width;
    vec3_to_floats(vec3_scale(list->environment.light.direction, -1), setup->to_light);
    measure_scene_depth(setup, &request->view);

    if (!reserve_lists(setup))
        return error_out_of_memory(error);
    if (is_invertible)
        add_instances(setup);
    if (is_invertible && setup->settings.section.is_on)
        add_section(setup);
    return true;
}

void frame_setup_free(FrameSetup *setup)
{
    free(setup->is_skipped);
    free(setup->draws.items);
    free(setup->visible.items);
    *setup = (FrameSetup){0};
}
