#include "llvmpipe_splats.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_BUCKETS = 1 << 16 };

struct LlvmpipeSplats {
    const SplatSet *set;
    GLuint program;
    float *depths;
    uint32_t *order;
    uint32_t starts[DEPTH_BUCKETS + 1];
};

/* The filter and the cut-off are ours. A geometry shader makes the quad, so that each splat is
 * projected once. */
static const char VERTEX_SHADER[] =
    "#version 330\n"
    "uniform mat4 to_clip; uniform vec2 half_size;\n"
    "layout(location = 0) in vec4 center; layout(location = 1) in vec3 upper;\n"
    "layout(location = 2) in vec3 lower; layout(location = 3) in vec4 packed_color;\n"
    "out vec4 color, axes; out float reach;\n"
    "void main() {\n"
    "  vec4 p = to_clip * vec4(center.xyz, 1); p.xyz /= p.w; mat4 m = transpose(to_clip);\n"
    "  vec3 x = (m[0].xyz - p.x * m[3].xyz) * half_size.x / p.w;\n"
    "  vec3 y = (m[1].xyz - p.y * m[3].xyz) * half_size.y / p.w;\n"
    "  mat3 s = mat3(upper, upper.y, lower.xy, upper.z, lower.yz);\n"
    "  float a = dot(x, s * x), b = dot(x, s * y), c = dot(y, s * y), sharp = a * c - b * b;\n"
    "  a += .1; c += .1; float det = a * c - b * b;\n"
    "  color = vec4(packed_color.rgb / 256. - 1., center.w * sqrt(max(sharp, 0.) / det));\n"
    "  reach = sqrt(2. * log(max(255. * color.a, 1.)));\n"
    "  axes = reach * vec4(a, b, 0, sqrt(det)) / (sqrt(a) * half_size.xyxy);\n"
    "  gl_Position = vec4(p.xyz, 1); }\n";

static const char GEOMETRY_SHADER[] =
    "#version 330\n"
    "layout(points) in; layout(triangle_strip, max_vertices = 4) out;\n"
    "in vec4 color[], axes[]; in float reach[]; flat out vec4 tint; noperspective out vec2 d;\n"
    "void corner(float x, float y) {\n"
    "  gl_Position = gl_in[0].gl_Position + vec4(x * axes[0].xy + y * axes[0].zw, 0, 0);\n"
    "  tint = color[0]; d = vec2(x, y) * reach[0]; EmitVertex(); }\n"
    "void main() { corner(-1., -1.); corner(1., -1.); corner(-1., 1.); corner(1., 1.); }\n";

static const char FRAGMENT_SHADER[] =
    "#version 330\n"
    "flat in vec4 tint; noperspective in vec2 d; out vec4 result;\n"
    "void main() { result = vec4(tint.rgb, tint.a * exp(-.5 * dot(d, d))); }\n";

static void attach(GLuint program, GLenum stage, const char *text)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void upload(const SplatSet *set)
{
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } FIELDS[] = {{4, GL_FLOAT, offsetof(PackedSplat, center)},
                  {3, GL_FLOAT, offsetof(PackedSplat, covariance)},
                  {3, GL_FLOAT, offsetof(PackedSplat, covariance[3])},
                  {4, GL_UNSIGNED_INT_2_10_10_10_REV, offsetof(PackedSplat, color)}};
    for (GLuint i = 0; i < 4; i++) {
        glVertexAttribPointer(i, FIELDS[i].size, FIELDS[i].type, GL_FALSE, (GLsizei)set->stride,
                              (const char *)set->levels->splats + FIELDS[i].offset);
        glEnableVertexAttribArray(i);
    }
}

LlvmpipeSplats *llvmpipe_splats_create(const SplatSet *set)
{
    LlvmpipeSplats *splats = calloc(1, sizeof *splats);
    if (!splats)
        return NULL;
    splats->set = set;
    splats->depths = calloc(set->levels->count, sizeof(float));
    splats->order = calloc(set->levels->count, sizeof(uint32_t));
    splats->program = glCreateProgram();
    attach(splats->program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach(splats->program, GL_GEOMETRY_SHADER, GEOMETRY_SHADER);
    attach(splats->program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(splats->program);
    glUseProgram(splats->program);
    upload(set);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    if (splats->depths && splats->order)
        return splats;
    llvmpipe_splats_destroy(splats);
    return NULL;
}

void llvmpipe_splats_destroy(LlvmpipeSplats *splats)
{
    if (!splats)
        return;
    free(splats->depths);
    free(splats->order);
    free(splats);
}

/* A counting sort, farthest first. */
static void sort_by_depth(LlvmpipeSplats *splats, Vec3 ahead)
{
    uint32_t count = (uint32_t)splats->set->levels->count, *starts = splats->starts;
    float *depths = splats->depths, near = INFINITY, far = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        depths[i] = (float)vec3_dot(vec3_from_floats(splat_at(splats->set, 0, i)->center), ahead);
        near = depths[i] < near ? depths[i] : near;
        far = depths[i] > far ? depths[i] : far;
    }
    float scale = (DEPTH_BUCKETS - 1) / (far - near + 1e-9F);
    memset(starts, 0, sizeof splats->starts);
    for (uint32_t i = 0; i < count; i++)
        starts[1 + (int)((far - depths[i]) * scale)]++;
    for (int i = 0; i < DEPTH_BUCKETS; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++)
        splats->order[starts[(int)((far - depths[i]) * scale)]++] = i;
}

void llvmpipe_splats_draw(LlvmpipeSplats *splats, Mat4 to_clip)
{
    float numbers[16], viewport[4];
    for (int i = 0; i < 16; i++)
        numbers[i] = (float)to_clip.m[i / 4][i % 4];
    glGetFloatv(GL_VIEWPORT, viewport);
    glUniformMatrix4fv(glGetUniformLocation(splats->program, "to_clip"), 1, GL_FALSE, numbers);
    glUniform2f(glGetUniformLocation(splats->program, "half_size"), viewport[2] / 2,
                viewport[3] / 2);
    sort_by_depth(splats, mat4_column(&to_clip, 3));
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glDrawElements(GL_POINTS, (GLsizei)splats->set->levels->count, GL_UNSIGNED_INT, splats->order);
}
