/* The geometry, buffers, nodes and errors of glTF. Expected values are worked out from the
 * specification. */
#include "base/array.h"
#include "base/buffer.h"
#include "config.h"
#include "import/merge.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef HAVE_JANSSON
#include "support/gltf_files.h"

static const struct {
    const char *changes;
    size_t triangles, points;
    Bounds box;
    const char *warning;
} GEOMETRIES[] = {
    {"", 2, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},

    /* Nodes and scenes */
    {"'nodes':[{'mesh':0,'scale':[2,1,1],'rotation':[0,0,0.70710678,0.70710678],"
     "'translation':[10,0,1]}]",
     2,
     0,
     {{7, 0, 1}, {10, 4, 1}},
     NULL},
    {"'nodes':[{'children':[1],'matrix':[0,1,0,0,-1,0,0,0,0,0,1,0,5,0,0,1]},"
     "{'mesh':0,'translation':[1,0,0]}]",
     2,
     0,
     {{2, 1, 0}, {5, 3, 0}},
     NULL},
    {"'nodes':[{'children':[1,2]},{'mesh':0},{'children':[1],'scale':[-1,1,1]}]",
     4,
     0,
     {{-2, 0, 0}, {2, 3, 0}},
     NULL},
    {"'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],"
     "'nodes':[{'mesh':0},{'mesh':0,'translation':[0,0,4]}]",
     2,
     0,
     {{0, 0, 4}, {2, 3, 4}},
     NULL},
    {"'scenes':null,'nodes':[{'mesh':0},{'children':[0],'translation':[0,0,4]}]",
     2,
     0,
     {{0, 0, 4}, {2, 3, 4}},
     NULL},
    {"'scenes':null,'nodes':null", 2, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {"'nodes':[{'mesh':0,'children':[1]},"
     "{'mesh':0,'extensions':{'KHR_node_visibility':{'visible':false}}}]",
     2,
     0,
     {{0, 0, 0}, {2, 3, 0}},
     NULL},
    {"'nodes':[{'mesh':0,'scale':[2,2,2],"
     "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':4}}}}]",
     6,
     0,
     {{0, 0, 0}, {8, 12, 0}},
     NULL},
    {"'nodes':[{'mesh':0,'skin':0},{'translation':[9,9,9]}],'skins':[{'joints':[1]}]",
     2,
     0,
     {{0, 0, 0}, {2, 3, 0}},
     NULL},

    /* Accessors */
    {POSITIONS(",'bufferView':3,'componentType':5122,'normalized':true"),
     2,
     0,
     {{-1, 0, 0}, {1, 1, 0}},
     NULL},
    {POSITIONS(",'bufferView':3,'componentType':5122"),
     2,
     0,
     {{-32768, 0, 0}, {32767, 32767, 0}},
     NULL},
    {POSITIONS(",'bufferView':3,'componentType':5123"),
     2,
     0,
     {{32767, 0, 0}, {32769, 32767, 0}},
     NULL},
    {POSITIONS(",'bufferView':4,'componentType':5120"), 2, 0, {{-1, -1, -1}, {64, 64, 64}}, NULL},
    {SPARSE(1, 1) "," PRIMITIVE(",'indices':5"), 1, 0, {{0, 0, 0}, {0, 3, 0}}, NULL},
    {PRIMITIVE(",'attributes':{'POSITION':6}"), 1, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},

    /* Modes */
    {PRIMITIVE(",'mode':0"), 0, 4, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {PRIMITIVE(",'mode':0,'indices':5"), 0, 3, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {PRIMITIVE(",'mode':1,'indices':1"), 0, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {PRIMITIVE(",'mode':2"), 0, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {PRIMITIVE(",'mode':3"), 0, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {PRIMITIVE(",'mode':1},{'attributes':{'POSITION':4}"), 1, 0, {{0, 0, 0}, {2, 3, 0}}, NULL},
    {PRIMITIVE("},{'attributes':{}"), 1, 0, {{0, 0, 0}, {2, 3, 0}}, "no positions"},

    /* What is missing, but not needed */
    {"'materials':null", 2, 0, {{0, 0, 0}, {2, 3, 0}}, "materials[0]"},
    {TEXTURED("") ",'images':[{'uri':'no%20such.png'}]",
     2,
     0,
     {{0, 0, 0}, {2, 3, 0}},
     "no such.png"},
    {TEXTURED("") ",'images':[{'bufferView':0}]", 2, 0, {{0, 0, 0}, {2, 3, 0}}, "images[0]"},
    {TEXTURED("") ",'extensionsRequired':['KHR_texture_basisu'],"
                  "'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}]",
     2,
     0,
     {{0, 0, 0}, {2, 3, 0}},
     "KTX2"},
    {"'extensionsUsed':['ACME_sparkle'],'buffers':[{},{'uri':'unused.bin'}]",
     2,
     0,
     {{0, 0, 0}, {2, 3, 0}},
     NULL},
};

START_TEST(geometry_is_placed_as_the_file_says)
{
    Model model = models_load(write_glb(GEOMETRIES[_i].changes));
    ck_assert_uint_eq(model.asset.triangle_count, GEOMETRIES[_i].triangles);
    ck_assert_uint_eq(model.asset.point_count, GEOMETRIES[_i].points);
    EXPECT_VEC3(models_box(&model).min, GEOMETRIES[_i].box.min, 1e-6);
    EXPECT_VEC3(models_box(&model).max, GEOMETRIES[_i].box.max, 1e-6);
    ck_assert(GEOMETRIES[_i].warning ? models_warns(&model, GEOMETRIES[_i].warning)
                                     : model.warning_count == 0);
    model_free(&model);
}

START_TEST(strips_and_fans_wind_as_specified)
{
    static const int CORNERS[2][6] = {{0, 1, 2, 1, 3, 2}, {1, 2, 0, 2, 3, 0}};
    Model model = models_load(write_glb(_i == 0 ? PRIMITIVE(",'mode':5") : PRIMITIVE(",'mode':6")));
    const Mesh *mesh = &model.asset.submeshes[0].mesh;
    ck_assert_uint_eq(mesh->triangle_count, 2);
    for (int i = 0; i < 6; i++)
        EXPECT_VEC3(mesh_corner(mesh, (uint32_t)i / 3, i % 3),
                    vec3_from_floats(DATA.positions + 3 * (size_t)CORNERS[_i][i]), 0);
    model_free(&model);
}

START_TEST(lines_loops_and_strips_join_as_specified)
{
    static const char *const MODES[] = {PRIMITIVE(",'mode':1"), PRIMITIVE(",'mode':2"),
                                        PRIMITIVE(",'mode':3")};
    static const char *const ENDS[] = {"0123", "01122330", "011223"};
    Model model = models_load(write_glb(MODES[_i]));
    ck_assert_uint_eq(2 * model.asset.line_count, strlen(ENDS[_i]));
    for (size_t i = 0; ENDS[_i][i]; i++)
        EXPECT_VEC3(mesh_corner_at(&model.asset.submeshes[0].mesh, i),
                    vec3_from_floats(DATA.positions + 3 * (size_t)(ENDS[_i][i] - '0')), 0);
    model_free(&model);
}

START_TEST(a_primitive_takes_only_the_vertices_that_it_uses)
{
    Model model = models_load(
        write_glb(PRIMITIVE(",'indices':1},{'attributes':{'POSITION':0,'NORMAL':0},'indices':5")));
    const Mesh *mesh = &model.asset.submeshes[1].mesh;
    ck_assert_uint_eq(mesh->vertex_count, 3);
    EXPECT_VEC3(vec3_from_floats(mesh->normals + 6), vec3(0, 3, 0), 0);
    ck_assert_double_eq_tol(models_area(&model), 9, 1e-9);
    model_free(&model);
}

START_TEST(buffers_come_from_uris)
{
    static const char *const URIS[] = {
        "caf%C3%A9%20data.bin",
        "100%25.bin",
        "data:application/"
        "octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAAAAAAAQAAAQEAAAAAAAAAAAAAAAAAAAIA/"
        "AAAAAAAAAAAAAIA/AACAPwAAgD8AAQICAQMJCQ==",
    };
    models_write("café data.bin", &DATA, sizeof DATA);
    models_write("100%25.bin", &DATA, sizeof DATA);
    char changes[512];
    snprintf(changes, sizeof changes, "'buffers':[{'uri':'%s'}]", URIS[_i]);
    char *json = make_json(changes);
    Buffer text = {0};
    buffer_printf(&text, "\xEF\xBB\xBF\r\n%s\r\n", json);
    Model model = models_load_bytes("no extension", text.bytes, text.length);
    ck_assert_str_eq(model.format, "gltf");
    ck_assert_double_eq_tol(models_area(&model), 6, 1e-9);
    model_free(&model);
    buffer_free(&text);
    free(json);
}

#define MESHOPT(members)                                                                           \
    "'bufferViews':[{'extensions':{'KHR_meshopt_compression':{'buffer':0,'byteLength':48,"         \
    "'byteStride':12,'count':4,'mode':'ATTRIBUTES'" members "}}}]," PRIMITIVE("")

static const struct {
    const char *changes, *cause;
} ERRORS[] = {
    {"'asset':null", "not glTF"},
    {"'asset':{'version':'3.0'}", "version 3.0"},
    {"'extensionsRequired':['KHR_mesh_quantization','ACME_sparkle']", "ACME_sparkle"},
    {"'scene':1", "no scenes[1]"},
    {"'scenes':[{}]", "no triangles"},
    {"'scenes':[{'nodes':[-1]}]", "\"nodes\""},
    {"'nodes':[{'mesh':1}]", "no meshes[1]"},
    {"'nodes':[{'mesh':0,'scale':[1,1]}]", "\"scale\" is not 3 numbers"},
    {"'nodes':[{'children':[1]},{'mesh':0,'children':[0]}]", "cycle"},
    {"'scenes':null,'nodes':[{'mesh':0,'children':[0]}]", "cycle"},
    {"'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
     "{'attributes':{'TRANSLATION':0,'SCALE':4}}}}]",
     "differ in count"},
    {PRIMITIVE(",'mode':7"), "mode 7"},
    {PRIMITIVE(",'indices':99"), "no accessors[99]"},
    {PRIMITIVE(",'indices':1,'attributes':{'POSITION':4}"), "index 3, but there are only 3"},
    {PRIMITIVE(",'attributes':{'POSITION':0,'NORMAL':4}"), "NORMAL has 3 elements"},
    {PRIMITIVE(",'attributes':{'POSITION':2}"), "VEC3 is needed"},
    {POSITIONS(",'count':5"), "do not fit"},
    {POSITIONS(",'count':2000000000"), "do not fit"},
    {POSITIONS(",'count':4294967300"), "limit"},
    {POSITIONS(",'count':1e300"), "\"count\""},
    {POSITIONS(",'count':3.5"), "\"count\""},
    {POSITIONS(",'byteOffset':4"), "do not fit"},
    {POSITIONS(",'byteOffset':-4"), "\"byteOffset\""},
    {POSITIONS(",'componentType':5130"), "componentType 5130"},
    {POSITIONS(",'bufferView':3"), "stride of 8"},
    {"'accessors':[{'componentType':5126,'type':'VEC3','count':1e9}]," PRIMITIVE(""), "limit"},
    {"'accessors':[{'componentType':5126,'type':'VEC3','count':3e6}]," PRIMITIVE(
         ",'attributes':{'POSITION':0,'NORMAL':0}"),
     "elements without a buffer view"},
    {SPARSE(5, 0), "count of 5"},
    {SPARSE(1, 6), "index 9 is out of range"},
    {SPARSE(2, 7), "do not fit"},
    {"'bufferViews':[{'buffer':0,'byteOffset':100,'byteLength':48}]," PRIMITIVE(""), "offset 148"},
    {"'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':1e9}]," PRIMITIVE(""), "stride"},
    {"'buffers':[{'uri':'absent.bin'}]", "absent.bin"},
    {"'buffers':[{'uri':'.'}]", "regular file"},
    {"'buffers':[{'uri':'data:;base64,AA*A'}]", "not base64"},
    {"'buffers':[{'uri':'data:;base64'}]", "no comma"},
    {"'buffers':[{'uri':'data:,'}]", "has 0 bytes"},
    {MATERIAL(BASE("'baseColorFactor':'red'")), "materials[0]"},
    {MESHOPT(",'count':1e9"), "cannot hold"},
    {MESHOPT(",'byteLength':999"), "offset 999"},
    {MESHOPT(",'filter':'SEPIA'"), "SEPIA"},
    {MESHOPT(""), "meshopt"},
};

START_TEST(an_error_names_its_cause)
{
    const char *refusal = models_refusal(write_glb(ERRORS[_i].changes));
    EXPECT_CONTAINS(refusal, ERRORS[_i].cause);
}

/* Each node but the last lists the next `width` times. */
static const char *write_chain(int length, int width, const char *last)
{
    Buffer nodes = {0};
    buffer_append_text(&nodes, "'nodes':[");
    for (int i = 1; i < length; i++) {
        buffer_printf(&nodes, "{'children':[%d", i);
        for (int j = 1; j < width; j++)
            buffer_printf(&nodes, ",%d", i);
        buffer_append_text(&nodes, "]},");
    }
    buffer_printf(&nodes, "%s]%c", last, '\0');
    const char *path = write_glb(nodes.bytes);
    buffer_free(&nodes);
    return path;
}

/* Both axles use the one wheel. */
static const char CAR[] =
    "'nodes':[{'name':'car','translation':[10,0,0],'children':[1,2,4]},"
    "{'name':'front','translation':[0,5,0],'children':[3]},{'name':'rear','children':[3]},"
    "{'name':'wheel','mesh':0},{'name':'camera'}]";

START_TEST(nodes_keep_their_names_parents_and_local_transforms)
{
    Model model = models_load(write_glb(CAR));
    const Node *nodes = model.asset.nodes;
    ck_assert_str_eq(models_nodes(&model), "car front<0 wheel<1* rear<0 wheel<3* camera<0");
    ck_assert_uint_eq(nodes[2].name, nodes[4].name);
    ck_assert_uint_eq(nodes[2].flags, ITEM_OBJECT);
    EXPECT_VEC3(mat4_row(&nodes[1].transform, 3), vec3(0, 5, 0), 1e-12);
    EXPECT_VEC3(model.asset.bounds.max, vec3(12, 8, 0), 1e-6);
    model_free(&model);
}

START_TEST(gpu_instances_are_children_and_merging_keeps_both_trees)
{
    Model whole = models_load(
        write_glb("'nodes':[{'name':'row','mesh':0,"
                  "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':4}}}}]"));
    Model part = models_load(write_glb(CAR));
    Error error;
    ck_assert(model_merge(&whole, &part, &error));
    ck_assert_str_eq(models_nodes(&whole),
                     "row <0* <0* <0* car front<4 wheel<5* rear<4 wheel<7* camera<4");
    ck_assert_uint_eq(whole.asset.nodes[6].first_submesh, 1);
    EXPECT_VEC3(whole.asset.bounds.max, models_box(&whole).max, 1e-6);
    model_free(&whole);
}

START_TEST(a_node_whose_transform_overflows_is_left_empty)
{
    Model model = models_load(write_glb("'nodes':[{'name':'a','mesh':0,'children':[1]},"
                                        "{'name':'b','scale':[1e200,1,1],'children':[2]},{'name':'"
                                        "c','scale':[1e200,1,1],'mesh':0}]"));
    ck_assert_str_eq(models_nodes(&model), "a* b<0 c<1");
    ck_assert_uint_eq(model.asset.triangle_count, 2);
    ck_assert(models_warns(&model, "transform is not finite"));
    model_free(&model);
}

/* A million empty nodes come first, so the last two are past the limit on the tree. */
START_TEST(a_huge_tree_keeps_its_meshes_in_place)
{
    Buffer nodes = {0};
    buffer_append_text(&nodes, "'scenes':[{'nodes':[0,20]}],'nodes':[");
    for (int i = 1; i < 20; i++)
        buffer_printf(&nodes, "{'children':[%d,%d]},", i, i);
    buffer_printf(&nodes, "{},{'translation':[10,0,0],'children':[21]},{'name':'last','mesh':0}]%c",
                  '\0');
    Model model = models_load(write_glb(nodes.bytes));
    const Asset *asset = &model.asset;
    ck_assert_uint_eq(asset->node_count, MODEL_MAX_TREE_NODES + 1);
    ck_assert_str_eq(asset_node_name(asset, &asset->nodes[MODEL_MAX_TREE_NODES]), "last");
    EXPECT_VEC3(asset->bounds.max, vec3(12, 3, 0), 1e-6);
    model_free(&model);
    buffer_free(&nodes);
}

START_TEST(trees_have_limits)
{
    Model model = models_load(write_chain(MODEL_MAX_DEPTH, 1, "{'mesh':0}"));
    ck_assert_uint_eq(model.asset.triangle_count, 2);
    model_free(&model);
    EXPECT_CONTAINS(models_refusal(write_chain(MODEL_MAX_DEPTH + 1, 1, "{'mesh':0}")), "deep");
    EXPECT_CONTAINS(models_refusal(write_chain(60, 2, "{'mesh':0}")), "1000000 instances");
    EXPECT_CONTAINS(models_refusal(write_chain(60, 2, "{}")), "instances of nodes");
}

START_TEST(bad_json_is_refused_with_its_line)
{
    EXPECT_CONTAINS(models_refusal(models_write_text("a.gltf", "{\n\"asset\":{},\n]")),
                    "a.gltf:3: bad JSON");
}

START_TEST(truncation_is_safe)
{
    Buffer glb = make_glb(TEXTURED(""));
    EXPECT_CONTAINS(models_refusal(models_write("cut.glb", glb.bytes, glb.length - 1)),
                    "truncated");
    models_try_truncations("cut.glb", glb.bytes, glb.length);
    buffer_free(&glb);
}

START_TEST(only_an_inside_out_one_sided_mesh_has_its_back_faces_culled)
{
    static const uint8_t TETRAHEDRON[] = {
        0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, /* corners */
        0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, /* facing out */
        0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2, /* facing in */
    };
    models_write("shell.bin", TETRAHEDRON, sizeof TETRAHEDRON);
    char changes[512];
    snprintf(changes, sizeof changes,
             "'buffers':[{'uri':'shell.bin'}],'bufferViews':[{'buffer':0,'byteLength':36}],"
             "'accessors':[{'bufferView':0,'componentType':5121,'count':4,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':%d,'componentType':5121,'count':12,'type':'SCALAR'}],"
             "'materials':[{'doubleSided':%s}]," PRIMITIVE(",'indices':1,'material':0"),
             _i == 0 ? 12 : 24, _i == 1 ? "true" : "false");
    Model model = models_load(write_glb(changes));
    ck_assert_int_eq(model.asset.submeshes[0].material.two_sided, _i < 2);
    model_free(&model);
}

/* One box: packed by gltfpack -c, packed by draco_encoder, and as glTF 1. */
static const char *const FOR_THE_HELPER[] = {
#ifdef HAVE_MESHOPT
    "tests/data/gltf/box_meshopt.glb",
#endif
#ifdef HAVE_DRACO
    "tests/data/gltf/box_draco.gltf",
#endif
#ifdef HAVE_ASSIMP
    "tests/data/gltf/box_version_1.gltf",
#endif
    NULL,
};

START_TEST(the_helper_reads_compressed_and_old_files)
{
    Model model = models_load(suite_source_path(FOR_THE_HELPER[_i]));
    ck_assert_uint_eq(model.asset.triangle_count, 12);
    EXPECT_VEC3(models_box(&model).min, vec3(0.5, -1.25, 0.25), 1e-3);
    EXPECT_VEC3(models_box(&model).max, vec3(2, 1.25, 3.75), 1e-3);
    ck_assert_double_eq_tol(models_area(&model), 35.5, 0.02);
    ck_assert_str_eq(models_colors(&model), "ff0000");
    model_free(&model);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, geometry_is_placed_as_the_file_says, 0, ARRAY_LENGTH(GEOMETRIES));
    tcase_add_loop_test(tests, strips_and_fans_wind_as_specified, 0, 2);
    tcase_add_loop_test(tests, lines_loops_and_strips_join_as_specified, 0, 3);
    tcase_add_test(tests, a_primitive_takes_only_the_vertices_that_it_uses);
    tcase_add_loop_test(tests, buffers_come_from_uris, 0, 3);
    tcase_add_loop_test(tests, an_error_names_its_cause, 0, ARRAY_LENGTH(ERRORS));
    tcase_add_loop_test(tests, only_an_inside_out_one_sided_mesh_has_its_back_faces_culled, 0, 3);
    tcase_add_test(tests, nodes_keep_their_names_parents_and_local_transforms);
    tcase_add_test(tests, gpu_instances_are_children_and_merging_keeps_both_trees);
    tcase_add_test(tests, a_node_whose_transform_overflows_is_left_empty);
    tcase_add_test(tests, a_huge_tree_keeps_its_meshes_in_place);
    tcase_add_test(tests, trees_have_limits);
    tcase_add_test(tests, bad_json_is_refused_with_its_line);
    tcase_add_test(tests, truncation_is_safe);
    tcase_add_loop_test(tests, the_helper_reads_compressed_and_old_files, 0,
                        ARRAY_LENGTH(FOR_THE_HELPER) - 1);
}

#else

START_TEST(the_missing_library_is_named)
{
    EXPECT_CONTAINS(models_refusal(models_sample("glb_quantized.glb")), "jansson");
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, the_missing_library_is_named);
}

#endif
