#include "helper/submeshes.h"

#include "base/array.h"
#include "geometry/mesh.h"
#include "import/gltf/color.h"
#include "import/helper/import.h"
#include "import/model.h"
#include "math/scalar.h"
#include "scene/material.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdio.h>
#include <stdlib.h>

/* What the meshes of one material share. */
typedef struct {
    bool is_known;
    HelperSubmesh submesh;
    unsigned uv_channels[2], uv_count; /* for the mesh's two sets of coordinates */
} MaterialInfo;

typedef struct {
    const struct aiScene *scene;
    bool is_gltf;
    Buffer *reply;
    MaterialInfo *materials;                      /* for each material */
    uint32_t (*embedded)[WRAP_COUNT][WRAP_COUNT]; /* for each texture, its numbers as an image */
    uint32_t image_count;
} Report;

static float stored_channel(const Report *report, double value)
{
    return report->is_gltf ? gltf_color_to_srgb(value) : (float)clamp(value, 0, 1);
}

static const char *base_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}

/* An embedded texture is named "*INDEX", or after its original file. -1 if it is not embedded. */
static long find_embedded(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? (long)index : -1;
    }
    for (unsigned i = 0; name[0] && i < scene->mNumTextures; i++)
        if (strcmp(base_name(scene->mTextures[i]->mFilename.data), base_name(name)) == 0)
            return i;
    return -1;
}

/* With no height, it is a file of `mWidth` bytes. */
static void report_embedded(Buffer *reply, HelperImage *image, const struct aiTexture *texture)
{
    size_t texels = (size_t)texture->mWidth * texture->mHeight;
    image->width = texels > 0 ? texture->mWidth : 0;
    image->height = texture->mHeight;
    size_t size = texels > 0 ? texels * sizeof(Pixel) : texture->mWidth;
    record_begin(reply, RECORD_IMAGE, sizeof *image + size);
    buffer_append(reply, image, sizeof *image);
    if (texels == 0)
        buffer_append(reply, texture->pcData, size);
    for (const struct aiTexel *at = texture->pcData; at < texture->pcData + texels; at++)
        buffer_append(reply, &(Pixel){pixel_rgba(at->r, at->g, at->b, at->a)}, sizeof(Pixel));
}

static Wrap wrap_of(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Mirror                                    ? WRAP_MIRROR
           : mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? WRAP_CLAMP
                                                                              : WRAP_REPEAT;
}

/* Of the material's first texture of that type. Returns the image's number, or 0. */
static uint32_t report_image(Report *report, const struct aiMaterial *material,
                             enum aiTextureType type, unsigned *channel)
{
    struct aiString name = {0}, mask = {0};
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap};
    aiGetMaterialTexture(material, type, 0, &name, NULL, channel, NULL, NULL, modes, NULL);
    if (type == aiTextureType_DIFFUSE || type == aiTextureType_BASE_COLOR)
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0), &mask);
    HelperImage image = {.wrap_u = wrap_of(modes[0]), .wrap_v = wrap_of(modes[1])};
    snprintf(image.name, sizeof image.name, "%s", name.data);
    if (strcmp(mask.data, name.data) != 0 && find_embedded(report->scene, mask.data) < 0)
        snprintf(image.mask, sizeof image.mask, "%s", mask.data);
    /* assimp uses that placeholder name for some formats' missing textures. */
    if ((!image.name[0] && !image.mask[0]) || strcmp(image.name, "$texture_dummy.bmp") == 0)
        return 0;

    long index = find_embedded(report->scene, name.data);
    if (index < 0) {
        record_append(report->reply, RECORD_IMAGE, &image, sizeof image);
        return ++report->image_count;
    }
    uint32_t *number = &report->embedded[index][image.wrap_u][image.wrap_v];
    if (*number == 0) {
        report_embedded(report->reply, &image, report->scene->mTextures[index]);
        *number = ++report->image_count;
    }
    return *number;
}

