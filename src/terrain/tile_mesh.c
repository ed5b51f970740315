#include "terrain/tile_mesh.h"

#include "base/array.h"
#include "math/scalar.h"

#include <stdlib.h>
#include <string.h>

/* A skirt hangs from the rim. It hides the pinholes that rounding leaves between two tiles, and the
 * gap beside a tile whose children are late. */
enum {
    GRID_VERTICES = TILE_VERTICES * TILE_VERTICES,
    RIM = 4 * TILE_CELLS,
    VERTEX_COUNT = GRID_VERTICES + RIM,
    TRIANGLE_COUNT = 2 * (TILE_CELLS * TILE_CELLS + RIM),
};

struct TileMesh {
    Mesh mesh;
    Material material;
    TerrainPatch patch;
    float positions[3 * VERTEX_COUNT + MESH_PADDING];
};

/* The vertex so many steps around the rim, which goes first along x. */
static size_t rim_vertex(size_t step)
{
    size_t along = step % TILE_CELLS, back = TILE_CELLS - along;
    const size_t x[] = {along, TILE_CELLS, back, 0}, z[] = {0, along, TILE_CELLS, back};
    return z[step / TILE_CELLS % 4] * TILE_VERTICES + x[step / TILE_CELLS % 4];
}

static uint32_t *add_quad(uint32_t *indices, size_t a, size_t b, size_t c, size_t d)
{
    const size_t corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < ARRAY_LENGTH(corners); i++)
        *indices++ = (uint32_t)corners[i];
    return indices;
}

static bool make_grid(Mesh *grid, Error *error)
{
    if (!mesh_allocate(grid, VERTEX_COUNT, TRIANGLE_COUNT, 0, error))
        return false;
    uint32_t *indices = grid->indices;
    for (size_t i = 0; i < VERTEX_COUNT; i++) {
        size_t vertex = i < GRID_VERTICES ? i : rim_vertex(i - GRID_VERTICES);
        size_t x = vertex % TILE_VERTICES, z = vertex / TILE_VERTICES;
        grid->positions[3 * i] = (float)(x * TILE_TEXELS_PER_CELL);
        grid->positions[3 * i + 1] = i < GRID_VERTICES ? 0 : -1;
        grid->positions[3 * i + 2] = (float)(z * TILE_TEXELS_PER_CELL);
        if (i >= GRID_VERTICES)
            indices = add_quad(indices, vertex, rim_vertex(i - GRID_VERTICES + 1),
                               GRID_VERTICES + (i - GRID_VERTICES + 1) % RIM, i);
        else if (x < TILE_CELLS && z < TILE_CELLS)
            indices = add_quad(indices, i, i + TILE_VERTICES, i + TILE_VERTICES + 1, i + 1);
    }
    if (meshlets_build_refittable(grid, error))
        return true;
    mesh_free(grid);
    return false;
}

static void free_mesh(TileMesh *mesh)
{
    free(mesh->mesh.meshlets.meshlets);
    free(mesh->mesh.meshlets.coordinates);
    free(mesh);
}

/* It has its own vertices and boxes, and borrows the rest. */
static TileMesh *copy_grid(const Mesh *grid)
{
    TileMesh *copy = calloc(1, sizeof *copy);
    if (!copy)
        return NULL;
    copy->mesh = *grid;
    copy->mesh.positions = memcpy(copy->positions, grid->positions, sizeof copy->positions);
    copy->material = (Material){.color = {1, 1, 1}, .terrain = &copy->patch};
    MeshletSet *set = &copy->mesh.meshlets;
    size_t vertices = 0;
    for (size_t i = 0; i < set->count; i++)
        vertices += grid->meshlets.meshlets[i].vertex_count;
    set->coordinates = calloc(3 * vertices + 8, sizeof(float));
    set->meshlets = malloc((set->count + 1) * sizeof(Meshlet));
    if (!set->coordinates || !set->meshlets) {
        free_mesh(copy);
        return NULL;
    }
    memcpy(set->meshlets, grid->meshlets.meshlets, set->count * sizeof(Meshlet));
    return copy;
}

/* The morph starts past the farthest point that can touch a finer tile, and ends where a coarser
 * one can start. */
