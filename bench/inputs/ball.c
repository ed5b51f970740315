#include "ball.h"

#include "meshes.h"

#include "import/finish.h"

enum { MAP_SIDE = 1024 };

/* Each channel is a wave of its own, about that of `middle` and as far from it as that of `swing`.
 */
static const Texture *add_waves(Asset *asset, Pixel middle, Pixel swing, Error *error)
{
    Texture *texture = texture_create(MAP_SIDE, MAP_SIDE, error);
    if (!texture)
        return NULL;
    for (int y = 0; y < MAP_SIDE; y++) {
        for (int x = 0; x < MAP_SIDE; x++) {
            int rgb[3];
            for (int i = 0; i < 3; i++)
                rgb[i] = pixel_channel(middle, i) +
                         (int)(pixel_channel(swing, i) *
                               sin(2 * M_PI * ((9 - 7 * i) * x + (4 + 5 * i) * y) / MAP_SIDE));
            texture_row(texture, 0, y)[x] = pixel_rgb(rgb[0], rgb[1], rgb[2]);
        }
    }
    texture_finish(texture, WRAP_REPEAT, WRAP_REPEAT);
    return asset_add_texture(asset, texture, error) ? texture : NULL;
}

static bool make_mapped_material(Asset *asset, Material *material, Error *error)
{
    const Texture *base = add_waves(asset, pixel_rgb(180, 150, 120), pixel_rgb(60, 60, 60), error);
    const Texture *finish =
        add_waves(asset, pixel_rgb(200, 128, 128), pixel_rgb(55, 100, 127), error);
    const Texture *normals =
        add_waves(asset, pixel_rgb(128, 128, 245), pixel_rgb(40, 40, 0), error);
    const Texture *glow = add_waves(asset, pixel_rgb(30, 30, 30), pixel_rgb(30, 30, 30), error);
    *material = (Material){.color = {1, 1, 1},
                           .metallic = 1,
                           .emission = {1, 1, 1},
                           .texture = base,
                           .maps = {[MAP_OCCLUSION] = material_map(finish, PIXEL_RED),
                                    [MAP_ROUGHNESS] = material_map(finish, PIXEL_GREEN),
                                    [MAP_METALLIC] = material_map(finish, PIXEL_BLUE),
                                    [MAP_NORMAL] = material_map(normals, PIXEL_RED),
                                    [MAP_EMISSION] = material_map(glow, PIXEL_RED)}};
    return base && finish && normals && glow;
}

/* As prepared_model_import(). The images are projected along a slanting axis. */
static bool import_mapped(Model *model, Mesh *mesh, Error *error)
{
    Material material;
    *model = model_empty();
    mesh->uvs = mesh_allocate_numbers(2 * (size_t)mesh->vertex_count);
    for (size_t i = 0; mesh->uvs && i < mesh->vertex_count; i++) {
        const float *position = mesh->positions + 3 * i;
        mesh->uvs[2 * i] = 0.5F * position[0] + 0.3F * position[2];
        mesh->uvs[2 * i + 1] = -0.6F * position[1];
    }
    bool ok = (mesh->uvs || error_out_of_memory(error)) &&
              make_mapped_material(&model->asset, &material, error) &&
              model_add_mesh(model, mesh, material, vec3(0, 0, 0), error) &&
              model_finish(model, NULL, error);
    mesh_free(mesh);
    if (!ok)
        model_free(model);
    return ok;
}

static bool make_mesh(Mesh *mesh, BallKind kind, uint32_t about, Error *error)
{
    if (kind == BALL_OF_POINTS)
        return meshes_bumpy_cloud(mesh, about, error);
    return meshes_bumpy(mesh, about, error) && (kind != BALL_COLORED || meshes_color(mesh, error));
}

bool ball_prepare(PreparedModel *ball, BallKind kind, uint32_t about, Error *error)
{
    Mesh mesh;
    Model model;
    if (!make_mesh(&mesh, kind, about, error) ||
        !(kind == BALL_MAPPED ? import_mapped : prepared_model_import)(&model, &mesh, error) ||
        !prepared_model_of(ball, &model, error))
        return false;
    ball->world.settings.effects = 0;
    return true;
}