static enum aiTextureType either_type(const struct aiMaterial *material, enum aiTextureType first,
                                      enum aiTextureType second)
{
    return aiGetMaterialTextureCount(material, first) > 0 ? first : second;
}

/* Which of the mesh's two sets of coordinates has that channel. -1 if both are taken by others. */
static int claim_channel(MaterialInfo *info, unsigned channel)
{
    for (unsigned i = 0; i < info->uv_count; i++)
        if (info->uv_channels[i] == channel)
            return (int)i;
    if (info->uv_count == 2)
        return -1;
    info->uv_channels[info->uv_count] = channel;
    return (int)info->uv_count++;
}

static void report_maps(Report *report, const struct aiMaterial *material, MaterialInfo *info)
{
    /* Channels are those of glTF's packing, which suit a grey image too. Light maps are left out:
     * assimp calls Collada's ambient texture one, and that is mostly the diffuse image again. */
    static const struct {
        MapKind kind;
        enum aiTextureType type, other_type;
        uint32_t channel;
    } SLOTS[] = {
        {MAP_NORMAL, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, PIXEL_RED},
        {MAP_EMISSION, aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR, PIXEL_RED},
        {MAP_METALLIC, aiTextureType_METALNESS, aiTextureType_METALNESS, PIXEL_BLUE},
        {MAP_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS,
         PIXEL_GREEN},
        {MAP_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION,
         PIXEL_RED},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(SLOTS); i++) {
        unsigned channel = 0;
        enum aiTextureType type = either_type(material, SLOTS[i].type, SLOTS[i].other_type);
        uint32_t image = report_image(report, material, type, &channel);
        int set = image > 0 ? claim_channel(info, channel) : -1;
        if (set >= 0)
            info->submesh.maps[SLOTS[i].kind] = (HelperMap){image, SLOTS[i].channel, set == 1};
    }
}

static bool read_float(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float *value)
{
    return aiGetMaterialFloatArray(material, key, type, index, value, NULL) == AI_SUCCESS;
}

/* Outside glTF, a map replaces its factor. */
static void read_metal_roughness(const Report *report, const struct aiMaterial *material,
                                 HelperSubmesh *submesh)
{
    float roughness = 1, power = 0;
    struct aiColor4D specular = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_SPECULAR, &specular);
    read_float(material, AI_MATKEY_SHININESS, &power);
    if (read_float(material, AI_MATKEY_METALLIC_FACTOR, &submesh->metallic) &&
        read_float(material, AI_MATKEY_ROUGHNESS_FACTOR, &roughness))
        submesh->smoothness = 1 - roughness;
    else if (specular.r + specular.g + specular.b > 0)
        submesh->smoothness = material_smoothness_of_power(power);
    if (submesh->maps[MAP_METALLIC].image > 0 && !report->is_gltf)
        submesh->metallic = 1;
    if (submesh->maps[MAP_ROUGHNESS].image > 0 && !report->is_gltf)
        submesh->smoothness = 0;
}

static void read_emission(const Report *report, const struct aiMaterial *material,
                          HelperSubmesh *submesh)
{
    struct aiColor4D color = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &color);
    bool is_replaced = submesh->maps[MAP_EMISSION].image > 0 && !report->is_gltf;
    const float channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        float encoded = is_replaced ? 1 : stored_channel(report, channels[i]);
        submesh->emission[i] = encoded * encoded;
    }
}

