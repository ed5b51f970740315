/* VTK's legacy and XML files. VTK 9.7 wrote those in tests/data/vtk: each has a box of 2 by 2 by 1,
 * a roof of height 3 that is a polyhedron, and a line on top. */
#include "base/array.h"
#include "base/buffer.h"
#include "config.h"
#include "import/folder_search.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>

#define LEGACY(dataset) "# vtk DataFile Version 3.0\ntitle\nASCII\nDATASET " dataset "\n"
#define TETRA "POINTS 4 float\n0 0 0 1 0 0 0 1 0 0 0 1\n"
#define POLYDATA LEGACY("POLYDATA") TETRA
#define GRID LEGACY("UNSTRUCTURED_GRID") TETRA

static Model load_field(const char *path, const char *field)
{
    Model model;
    Error error;
    ck_assert_msg(model_load(&model, path, (LoadOptions){.field = field}, &error), "%s",
                  error.text);
    return model;
}

/* Positive if the faces point outward. */
static double signed_volume(const Mesh *mesh)
{
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        volume += vec3_dot(mesh_face_normal(mesh, i),
                           vec3_sub(mesh_corner(mesh, i, 0), vec3(-3, -5, -7)));
    return volume / 6;
}

static void expect_solid(const char *text, size_t triangle_count, double volume)
{
    Model model = models_load_text("a", text);
    ck_assert_uint_eq(model.asset.triangle_count, triangle_count);
    ck_assert_double_eq_tol(signed_volume(&model.asset.submeshes[0].mesh), volume, 1e-5);
    ck_assert_int_eq(model.warning_count, 0);
    model_free(&model);
}

static void expect_field(const Model *model, size_t index, const char *name, double min, double max)
{
    ck_assert_uint_gt(model->asset.fields.count, index);
    const Field *field = &model->asset.fields.items[index];
    ck_assert_str_eq(field->name, name);
    ck_assert_double_eq(field->min, min);
    ck_assert_double_eq(field->max, max);
}

static const char *const HOUSES[] = {
    "text_5.1.vtk", "binary_4.2.vtk",  "binary_5.1.vtk",
#ifdef HAVE_EXPAT
    "text.vtu",     "inline_zlib.vtu", "base64_big_endian.vtu", "raw_zlib.vtu",
#endif
};

START_TEST(every_encoding_gives_the_surface_and_its_values)
{
    char name[64];
    snprintf(name, sizeof name, "tests/data/vtk/house_%s", HOUSES[_i]);
    Model model = load_field(suite_source_path(name), "air temp");
    const Mesh *mesh = &model.asset.submeshes[0].mesh;
    ck_assert_str_eq(model.format, strrchr(name, '.') + 1);
    ck_assert_uint_eq(model.asset.triangle_count, 5 * 2 + 4);
    ck_assert_uint_eq(model.asset.line_count, 1);
    ck_assert_double_eq_tol(signed_volume(mesh), 4 + 4, 1e-5);
    ck_assert_uint_eq(model.asset.fields.count, 2);
    expect_field(&model, model.asset.fields.items[0].components == 3, "air temp", -300, 200);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        ck_assert_double_eq(mesh->values[i] + mesh->value_offset,
                            100 * mesh_position(mesh, i).z - 300);
    model_free(&model);

    model = load_field(suite_source_path(name), "load");
    mesh = &model.asset.submeshes[0].mesh;
    expect_field(&model, model.asset.fields.items[0].components == 1, "load", 5, 15);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        ck_assert_double_eq(mesh->face_values[i] + mesh->value_offset,
                            mesh_face_normal(mesh, i).z > 0 ? 10 : 5);
    model_free(&model);
}

/* Each point is three digits: x, y and z. */
#define HEXAHEDRON "000 400 440 040 004 404 444 044 "
#define HEXAHEDRON_EDGES "200 420 240 020 204 424 244 024 002 402 442 042 "
#define WEDGE "000 400 040 004 404 044 "
#define WEDGE_EDGES "200 220 020 204 224 024 "
#define PYRAMID "000 600 660 060 006 "
#define PYRAMID_EDGES "300 630 360 030 003 303 333 033 "

