#include "llvmpipe.h"

#include "llvmpipe_splats.h"

#include "base/array.h"
#include "base/buffer.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>

/* What OpenGL holds for one mesh. */
typedef struct {
    GLuint vertex_array, program, texture;
} Uploaded;

struct Llvmpipe {
    const World *world;
    OSMesaContext context;
    Pixel *pixels;
    Uploaded *meshes;
    LlvmpipeSplats *splats; /* of the first item, which is then the only one drawn */
};

static const char TONE_CURVE[] =
    "vec3 display(vec3 light) {\n"
    "  if (!PHYSICAL) return light;\n"
    "  float peak = max(light.r, max(light.g, light.b)), top = 1. - .0576 / (peak - .52);\n"
    "  float white = .15 * (peak - top);\n"
    "  return sqrt(peak > .76 ? (light / peak + white) * (top / (1. + white)) : light); }\n";

/* A mesh's material and the light are compiled in as constants, which is llvmpipe's best case. */
static const char SHADER[] =
    "uniform mat4 to_world, to_clip; uniform vec3 eye; uniform sampler2D image;\n"
    "varying vec2 uv; varying vec3 a, b, c;\n"
    "vec3 matte(vec3 n, vec3 to_eye) {\n"
    "  vec3 light = AMBIENT + DIFFUSE * max(dot(n, TO_LIGHT), 0.);\n"
    "  if (!PHYSICAL) return min(COLOR * light, 1.);\n"
    "  float facing = dot(n, normalize(to_eye));\n"
    "  return COLOR * COLOR * (light + AMBIENT_PER_RISE * n.y + FILL * facing * facing); }\n"
    "vec3 shine(vec3 n, vec3 to_eye) {\n"
    "  float lambert = dot(n, TO_LIGHT);\n"
    "  if (SPECULAR == vec3(0) || lambert <= 0.) return vec3(0);\n"
    "  vec3 h = normalize(to_eye) + TO_LIGHT; float nh = dot(n, h), hh = dot(h, h);\n"
    "  if (!PHYSICAL) return SPECULAR * max(nh, 0.) * nh / hh;\n"
    "  float spread = nh * nh * (ALPHA * ALPHA - 1.) + hh;\n"
    "  return SPECULAR * (ALPHA * ALPHA / (ALPHA + .5)) * (lambert * hh / (spread * spread)); }\n"
    "#ifdef VERTEX\n"
    "attribute vec3 position, normal, color; attribute vec2 place;\n"
    "void main() {\n"
    "  gl_Position = to_clip * vec4(position, 1); uv = place;\n"
    "  vec3 n = mat3(to_world) * normal, to_eye = eye - (to_world * vec4(position, 1)).xyz;\n"
    "  if (EACH_PIXEL) { a = n; b = to_eye; if (COLORED) c = color; }\n"
    "  else { a = matte(n, to_eye); b = shine(n, to_eye); if (COLORED) a *= PHYSICAL ? color * "
    "color : color; } }\n"
    "#else\n"
    "void main() {\n"
    "  vec3 tint = TEXTURED ? texture2D(image, uv).rgb : vec3(1), n = normalize(a);\n"
    "  if (COLORED && EACH_PIXEL) tint *= c;\n"
    "  if (PHYSICAL) tint *= tint;\n"
    "  vec3 light = EACH_PIXEL ? matte(n, b) * tint + shine(n, b) : a * tint + b;\n"
    "  gl_FragColor = vec4(display(light), 1); }\n"
    "#endif\n";

/* For a material with every map and factors of 1, whose occlusion, roughness and metal are one
 * image. It is always lit at each pixel. */
