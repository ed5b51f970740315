#include "geometry/volume.h"

#include "base/array.h"
#include "math/scalar.h"

#include <stdlib.h>

enum {
    PROBES = 6, /* a shell's outermost vertices: the minimum and the maximum along each axis */
    STEPS_PER_TRIANGLE = 64,
    SPARE_STEPS = 50 * 1000 * 1000,
};

typedef struct {
    uint32_t vertex;
    uint32_t next;    /* in its cell of the grid: a probe's number plus one, or 0 */
    bool is_inside;   /* its ray along x has crossed other shells an odd number of times */
    uint64_t nesting; /* the XOR of the hashes of the shells that contain it */
} Probe;

typedef struct {
    double volume; /* with all its triangles wound as the first; negative if that faces inward */
    bool is_mixed, is_first_outvoted;
    bool is_open;
    uint64_t rim; /* the XOR of the hashes of its non-manifold half-edges: 0 if they pair up */
    bool has_inside, is_first_flipped;
    Probe probes[PROBES];
} Shell;

typedef struct {
    const Mesh *mesh;
    const Edges *edges;
    Shell *shells;
    size_t count, capacity;
    uint32_t *labels;  /* for each triangle, its shell's number plus one */
    bool *is_reversed; /* for each triangle, against the first of its shell */
    uint32_t *queue;
} Shells;

static uint64_t hash_of(uint64_t number)
{
    uint64_t hash = number * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
}

static void update_extremes(Shell *shell, const Mesh *mesh, size_t vertex)
{
    for (size_t i = 0; i < PROBES; i++) {
        float candidate = mesh->positions[3 * vertex + i / 2];
        float held = mesh->positions[3 * (size_t)shell->probes[i].vertex + i / 2];
        if (i % 2 ? candidate > held : candidate < held)
            shell->probes[i].vertex = (uint32_t)vertex;
    }
}

/* The two sides of a sheet make a closed shell, whose volume is only rounding. */
static bool has_inside(const Shell *shell, const Mesh *mesh)
{
    Bounds box = bounds_empty();
    for (int i = 0; i < PROBES; i++)
        bounds_include(&box, mesh_position(mesh, shell->probes[i].vertex));
    double radius = bounds_radius(box);
    return !shell->is_open && fabs(shell->volume) > 1e-12 * radius * radius * radius;
}

/* A breadth-first search from one triangle over its shell, which adds up signed tetrahedra with a
 * common apex. */
static Shell flood_fill(Shells *all, uint32_t seed)
{
    const Mesh *mesh = all->mesh;
    Shell shell = {0};
    for (int i = 0; i < PROBES; i++)
        shell.probes[i].vertex = mesh->indices[3 * (size_t)seed];
    Vec3 apex = mesh_corner(mesh, seed, 0);
    size_t size = 0, flips = 0;
    all->labels[all->queue[size++] = seed] = (uint32_t)all->count + 1;
    for (size_t done = 0; done < size; done++) {
        uint32_t triangle = all->queue[done];
        bool is_reversed = all->is_reversed[triangle];
        flips += is_reversed;
        shell.volume += vec3_dot(vec3_sub(mesh_corner(mesh, triangle, 0), apex),
                                 mesh_face_normal(mesh, triangle)) /
                        (is_reversed ? -6 : 6);
        for (uint32_t half_edge = 3 * triangle; half_edge < 3 * triangle + 3; half_edge++) {
            update_extremes(&shell, mesh, mesh->indices[half_edge]);
            uint32_t twin = all->edges->twins[half_edge];
            shell.is_open |= twin == EDGE_OPEN;
            shell.rim ^= twin == EDGE_NONMANIFOLD ? hash_of(edges_key(mesh, half_edge)) : 0;
            if (!edges_is_half_edge(twin) || all->labels[twin / 3])
                continue;
            all->labels[all->queue[size++] = twin / 3] = all->labels[seed];
            all->is_reversed[twin / 3] =
                is_reversed != edges_winding_differs(mesh, half_edge, twin);
        }
    }
    shell.is_mixed = flips > 0;
    shell.is_first_outvoted = 2 * flips > size;
    shell.is_open |= shell.rim != 0;
    shell.has_inside = has_inside(&shell, mesh);
    return shell;
}

