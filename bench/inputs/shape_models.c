#include "shape_models.h"

#include "meshes.h"
#include "prepared_model.h"

#include "base/random.h"
#include "import/finish.h"

#include <string.h>

/* Fills in a mesh that is large enough. */
typedef struct {
    Mesh mesh;
    uint32_t vertices, triangles; /* so far */
    Random random;
} Builder;

static bool start_mesh(Builder *builder, uint32_t vertices, uint32_t triangles, Error *error)
{
    *builder = (Builder){.random = {1}};
    return mesh_allocate(&builder->mesh, vertices, triangles, 0, error);
}

static void add_vertex(Builder *builder, Vec3 position)
{
    vec3_to_floats(position, builder->mesh.positions + 3 * (size_t)builder->vertices++);
}

static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *corners = builder->mesh.indices + 3 * (size_t)builder->triangles++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static Vec3 random_point(Random *random, Vec3 low, Vec3 high)
{
    double x = random_between(random, low.x, high.x), y = random_between(random, low.y, high.y);
    return vec3(x, y, random_between(random, low.z, high.z));
}

enum { PIPE_SIDES = 64, PIPE_VERTICES = 2 * PIPE_SIDES + 2, PIPE_TRIANGLES = 4 * PIPE_SIDES };

/* A closed cylinder, somewhere in a cube. */
static void add_pipe(Builder *builder)
{
    static const Vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double cube = 1000, radius = 3;
    int axis = random_below(&builder->random, 3);
    Vec3 along = vec3_scale(AXES[axis], random_between(&builder->random, 200, 900));
    Vec3 start =
        random_point(&builder->random, vec3(0, 0, 0), vec3_sub(vec3(cube, cube, cube), along));
    Vec3 ends[2] = {start, vec3_add(start, along)};
    uint32_t near = builder->vertices, far = near + PIPE_SIDES, centres = far + PIPE_SIDES;
    for (int i = 0; i < 2 * PIPE_SIDES; i++) {
        Vec3 spoke = vec3_rotate(AXES[(axis + 1) % 3], AXES[axis], 2 * M_PI * i / PIPE_SIDES);
        add_vertex(builder, vec3_advance(ends[i / PIPE_SIDES], spoke, radius));
    }
    add_vertex(builder, ends[0]);
    add_vertex(builder, ends[1]);
    for (uint32_t i = 0; i < PIPE_SIDES; i++) {
        uint32_t next = (i + 1) % PIPE_SIDES;
        add_triangle(builder, near + i, near + next, far + i);
        add_triangle(builder, near + next, far + next, far + i);
        add_triangle(builder, near + next, near + i, centres);
        add_triangle(builder, far + i, far + next, centres + 1);
    }
}