static const struct {
    int type;
    const char *points;
    size_t triangle_count;
    double volume;
} SOLIDS[] = {
    {10, "000 600 060 006 ", 4, 36},
    {11, "000 400 040 440 004 404 044 444 ", 12, 64},
    {12, HEXAHEDRON, 12, 64},
    {13, WEDGE, 8, 32},
    {14, PYRAMID, 6, 72},
    {15, "000 200 220 130 020 001 201 221 131 021 ", 16, 5},
    {16, "100 210 220 130 020 010 101 211 221 131 021 011 ", 20, 4},
    {24, "000 600 060 006 300 330 030 003 303 033 ", 16, 36},
    {25, HEXAHEDRON HEXAHEDRON_EDGES, 36, 64},
    {26, WEDGE WEDGE_EDGES "002 402 042 ", 26, 32},
    {27, PYRAMID PYRAMID_EDGES, 22, 72},
    {29, HEXAHEDRON HEXAHEDRON_EDGES "022 422 202 242 220 224 222 ", 48, 64},
    /* The top's centre is 3 higher, over a square of area 8. */
    {29, HEXAHEDRON HEXAHEDRON_EDGES "022 422 202 242 220 227 222 ", 48, 64 + 8},
    {31, WEDGE WEDGE_EDGES, 20, 32},
    {32, WEDGE WEDGE_EDGES "002 402 042 202 222 022 ", 32, 32},
    {33, HEXAHEDRON HEXAHEDRON_EDGES "022 422 202 242 ", 44, 64},
    {37, PYRAMID PYRAMID_EDGES "330 202 422 242 022 221 ", 32, 72},
    {71, "000 600 060 006 300 330 030 003 303 033 ", 16, 36},
    {79, HEXAHEDRON HEXAHEDRON_EDGES "022 422 202 242 220 224 222 ", 12, 64},
};

START_TEST(a_solid_faces_outward_even_when_it_is_mirrored)
{
    const char *points = SOLIDS[_i].points;
    size_t count = strlen(points) / 4;
    for (int mirror = 0; mirror < 2; mirror++) {
        Buffer text = {0};
        buffer_printf(&text, LEGACY("UNSTRUCTURED_GRID") "POINTS %zu float\n", count);
        for (const char *at = points; *at; at += 4)
            buffer_printf(&text, "%s%c %c %c\n", mirror ? "-" : "", at[0], at[1], at[2]);
        buffer_printf(&text, "CELLS 1 %zu\n%zu", count + 1, count);
        for (size_t i = 0; i < count; i++)
            buffer_printf(&text, " %zu", i);
        buffer_printf(&text, "\nCELL_TYPES 1\n%d\n%c", SOLIDS[_i].type, '\0');
        expect_solid(text.bytes, SOLIDS[_i].triangle_count, SOLIDS[_i].volume);
        buffer_free(&text);
    }
}

#define FIVE LEGACY("UNSTRUCTURED_GRID") "POINTS 5 int\n0 0 0 6 0 0 0 1 0 0 0 1 0 0 -1\n"
#define TWO_TETRAS FIVE "CELLS 2 10\n4 0 1 2 3 4 0 1 2 4\nCELL_TYPES 2\n10 10\n"
#define GHOSTS(flags) "CELL_DATA 2\nFIELD f 1\nvtkGhostType 1 2 unsigned_char\n" flags

