/* Clips, skins and morph targets in glTF files built here. JSON is written with ' for ", and the
 * expected values are worked out from the specification. */
#include "base/array.h"
#include "config.h"
#include "import/merge.h"
#include "scene/world.h"
#include "support/expect.h"
#include "support/models.h"
#include "support/suite.h"

#include <stdio.h>

#ifdef HAVE_JANSSON

#define HALF_ROOT 0.70710678F

typedef struct {
    const char *type;
    int count;
    float numbers[32];
} Accessor;

/* Each is in a view of its own. The last is replaced by some tests. */
static Accessor accessors[] = {
    /* 0: a triangle, and 1: its normals. */
    {"VEC3", 3, {1, 0, 0, 0, 2, 0, 0, 0, 3}},
    {"VEC3", 3, {1, 0, 0, 1, 0, 0, 1, 0, 0}},
    /* 2: times, and 3 to 6: keys. The second rotation is a quarter turn about z, negated. */
    {"SCALAR", 2, {1, 3}},
    {"VEC3", 2, {2, 2, 2, 6, 4, 2}},
    {"VEC4", 2, {0, 0, 0, 1, 0, 0, -HALF_ROOT, -HALF_ROOT}},
    {"VEC3", 6, {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 8, 0, 0, 0, 2, 9, 9, 9}},
    {"SCALAR", 4, {0, 0, 1, -2}},
    /* 7: joints, 8: their weights, and 9: inverse bind matrices, which scale by 2 and move. */
    {"VEC4", 3, {0, 1, 0, 0, 1, 0, 0, 0, 0, 7, 0, 0}},
    {"VEC4", 3, {1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}},
    {"MAT4", 2, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0,  0, 1,
                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}},
    {"SCALAR", 2, {0, 1}},
};
enum { LAST = ARRAY_LENGTH(accessors) - 1 };

/* 11: all zero, but for its first element, which is (2, 2, 2). */
#define SPARSE                                                                                     \
    "{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,"                           \
    "'indices':{'bufferView':6,'componentType':5125},'values':{'bufferView':3}}}"

#define MESH(attributes, members, weights)                                                         \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1" attributes "}" members       \
    "}]" weights "}]"
#define PLAIN MESH("", "", "")
#define INFLUENCES ",'JOINTS_0':7,'WEIGHTS_0':8"
#define TARGETS ",'targets':[{'POSITION':11,'NORMAL':11},{'POSITION':1}]"
#define MORPHED MESH("", TARGETS, ",'weights':[0.5,0]")
#define CLIP(node, path, interpolation, input, output)                                             \
    ",'animations':[{'name':'go','channels':[{'sampler':0,'target':{'node':" #node                 \
    ",'path':'" path "'}}],'samplers':[{'input':" #input ",'output':" #output                      \
    ",'interpolation':'" interpolation "'}]}]"
#define ONE_NODE ",'nodes':[{'mesh':0}]"
#define SKELETON                                                                                   \
    ",'nodes':[{'mesh':0,'skin':0,'translation':[100,0,0]},"                                       \
    "{'translation':[0,0,10],'children':[2]},{'translation':[0,5,0]}]"
#define SKIN ",'skins':[{'joints':[1,2],'inverseBindMatrices':9}]"
#define SKINNED MESH(INFLUENCES, "", "") SKELETON SKIN

static const char *write_file(const char *members)
{
    Buffer text = {0};
    models_write("data.bin", accessors, sizeof accessors);
    buffer_printf(&text,
                  "{'asset':{'version':'2.0'},'buffers':[{'uri':'data.bin','byteLength':%zu}],"
                  "'bufferViews':[",
                  sizeof accessors);
    for (size_t i = 0; i <= LAST; i++)
        buffer_printf(&text, "%s{'buffer':0,'byteOffset':%zu,'byteLength':128}", i ? "," : "",
                      i * sizeof(Accessor) + offsetof(Accessor, numbers));
    buffer_printf(&text, "],'accessors':[");
    for (size_t i = 0; i <= LAST; i++)
        buffer_printf(&text, "{'bufferView':%zu,'componentType':5126,'count':%d,'type':'%s'},", i,
                      accessors[i].count, accessors[i].type);
    buffer_printf(&text, SPARSE "],%s}", members);
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == '\'')
            text.bytes[i] = '"';
    const char *path = models_write("model.gltf", text.bytes, text.length);
    buffer_free(&text);
    return path;
}