static TerrainPatch patch_of(SelectedTile selected, const TileView *view, int left, int near)
{
    TileKey key = selected.tile->key;
    double side = tile_side(key.level), texel = side / TILE_TEXELS;
    double start = (view->detail + M_SQRT2) * TILE_TEXELS, end = 2 * view->detail * TILE_TEXELS;
    return (TerrainPatch){selected.tile->texels,
                          selected.parent->texels +
                              (ptrdiff_t)(near * TILE_STRIDE + left) * TILE_TEXELS_PER_CELL,
                          {(float)((view->eye.x - (double)key.x * side) / texel),
                           (float)((view->eye.z - (double)key.z * side) / texel)},
                          (float)(view->lift * view->lift / (texel * texel)),
                          (float)start,
                          selected.parent == selected.tile ? 0 : (float)(1 / (end - start)),
                          (float)texel,
                          selected.tile->has_water || selected.parent->has_water};
}

static void morph_grid(TileMesh *mesh, SelectedTile selected, int left, int near)
{
    const TerrainPatch *patch = &mesh->patch;
    float per_texel = 1 / patch->texel_size, *position = mesh->positions;
    for (int z = 0; z < TILE_VERTICES; z++) {
        for (int x = 0; x < TILE_VERTICES; x++, position += 3) {
            float dx = position[0] - patch->eye[0], dz = position[2] - patch->eye[1];
            float share = (sqrtf(dx * dx + dz * dz + patch->lift_squared) - patch->morph_start) *
                          patch->morph_rate;
            /* A vertex that the parent lacks lies half way along one of its edges. */
            float own = selected.tile->heights[z][x];
            float coarse = (selected.parent->heights[near + z / 2][left + x / 2] +
                            selected.parent->heights[near + (z + 1) / 2][left + (x + 1) / 2]) /
                           2;
            position[1] =
                (own + (coarse - own) * (share < 1 ? (share > 0 ? share : 0) : 1)) * per_texel;
        }
    }
}

/* A deep one costs time to draw. Under water it would hide a reflection, which is drawn from below.
 */
static void hang_skirt(TileMesh *mesh, float water_level, const TileView *view)
{
    float depth = view->has_gaps ? TILE_TEXELS_PER_CELL : 0.03F;
    float lowest =
        view->eye.y < water_level ? water_level * (1 / mesh->patch.texel_size) : -INFINITY;
    for (size_t i = 0; i < RIM; i++) {
        float bottom = mesh->positions[3 * rim_vertex(i) + 1] - depth;
        mesh->positions[3 * (GRID_VERTICES + i) + 1] = bottom > lowest ? bottom : lowest;
    }
}

static bool add_mesh(TileMeshes *meshes, Error *error)
{
    if (!meshes->grid.positions && !make_grid(&meshes->grid, error))
        return false;
    if (!ARRAY_RESERVE(meshes->items, meshes->capacity, meshes->count + 1))
        return error_out_of_memory(error);
    meshes->items[meshes->count] = copy_grid(&meshes->grid);
    if (!meshes->items[meshes->count])
        return error_out_of_memory(error);
    meshes->count++;
    return true;
}

bool tile_meshes_shape(TileMeshes *meshes, size_t index, SelectedTile tile, const TileView *view,
                       const Terrain *terrain, DrawItem *item, Error *error)
{
    if (index == meshes->count && !add_mesh(meshes, error))
        return false;
    TileMesh *mesh = meshes->items[index];
    TileKey key = tile.tile->key;
    int left = (int)(key.x & 1) * TILE_CELLS / 2, near = (int)(key.z & 1) * TILE_CELLS / 2;
    mesh->patch = patch_of(tile, view, left, near);
    morph_grid(mesh, tile, left, near);
    hang_skirt(mesh, terrain->water_level, view);
    meshlets_refit(&mesh->mesh);

    double side = tile_side(key.level) * terrain->scale, texel = side / TILE_TEXELS;
    *item = (DrawItem){&mesh->mesh, &mesh->material, .flags = ITEM_TERRAIN,
                       .transform =
                           mat4_from_axes(vec3(texel, 0, 0), vec3(0, texel, 0), vec3(0, 0, texel),
                                          vec3((double)key.x * side, 0, (double)key.z * side))};
    return true;
}

void tile_meshes_free(TileMeshes *meshes)
{
    for (size_t i = 0; i < meshes->count; i++)
        free_mesh(meshes->items[i]);
    free(meshes->items);
    mesh_free(&meshes->grid);
    *meshes = (TileMeshes){0};
}
