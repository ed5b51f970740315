/* 3MF packages, which the tests zip themselves. */
#include "base/buffer.h"
#include "config.h"
#include "scene/measure/mesh_stats.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#if defined(HAVE_ZIP) && defined(HAVE_EXPAT)

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <zip.h>

#define ROOT "3D/3dmodel.model"
#define MODEL(resources, items)                                                                    \
    "<model><resources>" resources "</resources>\n<build>" items "</build></model>"
#define MESH(triangles)                                                                            \
    "<mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"                       \
    "<vertex x='0' y='2' z='0'/></vertices><triangles>" triangles "</triangles></mesh>"
#define TRIANGLE(properties) "<triangle v1='0' v2='1' v3='2' " properties "/>"
#define OBJECT(id, body) "<object id='" #id "'>" body "</object>"
#define ITEM(id) "<item objectid='" #id "'/>"
#define COMPONENT(id) "<component objectid='" #id "'/>"
#define PACK(...) pack((const char *const[]){__VA_ARGS__, NULL})

/* A PNG one texel wide, from its colours as "RRGGBBAA", top first and separated by spaces. */
static zip_source_t *png_source(zip_t *archive, const char *colors)
{
    Pixel texels[8];
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 1, .format = PNG_FORMAT_RGBA};
    for (char *end; *colors; colors = end)
        texels[image.height++] = __builtin_bswap32((uint32_t)strtoul(colors, &end, 16));
    png_alloc_size_t size = 1024;
    void *bytes = malloc(size);
    ck_assert(png_image_write_to_memory(&image, bytes, &size, 0, texels, 0, NULL));
    return zip_source_buffer(archive, bytes, size, 1);
}

/* Names alternate with contents, which for a .png part are as png_source() takes them. */
static const char *pack(const char *const *parts)
{
    const char *path = models_write_text("package", "");
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *parts; parts += 2) {
        zip_source_t *source = strstr(parts[0], ".png")
                                   ? png_source(archive, parts[1])
                                   : zip_source_buffer(archive, parts[1], strlen(parts[1]), 0);
        ck_assert_int_ge(zip_file_add(archive, parts[0], source, 0), 0);
    }
    ck_assert_int_eq(zip_close(archive), 0);
    return path;
}

/* `warning` is part of one that must be given, or NULL if there must be none. */
static void expect_colors(const char *path, const char *colors, const char *warning)
{
    Model model = models_load(path);
    ck_assert_str_eq(models_colors(&model), colors);
    ck_assert(warning ? models_warns(&model, warning) : model.warning_count == 0);
    model_free(&model);
}

static void expect_refusal(const char *root, const char *cause)
{
    const char *error = models_refusal(PACK(ROOT, root));
    EXPECT_CONTAINS(error, cause);
}

START_TEST(relationships_parts_and_transforms_are_followed)
{
    Model model = models_load(PACK(
        "_rels/.rels",
        "<Relationships><Relationship Target='/Top.Model' "
        "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>",
        "top.model",
        "\xEF\xBB\xBF<model unit='inch'><resources><object id='1'><components>"
        "<component p:path='/other.model' objectid='1' transform='1 0 0 0 1 0 0 0 1 10 0 0'/>"
        "</components></object></resources><build>" ITEM(
            1) "<item objectid='1' transform='0 1 0 -1 0 0 0 0 1 0 0 5'/></build></model>",
        "other.model", MODEL(OBJECT(1, MESH(TRIANGLE(""))), ITEM(1))));
    ck_assert_str_eq(model.format, "3mf");
    ck_assert_int_eq(model.up, AXIS_Z);
    ck_assert_double_eq(model.unit, 0.0254);
    ck_assert_uint_eq(model.asset.submesh_count, 1);
    ck_assert_uint_eq(model.asset.triangle_count, 2);
    EXPECT_VEC3(models_box(&model).min, vec3(-2, 0, 0), 1e-6);
    EXPECT_VEC3(models_box(&model).max, vec3(11, 11, 5), 1e-6);
    model_free(&model);
}