/* In the file's own coordinates. A time that is negative stands for the rest pose. */
static World world_of(Model model, size_t clip, double seconds)
{
    Error error;
    World world = world_empty();
    world.bounds = model.asset.bounds;
    ck_assert(world_add_asset(&world, &model.asset, mat4_identity(), &error) &&
              world_update(&world, &error) &&
              world_choose_clip(&world, seconds < 0 ? WORLD_NO_CLIP : clip, &error));
    world_pose(&world, seconds);
    return world;
}

static Vec3 corner_of(const World *world, size_t item, int corner)
{
    const DrawItem *shown = &world_shown(world)->items[item];
    return mat4_transform_point(&shown->transform, mesh_corner(shown->mesh, 0, corner));
}

/* Where the triangle's first corner, (1, 0, 0), goes. The keys are at 1 and 3 seconds. */
static const struct {
    const char *members;
    double seconds;
    Vec3 corner;
} POSES[] = {
    {PLAIN ONE_NODE CLIP(0, "translation", "LINEAR", 2, 3), -1, {1, 0, 0}},
    {PLAIN ONE_NODE CLIP(0, "translation", "LINEAR", 2, 3), 0.5, {3, 2, 2}},
    {PLAIN ONE_NODE CLIP(0, "translation", "LINEAR", 2, 3), 1.5, {4, 2.5, 2}},
    {PLAIN ONE_NODE CLIP(0, "translation", "LINEAR", 2, 3), 7.5, {4, 2.5, 2}},
    {PLAIN ONE_NODE CLIP(0, "translation", "STEP", 2, 3), 2.9, {3, 2, 2}},
    {PLAIN ONE_NODE CLIP(0, "scale", "LINEAR", 2, 3), 2, {4, 0, 0}},
    /* A third of the quarter turn, the shorter way round. */
    {PLAIN ONE_NODE CLIP(0, "rotation", "LINEAR", 2, 4), 5.0 / 3, {0.8660254, 0.5, 0}},
    /* At t = 1/4 the basis is 27/32, 9/64, 5/32 and -3/64; tangents are times 2 seconds. */
    {PLAIN ONE_NODE CLIP(0, "translation", "CUBICSPLINE", 2, 5), 1.5, {2.125, -0.75, 0.3125}},
    /* What has no keys keeps its value, and a child follows its parent. */
    {PLAIN ",'nodes':[{'children':[1],'scale':[0,0,0],'rotation':[0,0,1,0]},{'mesh':0}]" CLIP(
         0, "scale", "STEP", 2, 3),
     0,
     {-2, 0, 0}},
    {PLAIN ",'nodes':[{'mesh':0,'matrix':[0,3,0,0,3,0,0,0,0,0,3,0,7,7,7,1]}]" CLIP(0, "translation",
                                                                                   "STEP", 2, 3),
     0,
     {2, 5, 2}},

    {MORPHED ONE_NODE, -1, {2, 1, 1}},
    {MORPHED ",'nodes':[{'mesh':0,'weights':[0,3]}]", -1, {4, 0, 0}},
    {MORPHED ONE_NODE CLIP(0, "weights", "LINEAR", 2, 6), 2, {1, 1, 1}},

    /* The first joint takes it to (2, 0, 10), and the second to (1, 4, 10). */
    {SKINNED, -1, {1.5, 2, 10}},
    {SKINNED ",'scenes':[{'nodes':[0]}]", -1, {1.5, 2, 10}},
    {SKINNED CLIP(0, "translation", "STEP", 2, 3), 0, {1.5, 2, 10}},
    {SKINNED CLIP(2, "translation", "STEP", 2, 3), 0, {2.5, 0.5, 11}},
    {MESH(INFLUENCES, "", "") SKELETON ",'skins':[{'joints':[1,2]}]", -1, {1, 2.5, 10}},
    {MESH(INFLUENCES ",'JOINTS_1':8,'WEIGHTS_1':8", "", "") SKELETON SKIN, -1, {1.25, 3, 10}},
    /* It is morphed to (2, 1, 1) first. */
    {MESH(INFLUENCES, TARGETS, ",'weights':[0.5,0]") SKELETON SKIN, -1, {3, 3.5, 11.5}},
};