START_TEST(only_faces_that_no_other_cell_covers_are_drawn)
{
    expect_solid(TWO_TETRAS, 6, 2);
    expect_solid(TWO_TETRAS GHOSTS("0 32"), 4, 1);
    /* A collapsed hexahedron, a polyhedron whose faces wind both ways, and a triangle on a face. */
    expect_solid(FIVE "CELLS 2 14\n8 0 1 2 2 3 3 3 3 4 0 1 2 4\nCELL_TYPES 2\n12 10\n", 6, 2);
    expect_solid(FIVE "CELLS 1 18\n17 4 3 0 1 2 3 0 1 3 3 0 2 3 3 1 2 3\nCELL_TYPES 1\n42\n", 4, 1);
    expect_solid(FIVE "CELLS 2 9\n4 0 1 2 3 3 1 2 3\nCELL_TYPES 2\n10 5\n", 4, 1);
    Model model = models_load_text("a", TWO_TETRAS GHOSTS("0 1"));
    ck_assert_uint_eq(model.asset.triangle_count, 3);
    ck_assert_uint_eq(model.asset.fields.count, 0);
    model_free(&model);
}

START_TEST(grids_are_shown_by_their_outsides)
{
    expect_solid(LEGACY("STRUCTURED_POINTS") "DIMENSIONS 4 5 6\nASPECT_RATIO 1 -2 1\n", 188, 120);
    expect_solid(
        LEGACY("RECTILINEAR_GRID") "DIMENSIONS 3 2 2\nX_COORDINATES 3 int\n0 1 5\n"
                                   "Y_COORDINATES 2 int\n0 2\nZ_COORDINATES 2 int\n0 3\n" GHOSTS(
                                       "32 0"),
        12, 24);
    Model model = models_load_text("a", LEGACY("STRUCTURED_GRID") "DIMENSIONS 2 1 2\nPOINTS 4 int\n"
                                                                  "0 0 0 2 0 0 0 3 0 2 3 0\n");
    ck_assert_double_eq_tol(models_area(&model), 6, 1e-6);
    ck_assert_int_eq(model.up, AXIS_Y);
    model_free(&model);

    char text[256] = LEGACY("STRUCTURED_POINTS") "DIMENSIONS 3 3 3\nORIGIN 5000000.25 0 0\n"
                                                 "POINT_DATA 27\nSCALARS s char\n";
    for (int i = 0; i < 27; i++)
        snprintf(text + strlen(text), 3, "%c ", i == 13 ? '9' : '1');
    model = models_load_text("a", text);
    expect_field(&model, 0, "s", 1, 9);
    ck_assert_uint_eq(model.asset.submeshes[0].mesh.vertex_count, 26);
    ck_assert_ptr_null(model.asset.submeshes[0].mesh.values);
    ck_assert_double_eq(models_box(&model).max.x, 5000002.25);
    ck_assert_int_eq(model.up, AXIS_Z);
    model_free(&model);
}

START_TEST(polydata_numbers_its_vertices_then_lines_polygons_and_strips)
{
    static const char TEXT[] =
        POLYDATA "TRIANGLE_STRIPS 1 5\n4 0 1 2 3\nLINES 1 4\n3 0 1 2\nPOLYGONS 1 4\n3 0 1 3\n"
                 "VERTICES 1 3\n2 3 1\nCELL_DATA 4\nSCALARS n int 1\nLOOKUP_TABLE t\n0 1 2 3\n"
                 "LOOKUP_TABLE t 1\n1 1 1 1\nCOLOR_SCALARS c 3\n1 0 0 0 1 0 0 0 1 0 0 .2\n";
    Model model = load_field(models_write_text("a", TEXT), "n");
    const Submesh *parts = model.asset.submeshes;
    ck_assert_uint_eq(parts[0].mesh.triangle_count, 3);
    ck_assert(parts[0].mesh.face_values[0] == 2 && parts[0].mesh.face_values[2] == 3);
    ck_assert_double_lt(mesh_face_normal(&parts[0].mesh, 2).z, 0); /* it is 2 1 3 */
    ck_assert(parts[1].mesh.line_count == 2 && parts[1].mesh.face_values[1] == 1);
    ck_assert(parts[2].mesh.vertex_count == 2 && parts[2].mesh.values[1] == 0);
    ck_assert_str_eq(models_colors(&model), "000033,0000ff,00ff00,ff0000");
    model_free(&model);

    model = models_load_text("a", POLYDATA);
    ck_assert_uint_eq(model.asset.point_count, 4);
    model_free(&model);
}

