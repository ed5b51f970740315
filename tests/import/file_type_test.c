/* Telling what a file is: text or binary, and formats that are known but not read. */
#include "base/array.h"
#include "base/buffer.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#define BYTES(literal) literal, sizeof(literal) - 1
#define STEP(schema) "ISO-10303-21;\nHEADER;\nFILE_SCHEMA (('" schema "'));\nENDSEC;\nDATA;\n"
#define NINE "         "

static const struct {
    const char *name, *bytes;
    size_t size;
    const char *format, *converter;
} UNSUPPORTED[] = {
    {"part", BYTES(STEP("AUTOMOTIVE_DESIGN")), "STEP", "gmsh"},
    {"part.stl", BYTES(STEP("CONFIG_CONTROL_DESIGN")), "STEP", "FreeCAD"},
    {"part", BYTES(NINE NINE NINE NINE NINE NINE NINE NINE "S      1\n"), "IGES", "gmsh"},
    {"mesh", BYTES("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n1\n1 0 0 0\n"), "Gmsh",
     "gmsh IN.msh"},
    {"mesh.txt", BYTES("** made by hand\n*Node, nset=all\n1, 0, 0, 0\n"), "Abaqus", "meshio"},
    {"mesh", BYTES("*KEYWORD\n*NODE\n1 0 0 0\n"), "LS-DYNA", "LS-PrePost"},
    {"mesh", BYTES("CEND\nBEGIN BULK\nGRID,1,,0.,0.,0.\n"), "Nastran", "gmsh"},
    {"mesh", BYTES(" MeshVersionFormatted 2\n Vertices\n1\n0 0 0 1\n"), "Medit", "gmsh"},
    {"mesh.vtkhdf", BYTES("\x89HDF\r\n\x1A\n"), "VTKHDF", "ParaView"},
    {"print.txt", BYTES("G28\nG1 X10 Y5 E0.2\n"), "G-code", "PrusaSlicer"},
    {"scan", BYTES("ASTM-E57\1\0\0\0"), "E57", "pdal"},
    {"dem.asc", BYTES("north: 3\nsouth: 1\n1 2 3\n"), "grid of heights", "gdal_translate"},
    {"stage", BYTES("#usda 1.0\n"), "USD", "Blender"},
    {"stage", BYTES("PXR-USDC\0\10\0"), "USD", "Blender"},
    {"stage", BYTES("PK\3\4" NINE NINE "    \6\0\0\0a.usdc"), "USD", "Blender"},
    {"house", BYTES("\xFF\xFE\xFF\x0ES\0k\0e\0t\0c\0h\0U\0p\0\0\xD8"), "SketchUp", "Collada"},
    {"plan", BYTES("AC1032\0\0\0\0\0"), "DWG", "dwg2dxf"},
    {"part.SLDPRT", BYTES("\x12\x34\x56\x78\0\0\0\4"), "SolidWorks", "export"},
    {"cloud.pkl", BYTES("\x80\4\x95\0\0"), "pickle", "numpy.save"},
    {"house.ifc", BYTES(STEP("IFC4")), "IFC4", "IfcConvert"},
    {"old.fbx", BYTES("Kaydara FBX Binary  \0\x1A\0\xD4\x17\0\0"), "FBX 6.1", "FBX2glTF"},
    {"old.fbx", BYTES("; FBX 6.1.0 project file\nFBXHeaderExtension: {\n FBXVersion: 6100\n}\n"),
     "FBX 6.1", "FBX2glTF"},
    {"new.blend", BYTES("BLENDER-v402REND"), "Blender 4.2", "glTF"},
    {"new.blend", BYTES("BLENDER17-01v0500REND"), "Blender 5.0", "glTF"},
    {"new.blend", BYTES("\x28\xB5\x2F\xFD\x60"), "Blender 3.0 or later", "glTF"},
};

START_TEST(an_unsupported_format_is_named_with_a_way_to_convert_it)
{
    const char *message = models_refusal(
        models_write(UNSUPPORTED[_i].name, UNSUPPORTED[_i].bytes, UNSUPPORTED[_i].size));
    EXPECT_CONTAINS(message, UNSUPPORTED[_i].format);
    EXPECT_CONTAINS(message, UNSUPPORTED[_i].converter);
}

START_TEST(content_counts_for_more_than_an_unsupported_extension)
{
    Model model = models_load_text("points.inp", "1 2 3\n4 5 6\n");
    ck_assert_uint_eq(model.asset.point_count, 2);
    model_free(&model);
    EXPECT_CONTAINS(models_refusal(models_write_text("part.step", "<html></html>")), "web page");
    EXPECT_CONTAINS(models_refusal(models_write_text("part.step", "ply\nformat ascii 1.0\n")),
                    "end_header");
}

static const char *const MARKS[] = {"\xFF\xFE", "\xFE\xFF", "\xEF\xBB\xBF"};

/* With a count that fits, with none, and with bytes to spare. */
START_TEST(a_binary_stl_may_start_with_a_byte_order_mark)
{
    enum { COUNT_AT = 80, SECOND_CORNER_AT = 108, SIZE = 134 };
    for (size_t variant = 0; variant < 3; variant++) {
        char bytes[SIZE + 3] = "";
        memcpy(bytes, MARKS[_i], strlen(MARKS[_i]));
        bytes[COUNT_AT] = (char)(variant != 1);
        bytes[SECOND_CORNER_AT + 3] = bytes[SECOND_CORNER_AT + 19] = 0x40; /* the float 2 */
        Model model = models_load_bytes("part.stl", bytes, variant == 2 ? sizeof bytes : SIZE);
        ck_assert_double_eq_tol(models_area(&model), 2, 1e-6);
        model_free(&model);
    }
}

static const char *const TRIANGLES[][2] = {
    {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 2 0\n"
              "endloop\nendfacet\nendsolid a\n"},
    {"a", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n"},
    {"a", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
          "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
          "0 0 0\n2 0 0\n0 2 0\n3 0 1 2\n"},
};

START_TEST(text_with_a_byte_order_mark_is_decoded_for_every_reader)
{
    for (size_t i = 0; i < ARRAY_LENGTH(TRIANGLES); i++) {
        Buffer file = {0};
        buffer_append_text(&file, MARKS[_i]);
        for (const char *at = TRIANGLES[i][1]; *at; at++)
            buffer_append(&file, &(char[]){0, *at, 0}[_i != 1], _i == 2 ? 1 : 2);
        Model model = models_load_bytes(TRIANGLES[i][0], file.bytes, file.length);
        ck_assert_double_eq_tol(models_area(&model), 2, 1e-6);
        model_free(&model);
        buffer_free(&file);
    }
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, an_unsupported_format_is_named_with_a_way_to_convert_it, 0,
                        ARRAY_LENGTH(UNSUPPORTED));
    tcase_add_test(tests, content_counts_for_more_than_an_unsupported_extension);
    tcase_add_loop_test(tests, a_binary_stl_may_start_with_a_byte_order_mark, 0,
                        ARRAY_LENGTH(MARKS));
    tcase_add_loop_test(tests, text_with_a_byte_order_mark_is_decoded_for_every_reader, 0,
                        ARRAY_LENGTH(MARKS));
}
