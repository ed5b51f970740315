#include "raster/plan.h"

#include "base/array.h"
#include "raster/cull.h"

#include <stdlib.h>

/* Of the picture's height. */
static const float LEAST_POINT_SHARE = 1 / 400.0F, MOST_POINT_SHARE = 1 / 40.0F;

/* Alpha this near to 0 or 1 counts as a hole, or as solid. */
static const float ALPHA_MARGIN = 0.02F;

/* The view matrix, then the projection, then the stretch from -1..1 to the picture's size. Depth is
 * kept as 1 / w, so w takes the place of the projection's z. */
static Mat4 world_to_screen(const Plan *plan)
{
    Mat4 to_clip = mat4_multiply(plan->request->view, plan->request->projection);
    Mat4 to_screen = mat4_identity();
    for (int row = 0; row < 4; row++) {
        to_screen.m[row][0] = to_clip.m[row][0] * plan->width * SUBPIXELS / 2;
        to_screen.m[row][1] = to_clip.m[row][1] * plan->height * SUBPIXELS / -2;
        to_screen.m[row][2] = to_clip.m[row][3];
    }
    return to_screen;
}

/* False if `to_screen` flattens everything. */
static bool find_rays(const Plan *plan, const Mat4 *to_screen, Rays *rays)
{
    Mat4 from_screen;
    if (!mat4_invert(to_screen, &from_screen))
        return false;
    Vec3 first = vec3((1 - plan->width) * SUBPIXELS / 2.0, (1 - plan->height) * SUBPIXELS / 2.0, 1);
    vec3_to_floats(mat4_row(&from_screen, 3), rays->eye);
    vec3_to_floats(mat4_transform_direction(&from_screen, first), rays->first);
    vec3_to_floats(vec3_scale(mat4_row(&from_screen, 0), SUBPIXELS), rays->per_x);
    vec3_to_floats(vec3_scale(mat4_row(&from_screen, 1), SUBPIXELS), rays->per_y);
    return true;
}

/* An opaque solid does, to an eye that is well outside its box. */
static bool hides_its_backs(const Draw *draw)
{
    const Shape *shape = draw->shape;
    CenteredBox box = box_from_bounds(shape->bounds);
    bool is_outside = false;
    for (int i = 0; i < 3; i++)
        is_outside |= fabsf(draw->rays.eye[i] - box.center[i]) > 1.01F * box.extent[i];
    return shape->clusters.is_solid && shape->material.alpha_mode == ALPHA_IGNORED && is_outside;
}

static bool set_up_draw(const Plan *plan, const Instance *instance, Draw *draw)
{
    Mat4 to_screen = mat4_multiply(instance->transform, plan->world_to_screen), to_mesh;
    if (!find_rays(plan, &to_screen, &draw->rays) || !mat4_invert(&instance->transform, &to_mesh))
        return false;
    for (int row = 0; row < 4; row++)
        vec3_to_floats(mat4_row(&to_screen, row), draw->to_screen[row]);

    /* Normals turn with the transposed inverse. Only their direction matters. */
    double scale = 1 / vec3_length(mat4_column(&to_mesh, 0));
    for (int row = 0; row < 3; row++)
        vec3_to_floats(vec3_scale(mat4_column(&to_mesh, row), scale), draw->normal_to_world[row]);

    bool mirrored = mat4_determinant(&instance->transform) < 0;
    const Material *material = &draw->shape->material;
    draw->is_cut = plan->look.section.is_on && !material->is_ground;
    bool shows_backs = draw->is_cut || (material->two_sided && !hides_its_backs(draw));
    draw->keeps_clockwise = shows_backs || !mirrored;
    draw->keeps_anticlockwise = shows_backs || mirrored;

    double stretch = 0;
    for (int row = 0; row < 3; row++)
        stretch = fmax(stretch, vec3_length(mat4_row(&instance->transform, row)));
    draw->samples_per_unit =
        (float)(stretch * plan->request->projection.m[1][1] * plan->height / 2);
    draw->is_coarse = plan->look.grain > 0;
    draw->has_pattern =
        material->texture || draw->shape->mesh.colors || draw->shape->mesh.face_colors;
    return true;
}

/* Room for everything to be in sight at once, so that no move of the camera allocates. */
static bool make_room(Plan *plan)
{
    const Scene *scene = plan->scene;
    size_t draws = 1 /* for the section's cap */, clusters = 0;
    for (size_t i = 0; i < scene->instance_count; i++) {
        const Shape *shape = &scene->shapes[scene->instances[i].shape];
        size_t layers = shape->material.alpha_mode == ALPHA_BLENDS ? 2 : 1;
        draws += layers;
        clusters += layers * shape->clusters.count;
    }
    return ARRAY_RESERVE(plan->draws, plan->draw_capacity, draws) &&
           ARRAY_RESERVE(plan->patches, plan->patch_capacity, clusters);
}

static void add_draw(Plan *plan, Draw draw, Layer layer, float cutoff)
{
    draw.layer = layer;
    draw.cutoff = cutoff;
    draw.first_id = plan->draw_count > 0 ? plan->draws[plan->draw_count - 1].end_id : 0;
    draw.end_id = draw.first_id + (int32_t)mesh_primitive_count(&draw.shape->mesh);
    plan->has_see_through |= layer == LAYER_SEE_THROUGH;
    plan->draws[plan->draw_count] = draw;
    cull_add_patches(plan, &plan->draws[plan->draw_count++]);
}

/* Files often call a material see-through for the sake of a small part. The rest of it goes in the
 * solid layer, where it casts shadows and may have other glass in front of it. */