START_TEST(an_unknown_cell_is_left_out_with_a_warning)
{
    Model model = models_load_text("a", GRID "CELLS 2 9\n4 0 1 2 3 3 0 1 2\nCELL_TYPES 2\n41 21\n");
    ck_assert(models_warns(&model, "cells of type 41"));
    ck_assert_uint_eq(model.asset.line_count, 2);
    model_free(&model);
}

#define XML(type, attributes, contents)                                                            \
    "<VTKFile type='" type "' " attributes ">\n<" type ">\n" contents "</" type "></VTKFile>"
#define POINTS(attributes, data)                                                                   \
    "<Points><DataArray type='Int8' NumberOfComponents='3' " attributes ">" data                   \
    "</DataArray></Points>"
#define PIECE(contents) "<Piece NumberOfPoints='1'>" contents "</Piece>"
#define VALUE(value) "<PointData><DataArray type='Int8' Name='v'>" value "</DataArray></PointData>"
#define ZLIB "compressor='vtkZLibDataCompressor'"
#define ENCODED(attributes, data)                                                                  \
    XML("PolyData", attributes, PIECE(POINTS("format='binary'", data)))

static const char *const REFUSALS[][2] = {
    {POLYDATA "POLYGONS 1 4\n3 0 1 4\n", "cell 0: point index 4 is out of range"},
    {POLYDATA "POLYGONS 1 4\n3 0 1 -1\n", "-1 is not a count or an index"},
    {POLYDATA "POLYGONS 2 4\n3 0 1 2\n", "need more than the 4 numbers"},
    {POLYDATA "POLYGONS 1 5\n3 0 1 2\nPOINT_DATA 4\n", ":9: expected 5 numbers, and found 4"},
    {POLYDATA "LINES 3 2\nOFFSETS int\n0 2 1\nCONNECTIVITY int\n0 1\n", "1 comes after 2"},
    {POLYDATA "POINT_DATA 5\n", ":7: the count is 5, but there are 4 points"},
    {POLYDATA "POINT_DATA 4\nSCALARS s int\n1\n2x 3 4", ":10: s: expected a number"},
    {POLYDATA "POLYGON 1 4\n", ":7: expected a VTK keyword, and found \"POLYGON\""},
    {GRID "CELLS 1 4\n3 0 1 2\n", "cell types: the array is missing"},
    {GRID "CELLS 1 4\n3 0 1 2\nCELL_TYPES 1\n10\n", "needs 4 points, and it has 3"},
    {GRID "CELLS 1 4\n3 2 1 0\nCELL_TYPES 1\n42\n", "no list of faces"},
    {LEGACY("POLYDATA") "POINTS 1000000000 float\n0 0 0\n", "truncated"},
    {LEGACY("STRUCTURED_POINTS") "DIMENSIONS 9999 9999 9999\n", "limit"},
    {LEGACY("STRUCTURED_POINTS") "DIMENSIONS 40000 40000 1\n", "limit for a file of its size"},
    {"# vtk DataFile Version 2.0\n\nBINARY\nDATASET POLYDATA\nPOINTS 1 float\nabc", "at byte 67"},
#ifdef HAVE_EXPAT
    {XML("PolyData", "", PIECE(POINTS("", "1 2"))), ":3: points: expected 3 numbers, and found 2"},
    {XML("PolyData", "", PIECE(POINTS("format='appended' offset='0'", ""))), "appended data"},
    {ENCODED("compressor='vtkLZ4DataCompressor'", ""), "vtkLZ4DataCompressor"},
    {ENCODED("", "AwAAAAE*Aw=="), "is not base64"},
    {ENCODED("", "BAAAAAECAw=="), "shorter than its header says"},
    {ENCODED(ZLIB, "AQAAAAMAAAAAAAAAAwAAAA==AQID"), "broken zlib"},
    {ENCODED(ZLIB, "AQAAAP///38AAAAAAwAAAA==AQID"), "limit for a file of its size"}, /* 2 GiB */
    {"<!DOCTYPE a [<!ENTITY b 'c'>]><VTKFile/>", "DOCTYPE"},
    {"<VTKFile type='PolyData'><PolyData>", "truncated"},
    {XML("Collection", "", ""), "--sequence"},
    {XML("HyperTreeGrid", "", ""), "ParaView"},
    {XML("PPolyData", "", "<Piece Source='gone.vtp'/>"), "gone.vtp is missing"},
#else
    {XML("PolyData", "", ""), "expat"},
#endif
};