static void read_alpha(const Report *report, const struct aiMaterial *material,
                       HelperSubmesh *submesh)
{
    submesh->opacity = 1;
    submesh->cutoff = 0.5F;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &submesh->opacity, NULL);
    if (report->is_gltf) {
        struct aiString mode = {0};
        aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
        aiGetMaterialFloatArray(material, AI_MATKEY_GLTF_ALPHACUTOFF, &submesh->cutoff, NULL);
        submesh->alpha_mode = strcmp(mode.data, "BLEND") == 0  ? ALPHA_BLEND
                              : strcmp(mode.data, "MASK") == 0 ? ALPHA_MASK
                                                               : ALPHA_OPAQUE;
        return;
    }
    /* Exporters disagree on which end of the scale is opaque, and none means to be invisible. */
    if (!(submesh->opacity > 0))
        submesh->opacity = 1;
    submesh->alpha_mode = submesh->opacity < 1 ? ALPHA_BLEND
                          : submesh->image > 0 ? ALPHA_MASK
                                               : ALPHA_OPAQUE;
}

static MaterialInfo read_material(Report *report, const struct aiMaterial *material)
{
    MaterialInfo info = {.is_known = true};
    HelperSubmesh *submesh = &info.submesh;
    struct aiString name = {0};
    struct aiColor4D color = {1, 1, 1, 1};
    int shading = 0;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    aiGetMaterialIntegerArray(material, AI_MATKEY_SHADING_MODEL, &shading, NULL);
    submesh->is_plain =
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) != AI_SUCCESS ||
        strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    submesh->color[0] = stored_channel(report, color.r);
    submesh->color[1] = stored_channel(report, color.g);
    submesh->color[2] = stored_channel(report, color.b);
    submesh->is_tinted = report->is_gltf;
    submesh->is_unlit = report->is_gltf && shading == aiShadingMode_Unlit;
    unsigned channel = 0;
    submesh->image = report_image(
        report, material, either_type(material, aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR),
        &channel);
    if (submesh->image > 0)
        claim_channel(&info, channel);
    if (!submesh->is_unlit) {
        report_maps(report, material, &info);
        read_metal_roughness(report, material, submesh);
        read_emission(report, material, submesh);
    }
    read_alpha(report, material, submesh);
    return info;
}

static MaterialInfo material_of(Report *report, const struct aiMesh *mesh)
{
    unsigned index = mesh->mMaterialIndex;
    if (index >= report->scene->mNumMaterials)
        return (MaterialInfo){.submesh = {.is_plain = true, .opacity = 1}};
    if (!report->materials[index].is_known)
        report->materials[index] = read_material(report, report->scene->mMaterials[index]);
    return report->materials[index];
}

static uint32_t count_faces(const struct aiMesh *mesh, unsigned corners)
{
    uint32_t count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        count += mesh->mFaces[i].mNumIndices == corners;
    return count;
}

static void append_vectors(Buffer *reply, const struct aiVector3D *vectors, size_t count)
{
    _Static_assert(sizeof *vectors == 3 * sizeof(float), "assimp must be built for floats");
    buffer_append(reply, vectors, count * sizeof *vectors);
}

/* assimp gives the unpainted vertices of old Blender files a colour of -1. */
static bool is_black(const struct aiColor4D *color)
{
    return color->r <= 0 && color->g <= 0 && color->b <= 0;
}

/* NULL if they are all black, which means that the file gives none. */
static const struct aiColor4D *vertex_colors(const struct aiMesh *mesh)
{
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++)
        if (!is_black(&mesh->mColors[0][i]))
            return mesh->mColors[0];
    return NULL;
}

/* Some formats have colours from 0 to 255, and assimp does not normalize them. */
static void append_colors(const Report *report, const struct aiColor4D *colors, size_t count)
{
    double full = 1;
    for (size_t i = 0; i < count && !report->is_gltf; i++)
        if (colors[i].r > 2 || colors[i].g > 2 || colors[i].b > 2)
            full = 255;
    for (const struct aiColor4D *at = colors; at < colors + count; at++) {
        Pixel pixel = pixel_rgba((int)lrintf(255 * stored_channel(report, at->r / full)),
                                 (int)lrintf(255 * stored_channel(report, at->g / full)),
                                 (int)lrintf(255 * stored_channel(report, at->b / full)),
                                 report->is_gltf ? (int)lrint(255 * clamp(at->a, 0, 1)) : 255);
        if (!report->is_gltf && is_black(at) && at->a <= 0) /* assimp's value for no colour */
            pixel = MODEL_UNCOLORED;
        buffer_append(report->reply, &pixel, sizeof pixel);
    }
}