START_TEST(items_and_components_are_nodes_with_their_objects_names)
{
    /* clang-format off */
    Model model = models_load(PACK(ROOT, MODEL(
        "<object id='1' name='leg'>" MESH(TRIANGLE("")) "</object>"
        "<object id='2' name='table'><components>" COMPONENT(1)
        "<component objectid='1' transform='1 0 0 0 1 0 0 0 1 7 0 0'/></components></object>"
        "<object id='3' name='far'><mesh><vertices><vertex x='5000' y='0' z='0'/>"
        "<vertex x='5001' y='0' z='0'/><vertex x='5000' y='2' z='0'/></vertices>"
        "<triangles>" TRIANGLE("") "</triangles></mesh></object>",
        "<item objectid='2' transform='1 0 0 0 1 0 0 0 1 0 0 5'/>" ITEM(3))));
    /* clang-format on */
    const Node *nodes = model.asset.nodes;
    ck_assert_str_eq(models_nodes(&model), "table leg<0* leg<0* far <3*");
    ck_assert_uint_eq(nodes[1].name, nodes[2].name);
    EXPECT_VEC3(mat4_row(&nodes[2].transform, 3), vec3(7, 0, 0), 1e-12);
    EXPECT_VEC3(model.asset.bounds.max, vec3(5001, 2, 5), 1e-6);
    model_free(&model);
}

START_TEST(colours_come_from_objects_triangles_and_corners)
{
#define COLORED(triangles)                                                                         \
    MODEL("<basematerials id='5'><base displaycolor='#111111'/><base displaycolor='#FF0000FF'/>"   \
          "</basematerials><m:colorgroup id='6'><m:color color='#00ff00'/><m:color "               \
          "color='#0000ff'/>"                                                                      \
          "</m:colorgroup><object id='1' pid='5' pindex='1'>" MESH(triangles) "</object>",         \
          ITEM(1))
    static const char *const CASES[][2] = {
        {COLORED(TRIANGLE("")), "ff0000"},
        {COLORED(TRIANGLE("") TRIANGLE("pid='6' p1='1'")), "0000ff,ff0000"},
        {COLORED(TRIANGLE("pid='6' p1='0' p2='1' p3='0'")), "0000ff,00ff00"},
        {COLORED(TRIANGLE("p1='0'") TRIANGLE("pid='9' p1='0'")), "111111,cccccc"},
    };
    for (int i = 0; i < 4; i++) {
        Model model = models_load(PACK(ROOT, CASES[i][0]));
        ck_assert_str_eq(models_colors(&model), CASES[i][1]);
        ck_assert_int_eq(models_warns(&model, "grey"), i == 3);
        model_free(&model);
    }
}

START_TEST(only_base_materials_are_translucent)
{
#define ONE_COLOR(group) MODEL(group OBJECT(1, MESH(TRIANGLE("pid='5' p1='0'"))), ITEM(1))
    Model model = models_load(
        PACK(ROOT, ONE_COLOR("<m:colorgroup id='5'><m:color color='#FF000033'/></m:colorgroup>")));
    ck_assert_int_eq(model.asset.submeshes[0].material.alpha_mode, ALPHA_OPAQUE);
    ck_assert_float_eq(model.asset.submeshes[0].material.transparency, 0);
    model_free(&model);
    model = models_load(PACK(
        ROOT, ONE_COLOR("<basematerials id='5'><base displaycolor='#FF000033'/></basematerials>")));
    ck_assert_int_eq(model.asset.submeshes[0].material.alpha_mode, ALPHA_BLEND);
    ck_assert_float_eq_tol(model.asset.submeshes[0].material.transparency, 0.8F, 1e-6F);
    model_free(&model);
}

/* Group 4 has coordinates in the top and the bottom texel of a.png, and above it. */
#define LAYERED(tiling, more, triangles)                                                           \
    MODEL("<basematerials id='2'><base displaycolor='#00FF00'/><base "                             \
          "displaycolor='#0000FF'/></basematerials>"                                               \
          "<m:texture2d id='3' path='/3D/a.png' " tiling "/><m:texture2dgroup id='4' texid='3'>"   \
          "<m:tex2coord u='0.5' v='0.75'/><m:tex2coord u='0.5' v='0.25'/><m:tex2coord u='0.5' "    \
          "v='1.2'/></m:texture2dgroup>"                                                           \
          "<m:colorgroup id='5'><m:color color='#FFFF00'/><m:color "                               \
          "color='#FF000080'/></m:colorgroup>" more                                                \
          "<object id='1' pid='2' pindex='0'>" MESH(triangles) "</object>",                        \
          ITEM(1))
