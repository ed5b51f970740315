#include "app/overlays/map_image.h"

#include "base/array.h"
#include "math/scalar.h"
#include "terrain/ground.h"

#include <stdlib.h>

/* A plan samples this many primitives of a larger world, and fills at most this many pixels. */
enum { MAX_PRIMITIVES = 60000, MAX_ITEMS = 4000, LEAST_PER_ITEM = 12, MAX_FILL = 1500000 };

static const Vec3 WATER = {44, 104, 164}, NOTHING = {30, 36, 46};

static Pixel to_pixel(Vec3 color)
{
    return pixel_rgb((int)clamp(color.x, 0, 255), (int)clamp(color.y, 0, 255),
                     (int)clamp(color.z, 0, 255));
}

static Vec3 from_pixel(Pixel pixel)
{
    return vec3(pixel_channel(pixel, PIXEL_RED), pixel_channel(pixel, PIXEL_GREEN),
                pixel_channel(pixel, PIXEL_BLUE));
}

/* Hypsometric tints: green up to the trees' end, then tan and grey, and white above the snow. */
static Vec3 tint(const Terrain *terrain, double height)
{
    static const Vec3 TINTS[] = {{72, 122, 66}, {126, 146, 82}, {160, 144, 118}, {226, 230, 238}};
    double below_trees =
        fmaxf(terrain->water_level, 2 * terrain->tree_line - terrain->snow_line - 200);
    double place =
        height < terrain->tree_line
            ? (height - below_trees) / (terrain->tree_line - below_trees)
            : 1 + 1.6 * (height - terrain->tree_line) / (terrain->snow_line - terrain->tree_line);
    place = fmin(fmax(place, 0), 2.999);
    return vec3_lerp(TINTS[(int)place], TINTS[(int)place + 1], place - floor(place));
}

static void sample_terrain(MapImage *image, const Terrain *terrain, MapArea area)
{
    const Frame *frame = &image->frame;
    double step = area.width / terrain->scale / frame->width;
    GroundPoints points = {.origin_x = (area.x - area.width / 2) / terrain->scale,
                           .footprint = (float)(2 * step),
                           .count = frame->width};
    for (int x = 0; x < frame->width; x++)
        points.x[x] = (float)((x + 0.5) * step);
    for (int y = 0; y < frame->height; y++) {
        points.origin_z =
            (area.z + area.depth * (0.5 - (y + 0.5) / frame->height)) / terrain->scale;
        ground_sample(terrain, &points, SIMD_BASELINE);
        for (int x = 0; x < frame->width; x++) {
            bool is_land = points.height[x] > terrain->water_level;
            frame_row(frame, y)[x] = to_pixel(is_land ? tint(terrain, points.height[x]) : WATER);
            image->heights[(size_t)y * frame->stride + (size_t)x] =
                is_land ? (float)(points.height[x] * terrain->scale) : -INFINITY;
        }
    }
}

/* Its points have x and z in pixels, and y as in the world. */
typedef struct {
    MapImage *image;
    MapArea area;
    long fill_left;
} Plan;

static Vec3 plan_point(const Plan *plan, const DrawItem *item, Vec3 position)
{
    Vec3 point = mat4_transform_point(&item->transform, position);
    return vec3(((point.x - plan->area.x) / plan->area.width + 0.5) * plan->image->frame.width,
                point.y,
                ((plan->area.z - point.z) / plan->area.depth + 0.5) * plan->image->frame.height);
}

static void plot(const Plan *plan, Vec3 point, Pixel color)
{
    const Frame *frame = &plan->image->frame;
    if (!(point.x >= 0 && point.x < frame->width && point.z >= 0 && point.z < frame->height))
        return;
    size_t at = (size_t)point.z * frame->stride + (size_t)point.x;
    if (point.y > plan->image->heights[at]) {
        plan->image->heights[at] = (float)point.y;
        frame->pixels[at] = color;
    }
}

static double edge(Vec3 from, Vec3 to, double x, double z)
{
    return (to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x);
}

/* The first pixel whose middle is at or after `place`, within 0 to `size`. */
static int pixel_from(double place, int size)
{
    return (int)fmin(fmax(ceil(place - 0.5), 0), size);
}

/* Its corners are plotted too, so that walls and specks show. */
static void fill_triangle(Plan *plan, Vec3 a, Vec3 b, Vec3 c, Pixel color)
{
    const Frame *frame = &plan->image->frame;
    plot(plan, a, color);
    plot(plan, b, color);
    plot(plan, c, color);
    double area = edge(a, b, c.x, c.z);
    int left = pixel_from(fmin(a.x, fmin(b.x, c.x)), frame->width),
        right = pixel_from(fmax(a.x, fmax(b.x, c.x)), frame->width),
        top = pixel_from(fmin(a.z, fmin(b.z, c.z)), frame->height),
        bottom = pixel_from(fmax(a.z, fmax(b.z, c.z)), frame->height);
    if (area == 0 || plan->fill_left < 0)
        return;
    plan->fill_left -= (long)(right - left) * (bottom - top);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            double x = column + 0.5, z = row + 0.5;
            double u = edge(b, c, x, z) / area, v = edge(c, a, x, z) / area, w = 1 - u - v;
            if (u >= 0 && v >= 0 && w >= -1e-9)
                plot(plan, vec3(x, u * a.y + v * b.y + w * c.y, z), color);
        }
    }
}