static void add_layers(Plan *plan, Draw draw)
{
    const Material *material = &draw.shape->material;
    const Mesh *mesh = &draw.shape->mesh;
    bool alpha_varies = material->texture || mesh->colors || mesh->face_colors;
    bool shows_colors = plan->look.shading <= SHADING_UNLIT;
    if (material->alpha_mode != ALPHA_BLENDS || !shows_colors || mesh_is_cloud(mesh)) {
        add_draw(plan, draw, LAYER_SOLID,
                 material->alpha_mode == ALPHA_CUTS_OUT ? material->cutoff : 0);
        return;
    }
    bool may_be_solid = material->transparency < ALPHA_MARGIN;
    if (may_be_solid)
        add_draw(plan, draw, LAYER_SOLID, alpha_varies ? 1 - ALPHA_MARGIN : 0);
    if ((alpha_varies || !may_be_solid) && !plan->request->is_shadow_map)
        add_draw(plan, draw, LAYER_SEE_THROUGH, alpha_varies ? ALPHA_MARGIN : 0);
}

static bool is_left_out(const Plan *plan, const Shape *shape)
{
    if (plan->request->is_shadow_map)
        return shape->material.is_ground || mesh_is_cloud(&shape->mesh);
    return shape->material.is_ground && plan->scene->ground_is_optional &&
           !(plan->look.effects & EFFECT_GRID);
}

static void add_instances(Plan *plan)
{
    for (size_t i = 0; i < plan->scene->instance_count; i++) {
        const Instance *instance = &plan->scene->instances[i];
        Draw draw = {.shape = &plan->scene->shapes[instance->shape], .instance = i};
        if (!is_left_out(plan, draw.shape) && set_up_draw(plan, instance, &draw) &&
            cull_is_in_sight(plan, &draw))
            add_layers(plan, draw);
    }
}

static float along(Vec3 normal, const float vector[3])
{
    return (float)vec3_dot(normal, vec3_from_floats(vector));
}

/* The cap is shaded as if it were one large point. */
static void add_section(Plan *plan)
{
    static const Shape CAP = {.mesh.vertex_count = 1,
                              .material = {.color = {1, 0.42F, 0.2F}, .is_unlit = true}};
    const Rays *rays = &plan->rays;
    Section section = plan->look.section;
    Draw cap = {.shape = &CAP,
                .instance = SIZE_MAX,
                .rays = *rays,
                .normal_to_world = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    add_draw(plan, cap, LAYER_SOLID, 0);
    plan->section =
        (SectionPlan){along(section.normal, rays->first), along(section.normal, rays->per_x),
                      along(section.normal, rays->per_y),
                      (float)section.offset - along(section.normal, rays->eye),
                      &plan->draws[plan->draw_count - 1]};
}

Look plan_usable_look(Look look, const Scene *scene)
{
    bool is_lit = look.shading == SHADING_SMOOTH || look.shading == SHADING_FLAT;
    if (!is_lit || !(bounds_radius(scene->bounds) > 0) || !isfinite(bounds_radius(scene->bounds)))
        look.effects &= ~(unsigned)(EFFECT_SHADOWS | EFFECT_OCCLUSION);
    if (scene->triangle_count == 0 || look.section.is_on)
        look.effects &= ~(unsigned)EFFECT_SHADOWS;
    if (!is_lit && look.shading != SHADING_UNLIT)
        look.effects &= ~(unsigned)EFFECT_SKY;
    if (look.shading == SHADING_WIRE)
        look.grain = 0;
    return look;
}

static void measure_scene_depth(Plan *plan)
{
    Bounds seen = bounds_empty();
    bounds_include_box(&seen, plan->scene->bounds, &plan->request->view);
    plan->scene_front = (float)fmax(seen.min.z, 0);
    plan->scene_depth = (float)bounds_size(seen).z + plan->near;
}

bool plan_frame(Plan *plan, const Scene *scene, const RasterRequest *request, Error *error)
{
    const Mat4 *projection = &request->projection;
    plan->scene = scene;
    plan->request = request;
    plan->look = plan_usable_look(request->look, scene);
    plan->width = request->width * request->samples_x;
    plan->height = request->height * request->samples_y;
    /* Where the projection's depth is 0, and where it is 1. */
    plan->near = (float)(-projection->m[3][2] / projection->m[2][2]);
    plan->far = (float)(projection->m[3][2] / (1 - projection->m[2][2]));
    measure_scene_depth(plan);
    plan->world_to_screen = world_to_screen(plan);
    vec3_to_floats(vec3_scale(scene->light.direction, -1), plan->to_light);
    plan->least_point = fmaxf((float)request->samples_y, (float)plan->height * LEAST_POINT_SHARE);
    plan->most_point = fmaxf(2 * plan->least_point, (float)plan->height * MOST_POINT_SHARE);
    plan->draw_count = plan->patch_count = 0;
    plan->patch_rows = 0;
    plan->left = plan->width;
    plan->right = 0;
    plan->has_see_through = false;

    if (!make_room(plan))
        return error_out_of_memory(error);
    plan->section.cap = NULL;
    if (!find_rays(plan, &plan->world_to_screen, &plan->rays))
        return true;
    add_instances(plan);
    if (plan->look.section.is_on)
        add_section(plan);
    return true;
}

void plan_free(Plan *plan)
{
    free(plan->draws);
    free(plan->patches);
    *plan = (Plan){0};
}

const Draw *plan_find_draw(const Plan *plan, int32_t id)
{
    size_t low = 0, high = plan->draw_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (plan->draws[middle].end_id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return &plan->draws[low];
}