START_TEST(a_vertex_goes_where_the_specification_says)
{
    World world = world_of(models_load(write_file(POSES[_i].members)), 0, POSES[_i].seconds);
    EXPECT_VEC3(corner_of(&world, 0, 0), POSES[_i].corner, 1e-5);
    Vec3 corner = corner_of(&world, 0, 0);
    EXPECT_VEC3(bounds_clamp(world.bounds, corner), corner, 0.01);
    world_free(&world);
}

START_TEST(normals_are_morphed_and_skinned)
{
    const char *members[] = {MORPHED ONE_NODE, SKINNED CLIP(1, "rotation", "LINEAR", 2, 4)};
    const Vec3 normals[] = {{2, 1, 1}, {1, 1, 0}};
    World world = world_of(models_load(write_file(members[_i])), 0, _i ? 2 : -1);
    Vec3 normal = vec3_from_floats(world_shown(&world)->items->mesh->normals);
    EXPECT_VEC3(vec3_normalize(normal), vec3_normalize(normals[_i]), 1e-6);
    world_free(&world);
}

START_TEST(nodes_that_share_a_mesh_deform_apart)
{
    const char *path =
        write_file(MORPHED ",'nodes':[{'mesh':0},{'mesh':0,'weights':[0,0]},{'mesh':0},{'mesh':0,"
                           "'weights':[1,0]}]" CLIP(2, "weights", "LINEAR", 2, 6));
    World world = world_of(models_load(path), 0, 2);
    const Vec3 corners[] = {{2, 1, 1}, {1, 0, 0}, {1, 1, 1}, {3, 2, 2}};
    for (size_t i = 0; i < ARRAY_LENGTH(corners); i++)
        EXPECT_VEC3(corner_of(&world, i, 0), corners[i], 1e-6);
    ck_assert_uint_eq(world_shown(&world)->moving_count, 1);
    world_free(&world);
}

START_TEST(merged_files_keep_their_clips)
{
    Error error;
    Model whole = models_load(write_file(MESH(INFLUENCES, TARGETS, ",'weights':[0.5,0]")
                                             SKELETON SKIN CLIP(0, "weights", "STEP", 2, 6)));
    Model part = models_load(write_file(MESH(INFLUENCES, TARGETS, "")
                                            SKELETON SKIN CLIP(2, "translation", "STEP", 2, 3)));
    ck_assert(model_merge(&whole, &part, &error));
    World world = world_of(whole, 1, 0);
    ck_assert_uint_eq(world_clip_count(&world), 2);
    ck_assert_str_eq(world_clip(&world, 1)->name, "go");
    ck_assert(world_clip(&world, 1)->seconds == 3);
    EXPECT_VEC3(corner_of(&world, 0, 0), vec3(3, 3.5, 11.5), 1e-6);
    EXPECT_VEC3(corner_of(&world, 1, 0), vec3(2.5, 0.5, 11), 1e-6);
    world_free(&world);
}

static const struct {
    const char *members, *cause;
    Accessor last;
} BAD_DATA[] = {
    {PLAIN ONE_NODE CLIP(0, "scale", "LINEAR", 10, 3), "back in time", {"SCALAR", 2, {2, 1}}},
    {PLAIN ONE_NODE CLIP(0, "scale", "LINEAR", 10, 3), "not finite", {"SCALAR", 2, {0, INFINITY}}},
    {PLAIN ONE_NODE CLIP(0, "scale", "LINEAR", 10, 3), "no keys", {"SCALAR", 0, {0}}},
    {PLAIN ONE_NODE CLIP(0, "scale", "CUBICSPLINE", 2, 3),
     .cause = "6 numbers where its 2 keys need 18"},
    {PLAIN ONE_NODE CLIP(0, "scale", "SMOOTH", 2, 3), .cause = "unknown interpolation"},
    {PLAIN ONE_NODE CLIP(0, "rotation", "STEP", 2, 3), .cause = "VEC4 is needed"},
    {PLAIN ONE_NODE CLIP(5, "scale", "STEP", 2, 3), .cause = "animations[0]: channels[0]"},
    {MESH(INFLUENCES, "", "") SKELETON ",'skins':[{'joints':[1]}]", .cause = "uses joint 1"},
    {MESH(INFLUENCES, "", "") SKELETON ",'skins':[{'joints':[]}]", .cause = "no joints"},
    {MESH(INFLUENCES, "", "") SKELETON ",'skins':[{'joints':[0,1,2],'inverseBindMatrices':9}]",
     .cause = "2 inverse bind matrices for 3 joints"},
    {MESH(",'JOINTS_0':7", "", "") SKELETON SKIN, .cause = "must come together"},
    {MESH(",'JOINTS_0':7,'WEIGHTS_0':10", "", "") SKELETON SKIN, "weight of -1", {"VEC4", 3, {-1}}},
    {MESH("", ",'targets':[{'POSITION':3}]", "") ONE_NODE, .cause = "2 elements for 3 vertices"},
    {MESH("", ",'targets':[{'POSITION':10}]", "") ONE_NODE, "not finite", {"VEC3", 3, {NAN}}},
    {MESH("", TARGETS, ",'weights':[1]") ONE_NODE, .cause = "morph targets of meshes[0]"},
};

