#include "models.h"

#include "../support/scratch.h"
#include "../support/soundness.h"
#include "flight/camera_commands.h"
#include "geometry/normals.h"
#include "import/io/named_file.h"
#include "import/load.h"
#include "packing.h"
#include "render/renderer.h"
#include "reply.h"
#include "scenes/real_terrain.h"
#include "scenes/studio.h"
#include "terrain/ground.h"

#include <string.h>

enum { MAX_DRAWN_PRIMITIVES = 2000 };

bool find_anywhere(const char *beside, const char *name, char path[PATH_MAX])
    FUZZ_REAL(named_file_find);
bool find_in_scratch(const char *beside, const char *name, char path[PATH_MAX])
    FUZZ_WRAP(named_file_find);

bool find_in_scratch(const char *beside, const char *name, char path[PATH_MAX])
{
    return *name != '/' && *name != '\\' && !strstr(name, "..") &&
           find_anywhere(beside, name, path);
}

static const char *write_text(const char *name, const char *text)
{
    return scratch_write(name, text, strlen(text));
}

static void write_neighbours(void)
{
    static bool are_written;
    if (are_written)
        return;
    are_written = true;
    static const float NUMBERS[64] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1};
    scratch_write("box data.bin", NUMBERS, sizeof NUMBERS);
    scratch_write("paint.png", PACKING_OPAQUE_PNG, sizeof PACKING_OPAQUE_PNG);
    scratch_write("holes.png", PACKING_CLEAR_PNG, sizeof PACKING_CLEAR_PNG);
    write_text("paint.mtl", "newmtl paint\nmap_Kd -s 2 2 -o 0.5 paint.png\n"
                            "newmtl a\nKd 1 0 0\nd 0.5\nnewmtl b\nmap_d holes.png\n");
}

/* The input's size chooses the render settings. */
static void draw(World *world, size_t choice)
{
    static Renderer *renderer;
    Error error;
    if (!renderer)
        renderer = renderer_create(1, simd_best(), &error);
    FUZZ_REQUIRE(renderer);
    if (world_clip_count(world) > 0 &&
        world_choose_clip(world, choice % world_clip_count(world), &error))
        world_pose(world, (double)choice / 7);
    if (choice % 3 == 0)
        FUZZ_REQUIRE(world_build_meshlets(world, &error));
    CameraState state = camera_state_start(world, 16.0 / 12);
    RenderView view = render_view_of(world, &state);
    if (choice % 7 != 0)
        view.settings.effects = 0;
    if (choice % 5 == 0)
        view.settings.shading = (ShadingMode)(choice / 80 % SHADING_COUNT);
    FUZZ_REQUIRE(renderer_draw_image(renderer, view, (ImageSize){16, 12, 1}, &error));
}

/* As the program does after loading. A mesh for which that fails stays faceted. */
static void smooth(Asset *asset)
{
    for (size_t i = 0; i < asset->submesh_count; i++) {
        Mesh *mesh = &asset->submeshes[i].mesh;
        if (mesh->kind == PRIMITIVE_TRIANGLES && !mesh->normals)
            normals_generate(mesh, &(Error){0});
    }
}

static bool load(const char *name, FuzzInput file, Error *error)
{
    write_neighbours();
    Model model;
    if (!model_load(&model, scratch_write(name, file.bytes, file.size), (LoadOptions){0}, error))
        return false;
    smooth(&model.asset);
    const char *violation = soundness_violation(&model);
    if (violation)
        fuzz_fail(violation);
    if (file.is_drawn &&
        model.asset.triangle_count + model.asset.point_count <= MAX_DRAWN_PRIMITIVES) {
        World world;
        Error ignored;
        if (model.asset.grid) {
            /* A landscape takes too long to draw. */
            if (real_terrain_set_up(&world, &model.asset, model.unit, 1, &ignored))
                FUZZ_REQUIRE(isfinite(ground_height_at(&world.environment.terrain, 1, 1)));
        } else if (studio_set_up(&world, &model.asset, model.up, &ignored)) {
            draw(&world, file.size);
        }
        world_free(&world);
    }
    model_free(&model);
    return true;
}

static bool load_packed(const char *name, Buffer file, FuzzInput input, Error *error)
{
    bool ok = file.failed ? error_out_of_memory(error)
                          : load(name, (FuzzInput){file.bytes, file.length, input.is_drawn}, error);
    buffer_free(&file);
    return ok;
}

