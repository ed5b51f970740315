#include "reply.h"

#include "import/helper/draco.h"
#include "import/helper/geotiff.h"
#include "import/helper/import.h"
#include "import/helper/process.h"
#include "import/model.h"
#include "packing.h"

static const FuzzInput *override;

void reply_override(const FuzzInput *reply)
{
    override = reply;
}

static void append_image(Buffer *reply, const HelperImage *image, const void *bytes, size_t size)
{
    record_begin(reply, RECORD_IMAGE, sizeof *image + size);
    buffer_append(reply, image, sizeof *image);
    buffer_append(reply, bytes, size);
}

/* Of three vertices, and one triangle or none. */
static void append_submesh(Buffer *reply, HelperSubmesh submesh)
{
    static const float POSITIONS[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const uint32_t INDICES[3] = {0, 1, 2};
    static const float ATTRIBUTES[18] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1};
    submesh.vertex_count = 3;
    size_t size = helper_submesh_size(&submesh), indices = submesh.face_count * sizeof INDICES;
    record_begin(reply, RECORD_SUBMESH, size);
    buffer_append(reply, &submesh, sizeof submesh);
    buffer_append(reply, POSITIONS, sizeof POSITIONS);
    buffer_append(reply, INDICES, indices);
    buffer_append(reply, ATTRIBUTES, size - sizeof submesh - sizeof POSITIONS - indices);
}

static void append_geometry(Buffer *reply, uint32_t image)
{
    append_submesh(reply, (HelperSubmesh){.face_count = 1,
                                          .attributes = MESH_NORMALS | MESH_UVS | MESH_COLORS,
                                          .image = image,
                                          .is_tinted = true,
                                          .alpha_mode = ALPHA_MASK,
                                          .color = {1, 0.5F, 0},
                                          .opacity = 1,
                                          .cutoff = 0.5F});
    append_submesh(reply, (HelperSubmesh){.is_plain = true});
    for (uint32_t i = 0; i < 2; i++) {
        HelperNode node = {i, i, 1, mat4_translation(vec3(i, 0, 0))};
        record_begin(reply, RECORD_NODE, sizeof node + 4);
        buffer_append(reply, &node, sizeof node);
        buffer_append(reply, "name", 4);
    }
}

/* For the first submesh and node of append_geometry(). */
static void append_animation(Buffer *reply)
{
    static const struct {
        HelperInfluences head;
        InfluenceSet sets[3];
    } INFLUENCES = {{0, 1}, {{.weights = {1}}}};
    static const struct {
        HelperMorphTarget head;
        float positions[9];
    } TARGET = {.positions = {0, 0, 1}};
    static const struct {
        uint32_t node;
        float weight;
    } WEIGHTS = {0, 0.5F};
    static const struct {
        HelperChannel head;
        float times[2], weights[2];
    } CHANNEL = {{0, CHANNEL_WEIGHTS, 2}, {0, 1}, {0, 1}};
    record_append(reply, RECORD_INFLUENCES, &INFLUENCES, sizeof INFLUENCES);
    record_append(reply, RECORD_MORPH_TARGET, &TARGET, sizeof TARGET);
    record_begin(reply, RECORD_SKIN, sizeof(uint32_t) + sizeof(HelperJoint));
    buffer_append(reply, &(uint32_t){0}, sizeof(uint32_t));
    buffer_append(reply, &(HelperJoint){1, mat4_identity()}, sizeof(HelperJoint));
    record_append(reply, RECORD_WEIGHTS, &WEIGHTS, sizeof WEIGHTS);
    record_append(reply, RECORD_CLIP, "walk", 4);
    record_append(reply, RECORD_CHANNEL, &CHANNEL, sizeof CHANNEL);
}

