#include "scene/scene.h"

#include "base/array.h"
#include "base/clock.h"

#include <stdlib.h>

Scene scene_empty(void)
{
    return (Scene){.bounds = bounds_empty(), .look.background = pixel_rgb(0, 0, 0)};
}

void scene_free(Scene *scene)
{
    for (size_t i = 0; i < scene->shape_count; i++) {
        mesh_free(&scene->shapes[i].mesh);
        cluster_set_free(&scene->shapes[i].clusters);
    }
    for (size_t i = 0; i < scene->texture_count; i++)
        free(scene->textures[i]);
    free(scene->shapes);
    free(scene->instances);
    free(scene->textures);
    *scene = scene_empty();
}

bool scene_add_texture(Scene *scene, Texture *texture, Error *error)
{
    if (!ARRAY_RESERVE(scene->textures, scene->texture_capacity, scene->texture_count + 1)) {
        free(texture);
        return error_out_of_memory(error);
    }
    scene->textures[scene->texture_count++] = texture;
    return true;
}

bool scene_add_shape(Scene *scene, Mesh *mesh, Material material, Error *error)
{
    if (!ARRAY_RESERVE(scene->shapes, scene->shape_capacity, scene->shape_count + 1)) {
        mesh_free(mesh);
        return error_out_of_memory(error);
    }
    Shape *shape = &scene->shapes[scene->shape_count++];
    *shape = (Shape){.mesh = *mesh, .material = material, .bounds = mesh_bounds(mesh)};
    *mesh = (Mesh){0};
    return cluster_set_build(&shape->clusters, &shape->mesh, error);
}

bool scene_add_instance(Scene *scene, size_t shape, Mat4 transform, Error *error)
{
    if (!ARRAY_RESERVE(scene->instances, scene->instance_capacity, scene->instance_count + 1))
        return error_out_of_memory(error);
    scene->instances[scene->instance_count++] = (Instance){shape, transform};
    scene->changed_at = clock_now();
    if (!scene->shapes[shape].material.is_ground)
        bounds_include_box(&scene->bounds, scene->shapes[shape].bounds, &transform);
    return true;
}
