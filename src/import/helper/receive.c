#include "import/helper/receive.h"

#include "base/array.h"
#include "import/helper/receive_animation.h"
#include "import/image/texture_file.h"
#include "import/precision.h"
#include "math/scalar.h"

#include <stdlib.h>

typedef struct {
    const char *path;
    Model *model;
    TextureFiles files;
    ModelImage *images;
    size_t image_count, image_capacity;
    ModelParent *ancestors; /* the last node at each depth */
    size_t ancestor_count, ancestor_capacity;
} Receiver;

static bool take_axes(Model *model, Message body, Error *error)
{
    HelperAxes axes;
    if (!message_take(&body, &axes, sizeof axes) || axes.up >= AXIS_COUNT)
        return helper_refuse_reply(error);
    model->up = (Axis)axes.up;
    model->unit = isfinite(axes.unit) && axes.unit > 0 ? axes.unit : 0;
    return true;
}

static bool take_texels(Model *model, const HelperImage *sent, Message body, ModelImage *image,
                        Error *error)
{
    if (body.size / sizeof(Pixel) != (uint64_t)sent->width * sent->height)
        return error_set(error, "it cannot have %u by %u texels", sent->width, sent->height);
    if (!image_reserve(model, sent->width, sent->height, error))
        return false;
    Texture *texture = texture_create((int)sent->width, (int)sent->height, error);
    for (int y = 0; texture && y < (int)sent->height; y++)
        message_take(&body, texture_row(texture, 0, y), sent->width * sizeof(Pixel));
    ImageRecipe recipe = {.wrap_u = (Wrap)sent->wrap_u, .wrap_v = (Wrap)sent->wrap_v};
    return texture && image_add(model, texture, &recipe, image, error);
}

static ModelImage load_image(Receiver *receiver, const HelperImage *sent, Message body)
{
    Wrap wrap_u = (Wrap)sent->wrap_u, wrap_v = (Wrap)sent->wrap_v;
    if (body.size == 0)
        return texture_file_load_masked(&receiver->files, receiver->path,
                                        sent->name[0] ? sent->name : NULL,
                                        sent->mask[0] ? sent->mask : NULL, wrap_u, wrap_v);
    Error error;
    ModelImage image = {0};
    if (sent->width > 0
            ? take_texels(receiver->model, sent, body, &image, &error)
            : image_load(receiver->model, body.at, body.size, wrap_u, wrap_v, &image, &error))
        return image;
    model_warn(receiver->model, "left out an embedded texture: %s", error.text);
    return (ModelImage){0};
}

static bool take_image(Receiver *receiver, Message body, Error *error)
{
    HelperImage sent;
    if (!message_take(&body, &sent, sizeof sent) || sent.wrap_u > WRAP_MIRROR ||
        sent.wrap_v > WRAP_MIRROR || !memchr(sent.name, '\0', sizeof sent.name) ||
        !memchr(sent.mask, '\0', sizeof sent.mask))
        return helper_refuse_reply(error);
    if (!ARRAY_RESERVE(receiver->images, receiver->image_capacity, receiver->image_count + 1))
        return error_out_of_memory(error);
    receiver->images[receiver->image_count++] = load_image(receiver, &sent, body);
    return true;
}

static Material material_of(const HelperSubmesh *submesh, ModelImage image)
{
    bool has_colors = submesh->attributes & MESH_COLORS;
    bool is_painted = image.texture || has_colors;
    Material material = is_painted ? model_white_material() : model_plain_material();
    if (!submesh->is_plain && (!is_painted || submesh->is_tinted))
        for (int i = 0; i < 3; i++)
            material.color[i] = (float)clamp(submesh->color[i], 0, 1);
    material.texture = image.texture;
    material.is_unlit = submesh->is_unlit;
    if (submesh->alpha_mode != ALPHA_OPAQUE &&
        (image.has_transparency || has_colors || submesh->opacity < 1)) {
        material.alpha_mode = (AlphaMode)submesh->alpha_mode;
        material.transparency = (float)clamp(1 - submesh->opacity, 0, 1);
        material.cutoff = (float)clamp(submesh->cutoff, 0, 1);
    }
    return material;
}

static bool are_maps_valid(const Receiver *receiver, const HelperSubmesh *submesh)
{
    for (int kind = 0; kind < MAP_COUNT; kind++)
        if (submesh->maps[kind].image > receiver->image_count ||
            submesh->maps[kind].channel > PIXEL_ALPHA)
            return false;
    return true;
}

static void add_surface(const Receiver *receiver, const HelperSubmesh *submesh, Material *material)
{
    const double BRIGHTEST = 1e6;
    material->metallic = (float)clamp(submesh->metallic, 0, 1);
    if (!submesh->is_plain)
        material->smoothness = (float)clamp(submesh->smoothness, 0, 1);
    for (int i = 0; i < 3; i++)
        material->emission[i] = (float)clamp(submesh->emission[i], 0, BRIGHTEST);
    for (MapKind kind = 0; kind < MAP_COUNT; kind++) {
        const HelperMap *sent = &submesh->maps[kind];
        if (sent->image == 0)
            continue;
        const Texture *texture = receiver->images[sent->image - 1].texture;
        material->maps[kind] = material_map(texture, (int)sent->channel);
        material->maps[kind].uses_second_uvs = sent->uses_second_uvs;
        /* Exporters put height maps, and normals in the model's own axes, in the same slot. */
        if (!texture || (kind == MAP_NORMAL && !texture_looks_like_normals(texture)))
            material_drop_map(material, kind);
    }
}

