#include "models.h"

#include "../support/scratch.h"
#include "../support/soundness.h"
#include "app/cli/input_options.h"
#include "geometry/normals.h"
#include "import/grid/grid.h"
#include "import/io/named_file.h"
#include "import/load.h"
#include "packing.h"
#include "reply.h"
#include "showing.h"

#include <stdio.h>
#include <string.h>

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
    write_text("piece.vtp",
               "<VTKFile type='PolyData'><PolyData><Piece NumberOfPoints='1'><Points>"
               "<DataArray type='Int8' NumberOfComponents='3'>1 2 3</DataArray></Points>"
               "<PointData><DataArray type='Int8' Name='p'>4</DataArray></PointData>"
               "</Piece></PolyData></VTKFile>");
    write_text("paint.mtl", "newmtl paint\nmap_Kd -s 2 2 -o 0.5 paint.png\n"
                            "newmtl a\nKd 1 0 0\nd 0.5\nnewmtl b\nmap_d holes.png\n");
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

static bool load_soundly(Model *model, const char *path, LoadOptions loading, Error *error)
{
    if (!model_load(model, path, loading, error))
        return false;
    smooth(&model->asset);
    const char *violation = soundness_violation(model);
    if (violation)
        fuzz_fail(violation);
    return true;
}

/* The values of a field are read only if it is asked for, so that takes a second load. */
static void show_a_field(const FieldList *fields, const char *path, LoadOptions loading,
                         FuzzInput file)
{
    size_t choice = file.size / 16;
    const Field *field = &fields->items[choice % fields->count];
    char name[FIELD_NAME_SIZE + sizeof ".y"];
    snprintf(name, sizeof name, "%s%s", field->name,
             field->components > 1 && choice % 3 ? ".y" : "");
    loading.field = name;
    loading.skips_field_ranges = choice % 5 != 0;
    Model model;
    if (!load_soundly(&model, path, loading, &(Error){0}))
        return;
    showing_try(&model, model.asset.fields.loaded.name[0] ? name : NULL, file);
    model_free(&model);
}

static bool load_as(InputFormat format, const char *name, FuzzInput file, Error *error)
{
    write_neighbours();
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", scratch_write(name, file.bytes, file.size));
    LoadOptions loading = {.format = format};
    Model model;
    if (!load_soundly(&model, path, loading, error))
        return false;
    if (file.last_stage >= FUZZ_SET_UP && model.asset.fields.count > 0)
        show_a_field(&model.asset.fields, path, loading, file);
    showing_try(&model, COLOR_BY_NAMES[file.size / 16 % COLOR_BY_FILE], file);
    model_free(&model);
    return true;
}

static bool load(const char *name, FuzzInput file, Error *error)
{
    return load_as(INPUT_FORMAT_AUTO, name, file, error);
}

/* Also with --input-format, which takes what would not be recognized. */
static bool load_both_ways(InputFormat format, const char *name, FuzzInput file, Error *error)
{
    return load(name, file, error) || load_as(format, name, file, error);
}

static bool load_packed(const char *name, Buffer file, FuzzInput input, Error *error)
{
    bool ok = file.failed
                  ? error_out_of_memory(error)
                  : load(name, (FuzzInput){file.bytes, file.length, input.last_stage}, error);
    buffer_free(&file);
    return ok;
}

static bool load_text(const char *name, const char *text, FuzzInput input, Error *error)
{
    return load(name, (FuzzInput){text, strlen(text), input.last_stage}, error);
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
    return load_both_ways(INPUT_FORMAT_POINTS, "model.xyz", input, error);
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
    InputFormat format = input.size % 5 ? INPUT_FORMAT_KITTI : INPUT_FORMAT_NUSCENES;
    return load_both_ways(format, "model.bin", input, error);
}

bool fuzz_numpy(FuzzInput input, Error *error)
{
    InputFormat format = input.size % 3 ? INPUT_FORMAT_HEIGHTS : INPUT_FORMAT_POINTS;
    bool is_whole = input.size == 0 || *input.bytes == '\x93' || *input.bytes == 'P';
    return is_whole ? load_both_ways(format, "model.npy", input, error)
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
    return load_both_ways(INPUT_FORMAT_HEIGHTS, "model.asc", input, error);
}

bool fuzz_png(FuzzInput input, Error *error)
{
    Buffer png = packing_png(input);
    InputFormat format = input.size % 3 ? INPUT_FORMAT_HEIGHTS : INPUT_FORMAT_TERRARIUM;
    bool ok = png.failed
                  ? error_out_of_memory(error)
                  : load_both_ways(format, "model.png",
                                   (FuzzInput){png.bytes, png.length, input.last_stage}, error);
    buffer_free(&png);
    return ok;
}

bool fuzz_drape(FuzzInput input, Error *error)
{
    static const char GRID[] = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n1 2\n3 4\n";
    scratch_write("map.pgw", input.bytes, input.size);
    Model model;
    if (!load_soundly(&model, write_text("model.asc", GRID), (LoadOptions){0}, error))
        return false;
    bool ok = grid_drape(
        &model, scratch_write("map.png", PACKING_CLEAR_PNG, sizeof PACKING_CLEAR_PNG), error);
    if (ok)
        showing_try(&model, NULL, input);
    model_free(&model);
    return ok;
}

bool fuzz_hgt(FuzzInput input, Error *error)
{
    return load("N44W072.hgt", input, error);
}

bool fuzz_geotiff(FuzzInput input, Error *error)
{
    reply_override(&input);
    bool ok = load("model.tif", (FuzzInput){"II*", sizeof "II*", input.last_stage}, error);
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