static const char MAPPED_SHADER[] =
    "uniform mat4 to_world, to_clip; uniform vec3 eye;\n"
    "uniform sampler2D image, finish, normals, glow;\n"
    "varying vec2 uv; varying vec3 a, b;\n"
    "#ifdef VERTEX\n"
    "attribute vec3 position, normal; attribute vec2 place;\n"
    "void main() {\n"
    "  gl_Position = to_clip * vec4(position, 1); uv = place;\n"
    "  a = mat3(to_world) * normal; b = eye - (to_world * vec4(position, 1)).xyz; }\n"
    "#else\n"
    "vec3 bump(vec3 n) {\n"
    "  vec3 t = texture2D(normals, uv).xyz - .5, x = cross(dFdy(b), n), y = cross(n, dFdx(b));\n"
    "  float side = sign(dot(dFdx(b), x));\n"
    "  vec3 right = -side * (x * dFdx(uv.x) + y * dFdy(uv.x));\n"
    "  vec3 across = normalize(cross(side * (x * dFdx(uv.y) + y * dFdy(uv.y)), n));\n"
    "  return normalize(across * (dot(across, right) < 0. ? -t.x : t.x) + cross(n, across) * t.y + "
    "n * t.z); }\n"
    "vec3 surroundings(vec3 d, float blur) {\n"
    "  vec3 sky = mix(HORIZON, ZENITH, clamp(mix(1.6 * d.y, .6, blur), 0., 1.));\n"
    "  float around = abs((.8 * d.x - .6 * d.z) * (.6 * d.x + .8 * d.z));\n"
    "  float inside = min(.16 * (1. - d.y * d.y) - around, .8 - abs(d.y));\n"
    "  return mix(NADIR, sky, clamp(d.y / (.04 + 2. * blur) + .5, 0., 1.)) +\n"
    "    SOFTBOXES * mix(clamp(inside / (.03 + .5 * blur) + .5, 0., 1.), .2, blur); }\n"
    "void main() {\n"
    "  vec3 base = texture2D(image, uv).rgb * COLOR, orm = texture2D(finish, uv).rgb;\n"
    "  vec3 emitted = texture2D(glow, uv).rgb, smooth_n = normalize(a), n = bump(smooth_n);\n"
    "  vec3 v = normalize(b), h = v + TO_LIGHT; base *= base;\n"
    "  float nv = dot(n, v), facing = clamp(nv, 0., 1.), blur = orm.g * orm.g;\n"
    "  float nh = dot(n, h), hh = dot(h, h), alpha = max(blur, .0196), away = 1. - facing;\n"
    "  float spread = nh * nh * (alpha * alpha - 1.) + hh;\n"
    "  float ggx = alpha * alpha * hh * hh / (spread * spread * max(hh, .4) * (alpha + .5));\n"
    "  vec3 sun = DIFFUSE * max(dot(n, TO_LIGHT), 0.) * clamp(8. * dot(smooth_n, TO_LIGHT), 0., "
    "1.);\n"
    "  vec3 f0 = mix(vec3(.04), base, orm.b);\n"
    "  vec3 f = mix(f0, max(f0, 1. - orm.g), away * away * away * away * away);\n"
    "  vec3 ambient = (AMBIENT + AMBIENT_PER_RISE * n.y) * orm.r + FILL * facing * facing;\n"
    "  float open = mix(orm.r, 1., .8 * facing) * clamp(max((.38 - orm.g) / .28, orm.b), 0., 1.);\n"
    "  float scattered = orm.b * blur;\n"
    "  vec3 light = base * (sun + ambient) * ((1. - orm.b) * (1. - f.y + f0.y) + scattered) +\n"
    "    (f * surroundings(mix(2. * nv * n - v, n, blur), blur) * open + f0 * sun * ggx) *\n"
    "    (1. - scattered);\n"
    "  gl_FragColor = vec4(display(light + emitted * emitted), 1); }\n"
    "#endif\n";

static void define_vector(Buffer *source, const char *name, Vec3 v)
{
    buffer_printf(source, "#define %s vec3(%f, %f, %f)\n", name, v.x, v.y, v.z);
}