static void expect_still_triangle(const char *members, const char *cause)
{
    Model model = models_load(write_file(members));
    ck_assert_int_eq(model.warning_count, 1);
    EXPECT_CONTAINS(model.warnings[0], cause);
    ck_assert_uint_eq(model.asset.animation.clip_count, 0);
    EXPECT_VEC3(bounds_size(model.asset.bounds), vec3(1, 2, 3), 0);
    model_free(&model);
}

START_TEST(bad_data_is_left_out_with_its_cause)
{
    if (BAD_DATA[_i].last.type)
        accessors[LAST] = BAD_DATA[_i].last;
    expect_still_triangle(BAD_DATA[_i].members, BAD_DATA[_i].cause);
}

START_TEST(a_bad_clip_leaves_the_skin_in_place)
{
    Model good = models_load(write_file(SKINNED));
    Model bad = models_load(write_file(SKINNED CLIP(1, "scale", "SMOOTH", 2, 3)));
    EXPECT_CONTAINS(bad.warnings[0], "left out all clips: animations[0]");
    EXPECT_VEC3(bad.asset.bounds.max, good.asset.bounds.max, 0);
    model_free(&good);
    model_free(&bad);
}

START_TEST(a_bad_mesh_is_refused_whatever_its_animation)
{
    const char *refusal = models_refusal(write_file(
        MESH(INFLUENCES, ",'indices':99", "") SKELETON SKIN CLIP(1, "scale", "SMOOTH", 2, 3)));
    EXPECT_CONTAINS(refusal, "meshes[0]");
}

START_TEST(limits_are_stated)
{
    static const struct {
        const char *start, *item, *end, *cause;
    } LISTS[] = {
        {PLAIN ONE_NODE ",'animations':[", "{}", "]", "4096 animation clips"},
        {MESH(INFLUENCES, "", "") SKELETON ",'skins':[{'joints':[", "1", "]}]", "4096 joints"},
        {"'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[", "{}", "]}]}]",
         "1024 morph targets"},
    };
    Buffer members = {0};
    for (int i = 0; i <= 4096; i++)
        buffer_printf(&members, "%s%s", i ? "," : LISTS[_i].start, LISTS[_i].item);
    buffer_printf(&members, "%s", LISTS[_i].end);
    expect_still_triangle(members.bytes, LISTS[_i].cause);
    buffer_free(&members);
}

#endif

void test_suite(TCase *tests)
{
#ifdef HAVE_JANSSON
    tcase_add_loop_test(tests, a_vertex_goes_where_the_specification_says, 0, ARRAY_LENGTH(POSES));
    tcase_add_loop_test(tests, normals_are_morphed_and_skinned, 0, 2);
    tcase_add_test(tests, nodes_that_share_a_mesh_deform_apart);
    tcase_add_test(tests, merged_files_keep_their_clips);
    tcase_add_loop_test(tests, bad_data_is_left_out_with_its_cause, 0, ARRAY_LENGTH(BAD_DATA));
    tcase_add_test(tests, a_bad_clip_leaves_the_skin_in_place);
    tcase_add_test(tests, a_bad_mesh_is_refused_whatever_its_animation);
    tcase_add_loop_test(tests, limits_are_stated, 0, 3);
#else
    (void)tests;
#endif
}