static bool find_shells(Shells *all)
{
    for (uint32_t triangle = 0; triangle < all->mesh->triangle_count; triangle++) {
        if (all->labels[triangle] || vec3_length(mesh_face_normal(all->mesh, triangle)) == 0)
            continue;
        if (!ARRAY_RESERVE(all->shells, all->capacity, all->count + 1))
            return false;
        all->shells[all->count] = flood_fill(all, triangle);
        all->count++;
    }
    return true;
}

/* Whether a ray from `point` along x hits the triangle. Neighbours work out their common edge in
 * the same way, so a ray that passes through it hits just one of them. */
static bool ray_hits(const Mesh *mesh, uint32_t triangle, Vec3 point)
{
    bool is_within = false;
    for (int corner = 0; corner < 3; corner++) {
        Vec3 a = mesh_corner(mesh, triangle, corner);
        Vec3 b = mesh_corner(mesh, triangle, (corner + 1) % 3);
        Vec3 low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
        is_within ^= low.y <= point.y && point.y < high.y &&
                     (point.z - low.z) * (high.y - low.y) < (high.z - low.z) * (point.y - low.y);
    }
    Vec3 normal = mesh_face_normal(mesh, triangle);
    return is_within &&
           vec3_dot(normal, vec3_sub(mesh_corner(mesh, triangle, 0), point)) * normal.x > 0;
}

/* The probes by their y and z, so that a triangle need try only those near it. */
typedef struct {
    Bounds bounds;
    int side;
    uint32_t *cells; /* the first probe's number plus one, or 0 */
} Grid;

typedef struct {
    size_t y, z;
} Cell;

static Cell cell_at(const Grid *grid, Vec3 point)
{
    Vec3 offset = vec3_sub(point, grid->bounds.min), size = bounds_size(grid->bounds);
    return (Cell){(size_t)clamp(offset.y / size.y * grid->side, 0, grid->side - 1),
                  (size_t)clamp(offset.z / size.z * grid->side, 0, grid->side - 1)};
}

static uint32_t *cell_head(const Grid *grid, Cell cell)
{
    return &grid->cells[cell.y * (size_t)grid->side + cell.z];
}

static Probe *probe_at(const Shells *all, size_t number)
{
    return &all->shells[number / PROBES].probes[number % PROBES];
}

/* Hashes the shell's label, so that different sets of shells give different hashes. */
static void cross_shell(Probe *probe, uint32_t label)
{
    probe->nesting ^= hash_of(label);
    probe->is_inside = !probe->is_inside;
}

/* Returns the number of steps that it took. */
static size_t cross_rays(Shells *all, const Grid *grid, uint32_t triangle)
{
    Bounds box = bounds_empty();
    for (int corner = 0; corner < 3; corner++)
        bounds_include(&box, mesh_corner(all->mesh, triangle, corner));
    Cell first = cell_at(grid, box.min), last = cell_at(grid, box.max);
    size_t steps = 0;
    for (Cell cell = first; cell.y <= last.y; cell.y++) {
        for (cell.z = first.z; cell.z <= last.z; cell.z++, steps++) {
            for (uint32_t link = *cell_head(grid, cell); link; steps++) {
                Probe *probe = probe_at(all, link - 1);
                if ((link - 1) / PROBES + 1 != all->labels[triangle] &&
                    ray_hits(all->mesh, triangle, mesh_position(all->mesh, probe->vertex)))
                    cross_shell(probe, all->labels[triangle]);
                link = probe->next;
            }
        }
    }
    return steps;
}