/* An array that the mesh lacks was not sent. */
static void take_floats(Message *body, float *array, size_t count)
{
    if (!array)
        return;
    message_take(body, array, count * sizeof *array);
    for (size_t i = 0; i < count; i++)
        array[i] = isfinite(array[i]) ? array[i] : 0;
}

static bool take_submesh(Receiver *receiver, Message body, Error *error)
{
    const unsigned OF_TRIANGLES = MESH_NORMALS | MESH_UVS | MESH_SECOND_UVS | MESH_COLORS;
    const unsigned OF_LINES = HELPER_LINES | MESH_COLORS;
    size_t size = body.size;
    HelperSubmesh submesh;
    if (!message_take(&body, &submesh, sizeof submesh) || helper_submesh_size(&submesh) != size ||
        (submesh.attributes & ~OF_TRIANGLES && submesh.attributes & ~OF_LINES) ||
        submesh.image > receiver->image_count || submesh.alpha_mode > ALPHA_BLEND ||
        !are_maps_valid(receiver, &submesh))
        return helper_refuse_reply(error);
    Mesh mesh;
    if (!(submesh.attributes & HELPER_LINES ? mesh_allocate_lines : mesh_allocate)(
            &mesh, submesh.vertex_count, submesh.face_count, submesh.attributes, error))
        return false;
    size_t vertices = submesh.vertex_count;
    message_take(&body, mesh.positions, 3 * sizeof(float) * vertices);
    message_take(&body, mesh.indices, sizeof(uint32_t) * mesh_index_count(&mesh));
    take_floats(&body, mesh.normals, 3 * vertices);
    take_floats(&body, mesh.uvs, 2 * vertices);
    take_floats(&body, mesh.second_uvs, 2 * vertices);
    message_take(&body, mesh.colors, body.size);
    ModelImage image =
        submesh.image > 0 && mesh.uvs ? receiver->images[submesh.image - 1] : (ModelImage){0};
    Material material = material_of(&submesh, image);
    add_surface(receiver, &submesh, &material);
    return model_add_submesh(receiver->model, &mesh, material, error);
}

static bool take_node(Receiver *receiver, Message body, Error *error)
{
    Model *model = receiver->model;
    HelperNode sent;
    char name[NODE_MAX_NAME + 1] = "";
    if (!message_take(&body, &sent, sizeof sent) || sent.depth > receiver->ancestor_count ||
        (uint64_t)sent.first_submesh + sent.submesh_count > model->asset.submesh_count ||
        body.size >= sizeof name || !message_take(&body, name, body.size))
        return helper_refuse_reply(error);
    receiver->ancestor_count = (size_t)sent.depth + 1;
    if (!ARRAY_RESERVE(receiver->ancestors, receiver->ancestor_capacity, receiver->ancestor_count))
        return error_out_of_memory(error);
    ModelParent *parent = &receiver->ancestors[sent.depth];
    *parent = sent.depth > 0 ? parent[-1] : model_no_parent();
    const Mat4 *m = &sent.transform;
    Node node = {.transform =
                     mat4_from_axes(mat4_row(m, 0), mat4_row(m, 1), mat4_row(m, 2), mat4_row(m, 3)),
                 .first_submesh = sent.first_submesh,
                 .submesh_count = sent.submesh_count};
    return asset_add_name(&model->asset, name, &node.name, error) &&
           model_add_node(model, parent, node, error);
}

static bool take_record(void *context, RecordKind kind, Message body, Error *error)
{
    Receiver *receiver = context;
    switch (kind) {
    case RECORD_WARNING:
        model_warn(receiver->model, "%.*s",
                   body.size < MODEL_WARNING_SIZE ? (int)body.size : MODEL_WARNING_SIZE, body.at);
        return true;
    case RECORD_AXES:
        return take_axes(receiver->model, body, error);
    case RECORD_IMAGE:
        return take_image(receiver, body, error);
    case RECORD_SUBMESH:
        return take_submesh(receiver, body, error);
    case RECORD_NODE:
        return take_node(receiver, body, error);
    case RECORD_FILE:
        return true;
    default:
        return helper_animation_receive(&receiver->model->asset, kind, body, error);
    }
}

static bool take_file_name(void *context, RecordKind kind, Message body, Error *error)
{
    (void)error;
    const Reading *reading = context;
    char name[PATH_MAX] = "";
    if (kind == RECORD_FILE && body.size < sizeof name && message_take(&body, name, body.size))
        named_file_visit(reading->named, reading->path, name);
    return true;
}

bool helper_model_receive(Reading *reading, HelperRun run, Error *error)
{
    if (reading->named) {
        run.handle = take_file_name;
        run.context = reading;
        return helper_run(&run, error);
    }
    Receiver receiver = {
        .path = reading->path, .model = reading->model, .files = {.model = reading->model}};
    run.handle = take_record;
    run.context = &receiver;
    bool ok = helper_run(&run, error);
    texture_files_free(&receiver.files);
    free(receiver.images);
    free(receiver.ancestors);
    DrawList list = {0};
    ok = ok && model_flatten(reading->model, &list, error);
    double step = ok ? precision_lost(&list) : 0;
    draw_list_free(&list);
    if (step > 0)
        model_warn(reading->model,
                   "it lies far from the origin, and assimp has rounded its coordinates to steps "
                   "of %g: export it nearer the origin, or as OBJ or PLY",
                   step);
    return ok;
}