static bool load_text(const char *name, const char *text, FuzzInput input, Error *error)
{
    return load(name, (FuzzInput){text, strlen(text), input.is_drawn}, error);
}

bool fuzz_stl(FuzzInput input, Error *error)
{
    return load("model.stl", input, error);
}

bool fuzz_ply(FuzzInput input, Error *error)
{
    return load("model.ply", input, error);
}

bool fuzz_obj(FuzzInput input, Error *error)
{
    return load("model.obj", input, error);
}

bool fuzz_off(FuzzInput input, Error *error)
{
    return load("model.off", input, error);
}

bool fuzz_vtk(FuzzInput input, Error *error)
{
    return load("model.vtk", input, error);
}

bool fuzz_vtk_xml(FuzzInput input, Error *error)
{
    return load("model.vtu", input, error);
}

bool fuzz_xyz(FuzzInput input, Error *error)
{
    return load("model.xyz", input, error);
}

bool fuzz_ptx(FuzzInput input, Error *error)
{
    return load("model.ptx", input, error);
}

bool fuzz_pcd(FuzzInput input, Error *error)
{
    return load("model.pcd", input, error);
}

bool fuzz_las(FuzzInput input, Error *error)
{
    return load("model.las", input, error);
}

bool fuzz_sweep(FuzzInput input, Error *error)
{
    return load("model.bin", input, error);
}

bool fuzz_numpy(FuzzInput input, Error *error)
{
    bool is_whole = input.size == 0 || *input.bytes == '\x93' || *input.bytes == 'P';
    return is_whole ? load("model.npy", input, error)
                    : load_packed("model.npz", packing_zip(input), input, error);
}

bool fuzz_colmap(FuzzInput input, Error *error)
{
    bool is_text = input.size > 0 && *input.bytes == '#';
    FuzzInput cameras = fuzz_take_section(&input), images = fuzz_take_section(&input);
    scratch_write(is_text ? "cameras.txt" : "cameras.bin", cameras.bytes, cameras.size);
    scratch_write(is_text ? "images.txt" : "images.bin", images.bytes, images.size);
    return load(is_text ? "points3D.txt" : "points3D.bin", input, error);
}

bool fuzz_splat(FuzzInput input, Error *error)
{
    return load("model.splat", input, error);
}

bool fuzz_spz(FuzzInput input, Error *error)
{
    return load("model.spz", input, error);
}

bool fuzz_sog(FuzzInput input, Error *error)
{
    return input.size > 0 && *input.bytes == '{'
               ? load("meta.json", input, error)
               : load_packed("model.sog", packing_zip(input), input, error);
}

bool fuzz_grid(FuzzInput input, Error *error)
{
    return load("model.asc", input, error);
}

bool fuzz_hgt(FuzzInput input, Error *error)
{
    return load("N44W072.hgt", input, error);
}

bool fuzz_geotiff(FuzzInput input, Error *error)
{
    reply_override(&input);
    bool ok = load("model.tif", (FuzzInput){"II*", sizeof "II*", input.is_drawn}, error);
    reply_override(NULL);
    return ok;
}

bool fuzz_mtl(FuzzInput input, Error *error)
{
    scratch_write("model.mtl", input.bytes, input.size);
    return load_text("model.obj",
                     "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 2\n"
                     "usemtl paint\nf 1/1 2/2 3/1\nusemtl a\nf 1/2 2/1 4/1\nusemtl b\nf 2 3 4\n",
                     input, error);
}

bool fuzz_gltf(FuzzInput input, Error *error)
{
    FuzzInput binary = input, json = fuzz_take_section(&binary);
    return binary.size == 0 ? load("model.gltf", json, error)
                            : load_packed("model.glb", packing_glb(json, binary), input, error);
}

bool fuzz_3mf(FuzzInput input, Error *error)
{
    bool is_archive = input.size >= 2 && memcmp(input.bytes, "PK", 2) == 0;
    return is_archive ? load("model.3mf", input, error)
                      : load_packed("model.3mf", packing_zip(input), input, error);
}

bool fuzz_helper(FuzzInput input, Error *error)
{
    reply_override(&input);
    bool ok = load_text("model.dae", "<COLLADA/>", input, error);
    reply_override(NULL);
    return ok;
}