/* Of the faces that are sent: a submesh has only one kind. */
static unsigned corners_of(const Report *report, const struct aiMesh *mesh)
{
    if (count_faces(mesh, 2) == 0)
        return 3;
    if (count_faces(mesh, 3) == 0)
        return 2;
    helper_warn(report->reply, "left out lines that are in one mesh with faces");
    return 3;
}

/* NULL if the material does not use that set. Files often name a channel that they lack. */
static const struct aiVector3D *uvs_of(const struct aiMesh *mesh, const MaterialInfo *info,
                                       unsigned set)
{
    unsigned channel = info->uv_channels[set];
    bool has_channel = channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[channel];
    return set < info->uv_count ? mesh->mTextureCoords[has_channel ? channel : 0] : NULL;
}

static void append_uvs(Buffer *reply, const struct aiVector3D *uvs, size_t count)
{
    for (size_t i = 0; uvs && i < count; i++)
        buffer_append(reply, (float[]){uvs[i].x, 1 - uvs[i].y}, 2 * sizeof(float));
}

static void report_submesh(Report *report, const struct aiMesh *mesh)
{
    Buffer *reply = report->reply;
    MaterialInfo info = material_of(report, mesh);
    HelperSubmesh submesh = info.submesh;
    unsigned corners = corners_of(report, mesh);
    size_t vertices = submesh.vertex_count = mesh->mNumVertices;
    submesh.face_count = count_faces(mesh, corners);
    bool is_lines = corners == 2;
    const struct aiVector3D *uvs = is_lines ? NULL : uvs_of(mesh, &info, 0);
    const struct aiVector3D *second_uvs = is_lines ? NULL : uvs_of(mesh, &info, 1);
    const struct aiVector3D *normals = submesh.face_count > 0 && !is_lines ? mesh->mNormals : NULL;
    /* Outside glTF, the colours of a textured mesh are mostly weights for a game's shaders. */
    const struct aiColor4D *colors =
        uvs && submesh.image > 0 && !report->is_gltf ? NULL : vertex_colors(mesh);
    submesh.attributes = (normals ? MESH_NORMALS : 0U) | (uvs ? MESH_UVS : 0U) |
                         (second_uvs ? MESH_SECOND_UVS : 0U) | (colors ? MESH_COLORS : 0U) |
                         (is_lines ? HELPER_LINES : 0U);

    record_begin(reply, RECORD_SUBMESH, helper_submesh_size(&submesh));
    buffer_append(reply, &submesh, sizeof submesh);
    append_vectors(reply, mesh->mVertices, vertices);
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices == corners)
            buffer_append(reply, mesh->mFaces[i].mIndices, corners * sizeof(uint32_t));
    if (normals)
        append_vectors(reply, normals, vertices);
    append_uvs(reply, uvs, vertices);
    append_uvs(reply, second_uvs, vertices);
    if (colors)
        append_colors(report, colors, vertices);
}

bool submeshes_report(const struct aiScene *scene, bool is_gltf, Buffer *reply, Error *error)
{
    Report report = {.scene = scene, .is_gltf = is_gltf, .reply = reply};
    report.materials = calloc((size_t)scene->mNumMaterials + 1, sizeof *report.materials);
    report.embedded = calloc((size_t)scene->mNumTextures + 1, sizeof *report.embedded);
    bool ok = report.materials && report.embedded;
    for (unsigned i = 0; ok && i < scene->mNumMeshes; i++)
        report_submesh(&report, scene->mMeshes[i]);
    free(report.materials);
    free(report.embedded);
    return ok || error_out_of_memory(error);
}