#define MULTI(attributes, indices)                                                                 \
    LAYERED("",                                                                                    \
            "<m:multiproperties id='6' " attributes "><m:multi pindices='" indices                 \
            "'/></m:multiproperties>",                                                             \
            TRIANGLE("pid='6' p1='0'"))

START_TEST(textures_and_layers_give_colours)
{
    /* Half of full intensity is 0xbc in sRGB. */
    static const char *const CASES[][3] = {
        {LAYERED("", "", TRIANGLE("pid='4' p1='0'")), "ff00ff"},
        {LAYERED("", "", TRIANGLE("pid='4' p1='0' p2='1' p3='0'") TRIANGLE("")),
         "00ff00,123456,ff00ff"},
        {LAYERED("tilestylev='none'", "", TRIANGLE("pid='4' p1='0' p2='1' p3='2'")),
         "00ff00,123456,ff00ff"},
        {LAYERED("", "", TRIANGLE("pid='4' p1='3'")), "b8b8b8", "missing"},
        {MULTI("pids='2 4'", "1"), "ff00ff"},
        {MULTI("pids='2 4'", "1 1"), "0000ff"},
        {MULTI("pids='5 4' blendmethods='multiply'", "0 0"), "ff0000"},
        {MULTI("pids='2 4' blendmethods='multiply'", "0 0"), "ff00ff"},
        {MULTI("pids='2 5'", "0 1"), "bcbb00"},
        {MULTI("pids='4 5'", "0 0"), "ffff00"},
        {MULTI("pids='4 4'", "0 1"), "ff00ff", "layered textures"},
        {MULTI("pids='6 5'", "0 0"), "ffff00", "missing"},
        {LAYERED("",
                 "<m:compositematerials id='6' matid='2' matindices='1 0'><m:composite values='0.4 "
                 "0.1'/></m:compositematerials>",
                 TRIANGLE("pid='6' p1='0'")),
         "0033cc"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        expect_colors(PACK(ROOT, CASES[i][0], "3D/a.png", "FF00FFFF 12345600"), CASES[i][1],
                      CASES[i][2]);
    expect_colors(PACK(ROOT, CASES[0][0]), "b8b8b8", "missing texture: /3D/a.png");
}

START_TEST(tile_styles_become_wrapping)
{
    Model model = models_load(PACK(ROOT,
                                   LAYERED("tilestyleu='mirror' tilestylev='clamp'", "",
                                           TRIANGLE("pid='4' p1='0'") TRIANGLE("pid='4' p1='1'")),
                                   "3D/a.png", "FF0000FF"));
    ck_assert_uint_eq(model.asset.texture_count, 1);
    ck_assert_int_eq(model.asset.textures[0]->wrap_u, WRAP_MIRROR);
    ck_assert_int_eq(model.asset.textures[0]->wrap_v, WRAP_CLAMP);
    model_free(&model);
}

START_TEST(foreign_namespaces_are_ignored)
{
    Model model = models_load(PACK(
        ROOT, "<model xmlns='http://schemas.microsoft.com/3dmanufacturing/core/2015/02' "
              "xmlns:a='urn:a' a:unit='inch'>"
              "<resources><a:list><a:item/><object/></a:list><list xmlns='urn:b'><item/></list>"
              "<object xmlns:id='urn:c' a:id='9' id='1'>" MESH("<a:triangle/>" TRIANGLE(
                  "")) "</object></resources>"
                       "<build><a:item "
                       "xmlns:a='http://schemas.microsoft.com/3dmanufacturing/core/2015/02' "
                       "objectid='1'/><a:item/>"
                       "<item a:transform='1' a:path='/lost' objectid='1'/></build></model>"));
    ck_assert_uint_eq(model.asset.triangle_count, 2);
    ck_assert_double_eq(model.unit, 0.001);
    model_free(&model);
}

static const char PRUSA_CONFIG[] = "; default_filament_colour = #111111\n"
                                   "; extruder_colour = \"\";#00FF00;\"\"\n"
                                   "; filament_colour = #FF0000;#222222;#0000FF\n";
#define PRUSA_COLORS "Metadata/Slic3r_PE.config", PRUSA_CONFIG

START_TEST(prusaslicer_objects_and_volumes_have_filaments)
{
    static const char ROOT_PART[] =
        MODEL(OBJECT(1, MESH(TRIANGLE("") TRIANGLE(""))) OBJECT(2, COMPONENT(1)), ITEM(1) ITEM(2));
    static const char VOLUMES[] =
        "<config><object id='1'><metadata type='object' key='extruder' value='3'/>"
        "<volume firstid='0' lastid='0'><metadata key='extruder' value='0'/></volume>"
        "<volume firstid='1' lastid='1'><metadata key='extruder' "
        "value='2'/></volume></object></config>";
    expect_colors(PACK(ROOT, ROOT_PART, PRUSA_COLORS), "ff0000", NULL);
    expect_colors(PACK(ROOT, ROOT_PART, PRUSA_COLORS, "Metadata/Slic3r_PE_model.config", VOLUMES),
                  "0000ff,00ff00", NULL);
}

#ifdef HAVE_JANSSON
START_TEST(bambu_parts_that_share_a_mesh_have_their_own_filaments)
{
#define EXTRUDER(number) "<metadata key='extruder' value='" #number "'/>"
    expect_colors(
        PACK(ROOT,
             MODEL(OBJECT(1, MESH(TRIANGLE(""))) OBJECT(2, COMPONENT(1) COMPONENT(1))
                       OBJECT(3, COMPONENT(1)),
                   ITEM(2) ITEM(3)),
             "Metadata/project_settings.config",
             "{\"filament_colour\": [\"#111111\", \"#FF0000\", \"#00FF0080\", \"#0000FF\"]}",
             "Metadata/model_settings.config",
             "<config><object id='2'>" EXTRUDER(2) "<part id='1'/><part id='1'>" EXTRUDER(
                 3) "</part></object>"
                    "<object id='3'>" EXTRUDER(4) "</object><plate>" EXTRUDER(
                        1) "</plate></config>"),
        "0000ff,00ff00,ff0000", NULL);
}

START_TEST(bambu_numbers_filaments_past_16_in_its_own_way)
{
    expect_colors(
        PACK(ROOT,
             MODEL(OBJECT(1, MESH(TRIANGLE("paint_color='EC'") TRIANGLE("paint_color='1FC'"))),
                   ITEM(1)),
             "Metadata/project_settings.config",
             "{\"filament_colour\": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, "
             "\"#000017\", 18, \"#000019\"]}"),
        "000017,000019", NULL);
}
#endif

/* The colour of the face of the first submesh that holds the point (x, y). */
static Pixel face_color_at(const Model *model, double x, double y)
{
    const Mesh *mesh = &model->asset.submeshes[0].mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        int inside = 0;
        for (int corner = 0; corner < 3; corner++)
            inside += vec3_triangle_normal(mesh_corner(mesh, i, corner),
                                           mesh_corner(mesh, i, (corner + 1) % 3), vec3(x, y, 0))
                          .z > 0;
        if (inside == 3)
            return mesh->face_colors[i];
    }
    return 0;
}

static const char *pack_painted(const char *code)
{
    char text[1024];
    ck_assert_int_lt(
        snprintf(text, sizeof text,
                 "<model xmlns:slic3rpe='http://schemas.slic3r.org/3mf/2017/06'><object id='1'>"
                 "<vertex x='0' y='0' z='0'/><vertex x='8' y='0' z='0'/><vertex x='0' y='8' "
                 "z='0'/><vertex x='0' y='0' z='-6'/>"
                 "<triangle v1='0' v2='1' v3='2' slic3rpe:mmu_segmentation='%s'/>"
                 "<triangle v1='1' v2='0' v3='3'/><triangle v1='2' v2='1' v3='3'/><triangle v1='0' "
                 "v2='2' v3='3'/>"
                 "</object>" ITEM(1) "</model>",
                 code),
        (int)sizeof text);
    return PACK(ROOT, text, PRUSA_COLORS);
}

/* Of the leaves, 0 is unpainted and so red here, 8 is green and 0C is blue. */
START_TEST(paint_splits_triangles_and_leaves_the_mesh_closed)
{
    static const double POINTS[4][2] = {{1, 0.5}, {6, 0.7}, {0.7, 6}, {3.1, 2.9}};
    static const char *const CASES[][2] = {
        {"8", "gggg"},        {"80C1", "ggbg"}, /* the side opposite the first corner */
        {"80C5", "bbgg"},                       /* the side opposite the second */
        {"80C02", "gbrr"},                      /* the two sides at the first corner */
        {"80C083", "gbrg"}, /* all three: the corners in order, and the middle */
        {"00080C13", "rrrg"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Model model = models_load(pack_painted(CASES[i][0]));
        char found[5] = {0};
        for (int point = 0; point < 4; point++) {
            Pixel color = face_color_at(&model, POINTS[point][0], POINTS[point][1]);
            for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
                if (pixel_channel(color, channel) == 255)
                    found[point] = "rgb"[channel];
        }
        ck_assert_str_eq(found, CASES[i][1]);
        MeshStats stats;
        Error error;
        DrawList list = models_flatten(&model);
        ck_assert(mesh_stats_measure(&list, &stats, &error) && stats.is_closed);
        draw_list_free(&list);
        ck_assert_double_eq_tol(stats.volume, 64, 1e-6);
        model_free(&model);
    }
}

START_TEST(paint_that_cannot_be_shown_is_a_warning)
{
    static const char *const MALFORMED[] = {"83", "C", "88", "G", "3333333333"};
    for (size_t i = 0; i < sizeof MALFORMED / sizeof *MALFORMED; i++)
        expect_colors(pack_painted(MALFORMED[i]), "ff0000", "malformed");
    expect_colors(pack_painted("08EC"), "ff0000", "colour is missing");
    expect_colors(PACK(ROOT, MODEL(OBJECT(1, MESH(TRIANGLE("paint_color='8'"))), ITEM(1))),
                  "b8b8b8", "no filament colours");
}

START_TEST(a_sliced_plate_is_refused_as_g_code)
{
    const char *error =
        models_refusal(PACK(ROOT, MODEL("", ""), "Metadata/plate_1.gcode", "G28\n"));
    EXPECT_CONTAINS(error, "G-code");
    expect_colors(PACK(ROOT, MODEL(OBJECT(1, MESH(TRIANGLE(""))), ITEM(1)),
                       "Metadata/plate_1.gcode", "G28\n"),
                  "b8b8b8", NULL);
}

START_TEST(what_a_slicer_does_not_print_is_left_out)
{
    Model model = models_load(PACK(
        ROOT,
        MODEL(OBJECT(1, MESH(TRIANGLE("") TRIANGLE("") TRIANGLE("")))
                  OBJECT(2, MESH(TRIANGLE(""))) "<object id='3' type='support'>" MESH(
                      TRIANGLE("")) "</object>" OBJECT(4, COMPONENT(1) COMPONENT(2) COMPONENT(3)),
              ITEM(4)),
        "Metadata/model_settings.config",
        "<config><object id='4'><part id='1' subtype='normal_part'/>"
        "<part id='2' subtype='modifier_part'/></object></config>",
        "Metadata/Slic3r_PE_model.config",
        "<config><object id='1'><volume firstid='0' lastid='0'>"
        "<metadata key='volume_type' value='ModelPart'/></volume><volume firstid='1' lastid='2'>"
        "<metadata key='volume_type' value='SupportBlocker'/></volume></object></config>"));
    ck_assert_uint_eq(model.asset.triangle_count, 1);
    ck_assert(models_warns(&model, "modifier"));
    model_free(&model);
}

START_TEST(errors_name_the_part_and_the_line)
{
    expect_refusal(MODEL(OBJECT(1, MESH("\n\n<triangle v1='0' v2='1' v3='3'/>")), ITEM(1)),
                   ROOT ":3: vertex index 3");
    expect_refusal(MODEL("", ITEM(7)), ROOT ":2: there is no object 7");
    expect_refusal(MODEL("", "<item objectid='1' p:path='/lost'/>"),
                   ":2: the part /lost is missing");
    expect_refusal(MODEL("", "<item objectid='1' transform='1 2'/>"), "not 12 numbers");
    expect_refusal(MODEL(OBJECT(1, "") OBJECT(1, ""), ""), "id 1 is used twice");
    expect_refusal(MODEL(OBJECT(1, COMPONENT(2)) OBJECT(2, COMPONENT(1)), ITEM(1)),
                   "object 1 contains itself");
    expect_refusal("<model>\n<resources>", ROOT ":2: broken XML");
    expect_refusal("<!DOCTYPE a [<!ENTITY b 'c'>]><model>&b;</model>", "DOCTYPE");
    const char *error = models_refusal(PACK("a.stl", "solid"));
    EXPECT_CONTAINS(error, "unpack it");
}

static void expect_tree_refused(int levels, int branches, const char *cause)
{
    Buffer text = {0};
    buffer_append_text(&text, "<model><resources>" OBJECT(0, MESH(TRIANGLE(""))));
    for (int level = 1; level <= levels; level++) {
        buffer_printf(&text, "<object id='%d'>", level);
        for (int i = 0; i < branches; i++)
            buffer_printf(&text, "<component objectid='%d'/>", level - 1);
        buffer_append_text(&text, "</object>");
    }
    buffer_printf(&text, "</resources><build><item objectid='%d'/></build></model>%c", levels, 0);
    expect_refusal(text.bytes, cause);
    buffer_free(&text);
}

START_TEST(trees_past_the_limits_are_refused)
{
    expect_tree_refused(100, 2, "limit of 1000000 instances");
    expect_tree_refused(300, 1, "deeper than the limit");
}

START_TEST(a_bomb_or_a_truncated_archive_is_refused)
{
    char bytes[1024];
    FILE *file = fopen(PACK(ROOT, MODEL(OBJECT(1, MESH(TRIANGLE(""))), ITEM(1))), "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    models_try_truncations("a.3mf", bytes, size);

    enum { TOP_BYTE_OF_SIZE = 27 }; /* in an entry of the zip's directory */
    ((char *)memmem(bytes, size, "PK\1\2", 4))[TOP_BYTE_OF_SIZE] = 0x7F;
    const char *error = models_refusal(models_write("a.3mf", bytes, size));
    EXPECT_CONTAINS(error, "unpacks to more than 64 MiB");
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, relationships_parts_and_transforms_are_followed);
    tcase_add_test(tests, items_and_components_are_nodes_with_their_objects_names);
    tcase_add_test(tests, colours_come_from_objects_triangles_and_corners);
    tcase_add_test(tests, only_base_materials_are_translucent);
    tcase_add_test(tests, textures_and_layers_give_colours);
    tcase_add_test(tests, tile_styles_become_wrapping);
    tcase_add_test(tests, foreign_namespaces_are_ignored);
    tcase_add_test(tests, prusaslicer_objects_and_volumes_have_filaments);
#ifdef HAVE_JANSSON
    tcase_add_test(tests, bambu_parts_that_share_a_mesh_have_their_own_filaments);
    tcase_add_test(tests, bambu_numbers_filaments_past_16_in_its_own_way);
#endif
    tcase_add_test(tests, paint_splits_triangles_and_leaves_the_mesh_closed);
    tcase_add_test(tests, paint_that_cannot_be_shown_is_a_warning);
    tcase_add_test(tests, a_sliced_plate_is_refused_as_g_code);
    tcase_add_test(tests, what_a_slicer_does_not_print_is_left_out);
    tcase_add_test(tests, errors_name_the_part_and_the_line);
    tcase_add_test(tests, trees_past_the_limits_are_refused);
    tcase_add_test(tests, a_bomb_or_a_truncated_archive_is_refused);
}

#else

START_TEST(the_missing_library_is_named)
{
    const char *error = models_refusal(models_sample("3mf_slicer_project.3mf"));
    EXPECT_CONTAINS(error, "needs libzip and expat");
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, the_missing_library_is_named);
}

#endif