START_TEST(errors_give_the_place_and_the_cause)
{
    const char *error = models_refusal(models_write_text("a.vtk", REFUSALS[_i][0]));
    EXPECT_CONTAINS(error, REFUSALS[_i][1]);
}

#ifdef HAVE_EXPAT
START_TEST(pieces_in_several_files_share_their_fields)
{
    models_write_text("two.vtp", XML("PolyData", "",
                                     PIECE(POINTS("", "1 2 3") VALUE("7"))
                                         PIECE(POINTS("", "4 5 6") VALUE("-2"))));
    models_write_text("bare.vtp", ENCODED("", "AwAAAA==AQID"));
    models_write_text("a.pvtp", XML("PPolyData", "", "<Piece Source='two.vtp'/>"));
    const char *path = models_write_text(
        "a.vtm", XML("vtkMultiBlockDataSet", "",
                     "<Block><DataSet name='in' file='a.pvtp'/><DataSet/></Block>"
                     "<DataSet name='out' file='bare.vtp'/><DataSet file='bare.vtp'/>"));
    Model model = load_field(path, "v");
    ck_assert_str_eq(models_nodes(&model), "in* in* out*");
    ck_assert_uint_eq(model.asset.fields.count, 1);
    expect_field(&model, 0, "v", -2, 7);
    const Mesh *second = &model.asset.submeshes[1].mesh, *third = &model.asset.submeshes[2].mesh;
    ck_assert_double_eq(second->values[0] + second->value_offset, -2);
    ck_assert(isnan(third->values[0]));
    EXPECT_VEC3(mesh_position(third, 0), vec3(1, 2, 3), 1e-9);
    model_free(&model);

    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    PathList found = {0};
    ck_assert(folder_search_list(&found, folder, &(Error){0}));
    ck_assert_uint_eq(found.count, 1);
    EXPECT_CONTAINS(found.paths[0], "a.vtm");
    path_list_free(&found);
}

START_TEST(an_image_is_placed_by_its_extent_spacing_and_direction)
{
    Model model = models_load_text(
        "a", "<VTKFile type='ImageData'><ImageData Origin='10 0 0' Spacing='2 3 1' "
             "Direction='0 -1 0 1 0 0 0 0 1'><Piece Extent='1 2 0 1 0 4'/></ImageData></VTKFile>");
    EXPECT_VEC3(models_box(&model).min, vec3(7, 2, 0), 1e-6);
    EXPECT_VEC3(models_box(&model).max, vec3(10, 4, 4), 1e-6);
    model_free(&model);
}
#endif

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_gives_the_surface_and_its_values, 0,
                        ARRAY_LENGTH(HOUSES));
    tcase_add_loop_test(tests, a_solid_faces_outward_even_when_it_is_mirrored, 0,
                        ARRAY_LENGTH(SOLIDS));
    tcase_add_test(tests, only_faces_that_no_other_cell_covers_are_drawn);
    tcase_add_test(tests, grids_are_shown_by_their_outsides);
    tcase_add_test(tests, polydata_numbers_its_vertices_then_lines_polygons_and_strips);
    tcase_add_test(tests, an_unknown_cell_is_left_out_with_a_warning);
    tcase_add_loop_test(tests, errors_give_the_place_and_the_cause, 0, ARRAY_LENGTH(REFUSALS));
#ifdef HAVE_EXPAT
    tcase_add_test(tests, pieces_in_several_files_share_their_fields);
    tcase_add_test(tests, an_image_is_placed_by_its_extent_spacing_and_direction);
#endif
}
