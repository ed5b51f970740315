/* 3MF packages, which the tests zip themselves. */
#include "base/buffer.h"
#include "config.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#if defined(HAVE_ZIP) && defined(HAVE_EXPAT)

#include <stdio.h>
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

/* Names alternate with contents. */
static const char *pack(const char *const *parts)
{
    const char *path = models_write_text("package", "");
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *parts; parts += 2)
        ck_assert_int_ge(zip_file_add(archive, parts[0],
                                      zip_source_buffer(archive, parts[1], strlen(parts[1]), 0), 0),
                         0);
    ck_assert_int_eq(zip_close(archive), 0);
    return path;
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
    ck_assert_uint_eq(model.scene.shape_count, 1);
    ck_assert_uint_eq(model.scene.triangle_count, 2);
    EXPECT_VEC3(models_box(&model).min, vec3(-2, 0, 0), 1e-6);
    EXPECT_VEC3(models_box(&model).max, vec3(11, 11, 5), 1e-6);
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
    ck_assert_uint_eq(model.scene.triangle_count, 1);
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
    tcase_add_test(tests, colours_come_from_objects_triangles_and_corners);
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