static void attach_shader(GLuint program, GLenum stage, const Buffer *constants,
                          const char *shader_text)
{
    const char *parts[] = {stage == GL_VERTEX_SHADER ? "#version 120\n#define VERTEX\n"
                                                     : "#version 120\n",
                           constants->bytes, TONE_CURVE, shader_text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, (GLint[]){-1, (GLint)constants->length, -1, -1});
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint build_program(const Light *light, const DrawItem *item, bool light_each_pixel)
{
    const Material *material = item->material;
    Buffer constants = {0};
    define_vector(&constants, "COLOR", vec3_from_floats(material->color));
    bool is_physical = light->model == LIGHTING_PHYSICAL;
    double reflectance = material->smoothness > 0 ? fmax(material->reflectance, 0.04) : 0;
    define_vector(&constants, "SPECULAR",
                  is_physical ? vec3_scale(vec3_from_floats(light->diffuse), reflectance)
                              : vec3_scale(vec3_from_floats(material->color), light->specular));
    Vec3 above = vec3_from_floats(light->ambient_above);
    Vec3 sideways = vec3_lerp(above, vec3_from_floats(light->ambient_below), is_physical ? 0.5 : 0);
    define_vector(&constants, "AMBIENT", sideways);
    define_vector(&constants, "AMBIENT_PER_RISE", vec3_sub(above, sideways));
    buffer_printf(&constants, "#define FILL %f\n", light->fill);
    define_vector(&constants, "DIFFUSE", vec3_from_floats(light->diffuse));
    define_vector(&constants, "TO_LIGHT", vec3_scale(light->direction, -1));
    buffer_printf(&constants, "#define ALPHA %f\n#define PHYSICAL bool(%d)\n",
                  pow(1 - material->smoothness, 2), is_physical);
    buffer_printf(&constants, "#define TEXTURED bool(%d)\n#define EACH_PIXEL bool(%d)\n",
                  material->texture != NULL, light_each_pixel);
    buffer_printf(&constants, "#define COLORED bool(%d)\n", item->mesh->colors != NULL);
    define_vector(&constants, "HORIZON", vec3_from_floats(light->horizon));
    define_vector(&constants, "ZENITH", vec3_from_floats(light->zenith));
    define_vector(&constants, "NADIR", vec3_from_floats(light->nadir));
    buffer_printf(&constants, "#define SOFTBOXES %f\n", light->softboxes);
    const char *shader_text = material_has_maps(material) ? MAPPED_SHADER : SHADER;
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, &constants, shader_text);
    attach_shader(program, GL_FRAGMENT_SHADER, &constants, shader_text);
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "normal");
    glBindAttribLocation(program, 2, "place");
    glBindAttribLocation(program, 3, "color");
    glLinkProgram(program);
    buffer_free(&constants);
    return program;
}

static void upload_buffer(GLenum target, const void *numbers, size_t count)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)(count * 4), numbers, GL_STATIC_DRAW);
}

static void upload_attribute(GLuint slot, const float *numbers, int each, size_t vertices)
{
    if (!numbers)
        return;
    upload_buffer(GL_ARRAY_BUFFER, numbers, (size_t)each * vertices);
    glVertexAttribPointer(slot, each, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(slot);
}

/* The triangles go in our meshlets' order, which is kind to llvmpipe's vertex cache too. */
static bool upload_mesh(const Mesh *mesh, GLuint *vertex_array)
{
    size_t count = 3 * (size_t)mesh->triangle_count;
    uint32_t *indices = malloc(count * sizeof *indices);
    if (!indices)
        return false;
    for (size_t i = 0; i < count; i++)
        indices[i] = mesh->indices[3 * (size_t)mesh->meshlets.primitives[i / 3] + i % 3];
    glGenVertexArrays(1, vertex_array);
    glBindVertexArray(*vertex_array);
    upload_attribute(0, mesh->positions, 3, mesh->vertex_count);
    upload_attribute(1, mesh->normals, 3, mesh->vertex_count);
    upload_attribute(2, mesh->uvs, 2, mesh->vertex_count);
    if (mesh->colors) {
        upload_buffer(GL_ARRAY_BUFFER, mesh->colors, mesh->vertex_count);
        glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
        glEnableVertexAttribArray(3);
    }
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, count);
    free(indices);
    return true;
}

static GLuint upload_texture(const Texture *texture)
{
    const TextureLevel *level = &texture->levels[0];
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, level->stride);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, level->width, level->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texture->texels + level->stride + 1);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return name;
}

/* They stay bound, so a world may have only one material with maps. */
static void upload_maps(const Material *material, GLuint program)
{
    static const struct {
        const char *name;
        MapKind kind;
    } SAMPLERS[] = {{"finish", MAP_ROUGHNESS}, {"normals", MAP_NORMAL}, {"glow", MAP_EMISSION}};
    glUseProgram(program);
    for (unsigned i = 0; i < ARRAY_LENGTH(SAMPLERS); i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        upload_texture(material->maps[SAMPLERS[i].kind].texture);
        glUniform1i(glGetUniformLocation(program, SAMPLERS[i].name), 1 + (GLint)i);
    }
    glActiveTexture(GL_TEXTURE0);
}