bool shape_pipes(Model *model, uint32_t about_triangles, Error *error)
{
    uint32_t count = about_triangles / PIPE_TRIANGLES;
    Builder builder;
    if (!start_mesh(&builder, count * PIPE_VERTICES, count * PIPE_TRIANGLES, error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        add_pipe(&builder);
    return prepared_model_import(model, &builder.mesh, error);
}

enum { BOX_VERTICES = 8, BOX_TRIANGLES = 12, ROOM_SLABS = 4, ROOM_BOXES = 24 };

static void add_box(Builder *builder, Vec3 low, Vec3 size)
{
    uint32_t first = builder->vertices;
    for (int i = 0; i < BOX_VERTICES; i++)
        add_vertex(builder, vec3_add(low, vec3_multiply(size, vec3(i >> 2, i >> 1 & 1, i & 1))));
    for (int i = 0; i < BOX_TRIANGLES; i++)
        add_triangle(builder, first + MESHES_BOX[i][0], first + MESHES_BOX[i][1],
                     first + MESHES_BOX[i][2]);
}

/* A floor, two walls with doorways and a ceiling, 4 by 3 by 4 in all, then its furniture. */
static void add_room(Builder *builder, Vec3 corner)
{
    static const struct {
        Vec3 low, size;
    } SLABS[ROOM_SLABS] = {{{0, 0, 0}, {4, 0.2, 4}},
                           {{0, 0.2, 0}, {0.1, 2.7, 3}},
                           {{0.1, 0.2, 0}, {2.9, 2.7, 0.1}},
                           {{0, 2.9, 0}, {4, 0.1, 4}}};
    for (int i = 0; i < ROOM_SLABS; i++)
        add_box(builder, vec3_add(corner, SLABS[i].low), SLABS[i].size);
    for (int i = ROOM_SLABS; i < ROOM_BOXES; i++) {
        Vec3 low = random_point(&builder->random, vec3(0.2, 0.2, 0.2), vec3(2.4, 0.9, 2.4));
        Vec3 size = random_point(&builder->random, vec3(0.05, 0.05, 0.05), vec3(0.5, 0.5, 0.5));
        add_box(builder, vec3_add(corner, low), size);
    }
}

bool shape_building(Model *model, uint32_t about_triangles, Error *error)
{
    double rooms = (double)about_triangles / (ROOM_BOXES * BOX_TRIANGLES);
    int storeys = (int)fmax(2, cbrt(rooms) / 2), across = (int)sqrt(rooms / storeys);
    uint32_t boxes = (uint32_t)(across * storeys * across) * ROOM_BOXES;
    Builder builder;
    if (!start_mesh(&builder, boxes * BOX_VERTICES, boxes * BOX_TRIANGLES, error))
        return false;
    for (int x = 0; x < across; x++)
        for (int y = 0; y < storeys; y++)
            for (int z = 0; z < across; z++)
                add_room(&builder, vec3(4 * x, 3 * y, 4 * z));
    return prepared_model_import(model, &builder.mesh, error);
}

/* A grid of latitude and longitude, with a seam and with slivers at its poles. */
static bool build_globe(Builder *builder, uint32_t about_triangles, Error *error)
{
    uint32_t side = (uint32_t)sqrt(about_triangles / 2.0), row = side + 1;
    if (!start_mesh(builder, row * row, 2 * side * side, error))
        return false;
    for (uint32_t v = 0; v < row; v++)
        for (uint32_t u = 0; u < row; u++) {
            double down = M_PI * v / side, around = 2 * M_PI * u / side;
            Vec3 direction = vec3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
            add_vertex(builder, vec3_scale(direction, 1 + 0.05 * sin(9 * down) * sin(7 * around)));
            uint32_t i = v * row + u;
            if (u < side && v < side) {
                add_triangle(builder, i, i + 1, i + row);
                add_triangle(builder, i + 1, i + row + 1, i + row);
            }
        }
    return true;
}

bool shape_instances(Model *model, uint32_t count, Error *error)
{
    Builder builder;
    *model = model_empty();
    bool ok = build_globe(&builder, 200, error) &&
              model_add_submesh(model, &builder.mesh, model_white_material(), error);
    uint32_t side = (uint32_t)sqrt(count) + 1;
    for (uint32_t i = 0; ok && i < count; i++) {
        uint32_t column = i % side, row = i / side;
        ModelParent parent = model_no_parent();
        Node node = {.transform = mat4_translation(vec3(3 * column, 0, 3 * row)),
                     .submesh_count = 1};
        ok = model_add_node(model, &parent, node, error);
    }
    ok = ok && model_finish(model, NULL, error);
    if (!ok)
        model_free(model);
    return ok;
}

bool shape_colored(Model *model, uint32_t about_triangles, Error *error)
{
    Builder builder;
    return build_globe(&builder, about_triangles, error) && meshes_color(&builder.mesh, error) &&
           prepared_model_import(model, &builder.mesh, error);
}

/* By the Fisher-Yates shuffle. */
bool shape_shuffled(Model *model, uint32_t about_triangles, Error *error)
{
    Builder builder;
    if (!build_globe(&builder, about_triangles, error))
        return false;
    for (int left = (int)builder.triangles; left > 1; left--) {
        uint32_t *last = builder.mesh.indices + 3 * (size_t)(left - 1), kept[3];
        uint32_t *chosen = builder.mesh.indices + 3 * (size_t)random_below(&builder.random, left);
        memcpy(kept, chosen, sizeof kept);
        memmove(chosen, last, sizeof kept);
        memcpy(last, kept, sizeof kept);
    }
    return prepared_model_import(model, &builder.mesh, error);
}