void reply_make_model(Buffer *reply)
{
    static const Pixel TEXELS[2] = {0, ~0U};
    record_append(reply, RECORD_WARNING, "odd", 3);
    record_append(reply, RECORD_AXES, &(HelperAxes){0.01, AXIS_Z}, sizeof(HelperAxes));
    append_image(reply, &(HelperImage){.name = "paint.png", .mask = "holes.png"}, NULL, 0);
    append_image(reply, &(HelperImage){.width = 2, .height = 1}, TEXELS, sizeof TEXELS);
    append_image(reply, &(HelperImage){.wrap_u = WRAP_MIRROR}, PACKING_CLEAR_PNG,
                 sizeof PACKING_CLEAR_PNG);
    append_geometry(reply, 2);
    append_animation(reply);
    record_begin(reply, RECORD_END, 0);
}

static void append_still_model(Buffer *reply)
{
    append_geometry(reply, 0);
    record_begin(reply, RECORD_END, 0);
}

static void append_views(Buffer *reply, Message request)
{
    HelperView view;
    Message packed;
    while (message_take(&request, &view, sizeof view) &&
           message_split(&request, view.packed_size, &packed) && packed.size > 0) {
        size_t size = view.count * view.stride;
        record_begin(reply, RECORD_VIEW, size);
        for (size_t done = 0; done < size; done += packed.size)
            buffer_append(reply, packed.at, size - done < packed.size ? size - done : packed.size);
    }
    record_begin(reply, RECORD_END, 0);
}

static void append_draco_meshes(Buffer *reply, Message request)
{
    enum { FLOAT = 5126 };
    static const struct {
        HelperDracoMesh mesh;
        float positions[9];
        uint32_t indices[3];
    } TRIANGLE = {
        {3, 1, {[DRACO_POSITIONS] = {FLOAT, 3, false}}}, {0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 1, 2}};
    HelperDracoPrimitive primitive;
    Message packed;
    while (message_take(&request, &primitive, sizeof primitive) &&
           message_split(&request, primitive.packed_size, &packed))
        record_append(reply, RECORD_DRACO_MESH, &TRIANGLE, sizeof TRIANGLE);
    record_begin(reply, RECORD_END, 0);
}

void reply_make_geotiff(Buffer *reply)
{
    static const HelperGeotiff TAGS = {3,
                                       2,
                                       {30, 30},
                                       {0, 0, 0, 5e5, 5e6},
                                       .no_data = -1,
                                       .scale = 1,
                                       .keys = {1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32610}};
    static const float HEIGHTS[] = {0, 0, 50, 0, -1, 70};
    record_append(reply, RECORD_GEOTIFF_TAGS, &TAGS, sizeof TAGS);
    record_append(reply, RECORD_GEOTIFF_HEIGHTS, HEIGHTS, sizeof HEIGHTS);
    record_begin(reply, RECORD_END, 0);
}

static void append_pixels(Buffer *reply)
{
    static const struct {
        HelperPixels size;
        Pixel pixels[2];
    } IMAGE = {{2, 1}, {0, ~0U}};
    record_append(reply, RECORD_PIXELS, &IMAGE, sizeof IMAGE);
    record_begin(reply, RECORD_END, 0);
}

bool fake_helper_run(const HelperRun *run, Error *error) FUZZ_WRAP(helper_run);

bool fake_helper_run(const HelperRun *run, Error *error)
{
    if (override)
        return helper_read_reply(run, (Message){override->bytes, override->size}, 0, error);
    Buffer reply = {0};
    Message request = {run->request->bytes, run->request->length};
    if (run->job == HELPER_UNPACK)
        append_views(&reply, request);
    else if (run->job == HELPER_DRACO)
        append_draco_meshes(&reply, request);
    else if (run->job == HELPER_IMPORT)
        append_still_model(&reply);
    else
        append_pixels(&reply);
    bool ok = reply.failed || run->request->failed
                  ? error_out_of_memory(error)
                  : helper_read_reply(run, (Message){reply.bytes, reply.length}, 0, error);
    buffer_free(&reply);
    return ok;
}