/* False if it would take more than linear time, or more memory than there is. */
static bool cast_rays(Shells *all)
{
    size_t probes = PROBES * all->count;
    Grid grid = {.bounds = mesh_bounds(all->mesh), .side = (int)sqrt((double)probes) + 16};
    grid.cells = mesh_allocate_numbers((size_t)grid.side * (size_t)grid.side);
    if (!grid.cells)
        return false;
    for (uint32_t number = 0; number < probes; number++) {
        Probe *probe = probe_at(all, number);
        if (all->shells[number / PROBES].is_open)
            continue;
        uint32_t *head = cell_head(&grid, cell_at(&grid, mesh_position(all->mesh, probe->vertex)));
        probe->next = *head;
        *head = number + 1;
    }
    size_t steps = 0, limit = SPARE_STEPS + STEPS_PER_TRIANGLE * (size_t)all->mesh->triangle_count;
    for (uint32_t triangle = 0; triangle < all->mesh->triangle_count && steps <= limit; triangle++)
        if (all->labels[triangle] && !all->shells[all->labels[triangle] - 1].is_open)
            steps += cross_rays(all, &grid, triangle);
    free(grid.cells);
    return steps <= limit;
}

/* Whether other shells contain all of it. A body that joins two others has each end in a shell, but
 * not in the same one. */
static bool is_nested(const Shell *shell)
{
    for (int i = 0; i < PROBES; i++)
        if (shell->probes[i].nesting == 0 || shell->probes[i].nesting != shell->probes[0].nesting)
            return false;
    return true;
}

/* Where the nesting is unknown, the winding tells cavities from bodies. */
static Volume sum_shells(Shells *all)
{
    bool knows_nesting = all->count < 2 || cast_rays(all);
    Volume sum = {.is_wound_outward = knows_nesting};
    for (size_t i = 0; i < all->count; i++) {
        Shell *shell = &all->shells[i];
        if (shell->is_open) {
            sum.is_wound_outward = false;
            continue;
        }
        bool faces_inward = (shell->is_first_outvoted ? -shell->volume : shell->volume) < 0;
        bool is_cavity =
            knows_nesting ? is_nested(shell) && shell->probes->is_inside : faces_inward;
        sum.volume += is_cavity ? -fabs(shell->volume) : fabs(shell->volume);
        sum.is_wound_outward &= !shell->is_mixed && faces_inward == is_cavity;
        /* A nested shell may be meant as a cavity or as a part inside a housing, so most of its own
         * triangles decide which way it should face. */
        bool should_face_inward = faces_inward && (!knows_nesting || is_nested(shell));
        shell->is_first_flipped = (shell->volume < 0) != should_face_inward;
    }
    sum.volume = fabs(sum.volume);
    return sum;
}

static size_t count_flipped(const Shells *all, bool *is_flipped)
{
    size_t count = 0;
    for (uint32_t triangle = 0; triangle < all->mesh->triangle_count; triangle++) {
        const Shell *shell = all->labels[triangle] ? &all->shells[all->labels[triangle] - 1] : NULL;
        bool is = shell && shell->has_inside &&
                  all->is_reversed[triangle] != shell->is_first_flipped &&
                  vec3_length(mesh_face_normal(all->mesh, triangle)) > 0;
        count += is;
        if (is_flipped)
            is_flipped[triangle] = is;
    }
    return count;
}

bool volume_measure(const Mesh *welded, const Edges *edges, Volume *volume, bool *is_flipped,
                    Error *error)
{
    Shells all = {.mesh = welded,
                  .edges = edges,
                  .labels = mesh_allocate_numbers(welded->triangle_count),
                  .is_reversed = calloc((size_t)welded->triangle_count + 1, sizeof(bool)),
                  .queue = mesh_allocate_numbers(welded->triangle_count)};
    bool ok = all.labels && all.is_reversed && all.queue && find_shells(&all);
    if (ok) {
        *volume = sum_shells(&all);
        volume->flipped_count = count_flipped(&all, is_flipped);
    }
    free(all.shells);
    free(all.labels);
    free(all.is_reversed);
    free(all.queue);
    return ok || error_out_of_memory(error);
}