/* The ground is dimmed and the rest lightened, so that what stands on it stands out. */
static Pixel primitive_color(const DrawItem *item, uint32_t primitive)
{
    const Mesh *mesh = item->mesh;
    const Material *material = item->material;
    if (material->is_water)
        return to_pixel(WATER);
    Vec3 color = vec3_scale(vec3_from_floats(material->color), 255), white = {255, 255, 255};
    Pixel factor = pixel_rgb(255, 255, 255);
    if (mesh->colors) {
        size_t first_corner = (size_t)mesh_corners_per_primitive(mesh) * primitive;
        factor =
            mesh->colors[mesh->kind == PRIMITIVE_POINTS ? primitive : mesh->indices[first_corner]];
    } else if (mesh->face_colors) {
        factor = mesh->face_colors[primitive];
    } else if (material->texture) { /* its mean: the one texel of its last level */
        const TextureLevel *last = &material->texture->levels[material->texture->level_count - 1];
        factor = material->texture->texels[last->start + last->stride + 1];
    }
    color = vec3_multiply(color, vec3_divide(from_pixel(factor), white));
    return to_pixel(item->flags & ITEM_GROUND ? vec3_scale(color, 0.7)
                                              : vec3_lerp(color, white, 0.3));
}

/* As a row of dots, which on a map this small run together. */
static void plot_line(Plan *plan, const DrawItem *item, uint32_t line, Pixel color)
{
    enum { MOST_DOTS = 64 };
    Vec3 from = plan_point(plan, item, mesh_corner_at(item->mesh, 2 * (uint64_t)line));
    Vec3 to = plan_point(plan, item, mesh_corner_at(item->mesh, 2 * (uint64_t)line + 1));
    int steps = 1 + (int)fmin(vec3_distance(from, to), MOST_DOTS);
    for (int i = 0; i <= steps; i++)
        plot(plan, vec3_lerp(from, to, (double)i / steps), color);
}

static void plot_item(Plan *plan, const DrawItem *item, double share)
{
    const Mesh *mesh = item->mesh;
    uint32_t count = mesh_primitive_count(mesh);
    uint64_t samples = (uint64_t)fmin(count, fmax(count * share, LEAST_PER_ITEM));
    for (uint64_t i = 0; i < samples; i++) {
        /* A prime stride does not fall in step with the rows of a grid. */
        const uint64_t STRIDE = 2654435761;
        uint32_t primitive = (uint32_t)(samples == count ? i : i * STRIDE % count);
        Pixel color = primitive_color(item, primitive);
        if (mesh->kind == PRIMITIVE_POINTS)
            plot(plan, plan_point(plan, item, mesh_position(mesh, primitive)), color);
        else if (mesh->kind == PRIMITIVE_LINES)
            plot_line(plan, item, primitive, color);
        else
            fill_triangle(plan, plan_point(plan, item, mesh_corner(mesh, primitive, 0)),
                          plan_point(plan, item, mesh_corner(mesh, primitive, 1)),
                          plan_point(plan, item, mesh_corner(mesh, primitive, 2)), color);
    }
}

static void sample_items(MapImage *image, const DrawList *list, MapArea area)
{
    for (size_t i = 0; i < image->frame.stride * (size_t)image->frame.height; i++) {
        image->frame.pixels[i] = to_pixel(NOTHING);
        image->heights[i] = -INFINITY;
    }
    Plan plan = {image, area, MAX_FILL};
    size_t step = list->count / MAX_ITEMS + 1;
    double share = (double)(MAX_PRIMITIVES * step) / (double)(draw_list_primitive_count(list) + 1);
    for (size_t i = 0; i < list->count; i += step)
        if (!(list->items[i].flags & ITEM_GROUND_PLANE))
            plot_item(&plan, &list->items[i], share);
}

/* Hill shading, lit from the north-west as maps are. */
static void shade_relief(const MapImage *image, double pixel_size)
{
    const Frame *frame = &image->frame;
    for (int y = 0; y < frame->height; y++) {
        const float *above = image->heights + (size_t)int_max(y - 1, 0) * frame->stride,
                    *here = image->heights + (size_t)y * frame->stride,
                    *below =
                        image->heights + (size_t)int_min(y + 1, frame->height - 1) * frame->stride;
        for (int x = 0; x < frame->width; x++) {
            double slope = (below[int_min(x + 1, frame->width - 1)] - above[int_max(x - 1, 0)]) /
                           (2.8 * pixel_size);
            Pixel *pixel = frame_row(frame, y) + x;
            if (isfinite(slope) && isfinite(here[x]))
                *pixel = to_pixel(vec3_scale(from_pixel(*pixel), 1 + clamp(slope, -0.5, 0.4)));
        }
    }
}

bool map_image_draw(MapImage *image, const DrawList *list, MapArea area, int width, int height,
                    Error *error)
{
    if (!frame_resize(&image->frame, width, height, false, error))
        return false;
    if (!ARRAY_RESERVE(image->heights, image->height_capacity,
                       image->frame.stride * (size_t)height))
        return error_out_of_memory(error);
    if (list->environment.terrain.kind != TERRAIN_NONE)
        sample_terrain(image, &list->environment.terrain, area);
    else
        sample_items(image, list, area);
    shade_relief(image, area.width / width);
    return true;
}

void map_image_free(MapImage *image)
{
    frame_free(&image->frame);
    free(image->heights);
    *image = (MapImage){0};
}