static bool upload_world(Llvmpipe *peer, bool light_each_pixel)
{
    const DrawList *list = &peer->world->draw_list;
    const SplatSet *splats = list->items->mesh->splats;
    peer->splats = splats ? llvmpipe_splats_create(splats) : NULL;
    if (splats && !peer->splats)
        return false;
    for (size_t i = 0; i < list->count && !splats; i++) {
        const DrawItem *item = &list->items[i];
        Uploaded *uploaded = &peer->meshes[item->mesh_id];
        if (uploaded->vertex_array)
            continue;
        if (!upload_mesh(item->mesh, &uploaded->vertex_array))
            return false;
        uploaded->program = build_program(&list->environment.light, item, light_each_pixel);
        if (item->material->texture)
            uploaded->texture = upload_texture(item->material->texture);
        if (material_has_maps(item->material))
            upload_maps(item->material, uploaded->program);
    }
    /* Direct3D's conventions. Turning the picture over puts its top row first for free. */
    ((PFNGLCLIPCONTROLPROC)OSMesaGetProcAddress("glClipControl"))(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0, 0, 0, 1);
    return glGetError() == GL_NO_ERROR;
}

void llvmpipe_choose_threads(int threads)
{
    char number[16]; /* 0 is the caller's thread alone */
    snprintf(number, sizeof number, "%d", threads > 1 ? threads : 0);
    setenv("LP_NUM_THREADS", number, 1);
}

Llvmpipe *llvmpipe_create(const World *world, int width, int height, bool light_each_pixel,
                          Error *error)
{
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    Llvmpipe *peer = malloc(sizeof *peer);
    if (peer) {
        *peer = (Llvmpipe){.world = world,
                           .context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, NULL),
                           .pixels = calloc((size_t)width * (size_t)height, sizeof(Pixel)),
                           .meshes = calloc(world->draw_list.mesh_count, sizeof(Uploaded))};
        if (peer->context && peer->pixels && peer->meshes &&
            OSMesaMakeCurrent(peer->context, peer->pixels, GL_UNSIGNED_BYTE, width, height)) {
            glViewport(0, 0, width, height);
            if (upload_world(peer, light_each_pixel))
                return peer;
        }
    }
    llvmpipe_destroy(peer);
    error_set(error, "cannot set up OSMesa");
    return NULL;
}

void llvmpipe_destroy(Llvmpipe *peer)
{
    if (!peer)
        return;
    OSMesaMakeCurrent(NULL, NULL, 0, 0, 0);
    OSMesaDestroyContext(peer->context);
    llvmpipe_splats_destroy(peer->splats);
    free(peer->pixels);
    free(peer->meshes);
    free(peer);
}

/* Our rows, read as OpenGL's columns, are the same transform. */
static void set_matrix(GLuint program, const char *name, Mat4 matrix)
{
    float numbers[16];
    for (int i = 0; i < 16; i++)
        numbers[i] = (float)matrix.m[i / 4][i % 4];
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, numbers);
}

const Pixel *llvmpipe_draw(Llvmpipe *peer, const Mat4 *view, const Mat4 *projection)
{
    Mat4 to_clip = mat4_multiply(*view, *projection), from_view;
    mat4_invert(view, &from_view);
    float eye[3];
    vec3_to_floats(mat4_row(&from_view, 3), eye);

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (peer->splats)
        llvmpipe_splats_draw(peer->splats,
                             mat4_multiply(peer->world->draw_list.items->transform, to_clip));
    for (size_t i = 0; i < peer->world->draw_list.count && !peer->splats; i++) {
        const DrawItem *item = &peer->world->draw_list.items[i];
        const Uploaded *uploaded = &peer->meshes[item->mesh_id];
        if (item->flags & ITEM_GRID_ONLY)
            continue;
        glFrontFace(mat4_determinant(&item->transform) < 0 ? GL_CCW : GL_CW);
        glUseProgram(uploaded->program);
        glBindVertexArray(uploaded->vertex_array);
        glBindTexture(GL_TEXTURE_2D, uploaded->texture);
        set_matrix(uploaded->program, "to_world", item->transform);
        set_matrix(uploaded->program, "to_clip", mat4_multiply(item->transform, to_clip));
        glUniform3fv(glGetUniformLocation(uploaded->program, "eye"), 1, eye);
        GLsizei count = 3 * (GLsizei)item->mesh->triangle_count;
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, NULL);
    }
    glFinish();
    return peer->pixels;
}
