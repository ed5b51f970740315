#include "import/obj/submeshes.h"

#include "import/common/lines.h"
#include "import/common/seams.h"
#include "import/obj/groups.h"
#include "import/obj/mtl.h"

#include <stdlib.h>
#include <string.h>

/* Triangles or lines in a row, with one material and in one group. */
typedef struct {
    bool is_lines;
    size_t material;
    int32_t node;      /* the group's, or NODE_NO_PARENT */
    size_t first, end; /* among their indices */
} Span;

typedef struct {
    const Reading *reading;
    ObjLists *lists;
    MtlLibrary library;
    MtlMaterial
        mtl; /* the last that was read: number `mtl_index`, for a part with or without uvs */
    size_t mtl_index;
    bool mtl_has_uvs;
    Pixel *colors; /* for each position, or NULL */

    /* For each item, one more than its index in the submesh being built, or 0. */
    uint32_t *remap[OBJ_KINDS];
    Buffer used; /* the items that have a number, in its order */
} Builder;

static int color_channel(float value, float scale)
{
    return isnan(value) ? MODEL_UNCOLORED_GREY : (int)(fminf(fmaxf(value * scale, 0), 255) + 0.5F);
}

/* A file's colours all run to 1, or all to 255. Negative numbers are normals, not colours. */
static bool convert_colors(Builder *builder, Error *error)
{
    const float *values = (const void *)builder->lists->colors.bytes;
    size_t count = builder->lists->colors.length / sizeof *values;
    float lowest = 0, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = values[i] < lowest ? values[i] : lowest;
        highest = values[i] > highest ? values[i] : highest;
    }
    if (count == 0 || lowest < -0.5F)
        return true;
    builder->colors = mesh_allocate_numbers(count / 3);
    if (!builder->colors)
        return error_out_of_memory(error);
    float scale = highest >= 2 ? 1 : 255;
    for (size_t i = 0; i < count / 3; i++, values += 3)
        builder->colors[i] =
            pixel_rgb(color_channel(values[0], scale), color_channel(values[1], scale),
                      color_channel(values[2], scale));
    buffer_free(&builder->lists->colors);
    return true;
}

/* Makes a list into one of a mesh's arrays. NULL if memory runs out. */
static void *take_list(Buffer *list)
{
    buffer_append(list, (const uint32_t[MESH_PADDING]){0}, MESH_PADDING * sizeof(uint32_t));
    void *array = list->failed ? NULL : realloc(list->bytes, list->length);
    if (array)
        *list = (Buffer){0};
    return array;
}

static bool add_cloud(Builder *builder, Error *error)
{
    ObjLists *lists = builder->lists;
    Mesh mesh = {.kind = PRIMITIVE_POINTS,
                 .vertex_count = (uint32_t)lists->counts[OBJ_POSITION],
                 .positions = take_list(&lists->items[OBJ_POSITION])};
    if (!mesh.positions)
        return error_out_of_memory(error);
    mesh.colors = builder->colors;
    builder->colors = NULL;
    return model_add_mesh(builder->reading->model, &mesh,
                          mesh.colors ? model_white_material() : model_plain_material(),
                          lists->origin, error);
}

/* The spans that make one submesh. */
typedef struct {
    const Span *spans;
    size_t span_count, index_count;
} Part;

static const uint32_t *indices_of(const ObjLists *lists, Part part, ObjKind kind)
{
    if (part.spans->is_lines)
        return kind == OBJ_POSITION ? (const void *)lists->ends.bytes : NULL;
    return (const void *)lists->indices[kind].bytes;
}

static bool part_uses(const ObjLists *lists, Part part, ObjKind kind)
{
    const uint32_t *indices = indices_of(lists, part, kind);
    for (const Span *span = part.spans; indices && span < part.spans + part.span_count; span++)
        for (size_t i = span->first; i < span->end; i++)
            if (indices[i] != lists->counts[kind])
                return true;
    return false;
}

/* The part's indices, into only the items that it uses, which are left in `used`. */
static uint32_t *remap_indices(Builder *builder, Part part, ObjKind kind)
{
    if (!builder->remap[kind])
        builder->remap[kind] = mesh_allocate_numbers(builder->lists->counts[kind] + 1);
    uint32_t *remap = builder->remap[kind];
    buffer_clear(&builder->used);
    uint32_t *used = (void *)buffer_reserve(&builder->used, part.index_count * sizeof *used);
    uint32_t *indices = remap && used ? mesh_allocate_numbers(part.index_count) : NULL;
    if (!indices)
        return NULL;
    const uint32_t *old = indices_of(builder->lists, part, kind);
    uint32_t count = 0, *next = indices;
    for (const Span *span = part.spans; span < part.spans + part.span_count; span++) {
        for (size_t i = span->first; i < span->end; i++) {
            if (remap[old[i]] == 0) {
                used[count++] = old[i];
                remap[old[i]] = count;
            }
            *next++ = remap[old[i]] - 1;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        remap[used[i]] = 0;
    builder->used.length = count * sizeof *used;
    return indices;
}

static void *gather_used(const Builder *builder, const void *items, size_t item_size)
{
    const uint32_t *used = (const void *)builder->used.bytes;
    size_t count = builder->used.length / sizeof *used;
    char *gathered = mesh_allocate_numbers(count * item_size / sizeof(float));
    for (size_t i = 0; gathered && i < count; i++)
        memcpy(gathered + i * item_size, (const char *)items + used[i] * item_size, item_size);
    return gathered;
}

static bool is_whole(const Builder *builder, Part part)
{
    return builder->lists->line_count == 0 &&
           part.index_count == 3 * builder->lists->triangle_count;
}

/* Gives the part its own items and indices of one kind. Returns the number of items, or 0 if
 * memory runs out. A part that is the whole file takes the lists as they are. */
static size_t extract(Builder *builder, Part part, ObjKind kind, float **items, uint32_t **indices)
{
    ObjLists *lists = builder->lists;
    size_t count = lists->counts[kind] + (kind != OBJ_POSITION);
    if (is_whole(builder, part)) {
        *indices = take_list(&lists->indices[kind]);
        *items = take_list(&lists->items[kind]);
    } else {
        *indices = remap_indices(builder, part, kind);
        *items = gather_used(builder, lists->items[kind].bytes, obj_item_size(kind));
        count = builder->used.length / sizeof(uint32_t);
    }
    return *indices && *items ? count : 0;
}

static bool extract_colors(Builder *builder, Part part, Mesh *mesh)
{
    if (is_whole(builder, part)) {
        mesh->colors = builder->colors;
        builder->colors = NULL;
    } else {
        mesh->colors = gather_used(builder, builder->colors, sizeof(Pixel));
    }
    return mesh->colors != NULL;
}

static bool extract_uvs(Builder *builder, Part part, const MtlMaterial *mtl, Mesh *mesh)
{
    size_t count = extract(builder, part, OBJ_UV, &mesh->uvs, &mesh->uv_indices);
    uv_transform_apply(&mtl->uv_transform, mesh->uvs, count);
    return count > 0;
}

/* Scans carry the same colours in a texture and in their vertices, so a texture replaces vertex
 * colours. */
static bool fill_mesh(Builder *builder, Part part, const MtlMaterial *mtl, Mesh *mesh)
{
    *mesh = part.spans->is_lines
                ? (Mesh){.kind = PRIMITIVE_LINES, .line_count = (uint32_t)(part.index_count / 2)}
                : (Mesh){.triangle_count = (uint32_t)(part.index_count / 3)};
    mesh->vertex_count =
        (uint32_t)extract(builder, part, OBJ_POSITION, &mesh->positions, &mesh->indices);
    if (mesh->vertex_count == 0)
        return false;
    if ((!part.spans->is_lines && material_needs_uvs(&mtl->material) &&
         !extract_uvs(builder, part, mtl, mesh)) ||
        (!mtl->material.texture && builder->colors && !extract_colors(builder, part, mesh)))
        return false;
    return !part_uses(builder->lists, part, OBJ_NORMAL) ||
           extract(builder, part, OBJ_NORMAL, &mesh->normals, &mesh->normal_indices) > 0;
}

static MtlMaterial material_of(Builder *builder, Part part)
{
    size_t index = part.spans->material;
    if (index == builder->library.count)
        return (MtlMaterial){.material =
                                 builder->colors ? model_white_material() : model_plain_material()};
    bool has_uvs = part_uses(builder->lists, part, OBJ_UV);
    if (index != builder->mtl_index || has_uvs != builder->mtl_has_uvs)
        builder->mtl = mtl_read(&builder->library, index, has_uvs);
    builder->mtl_index = index;
    builder->mtl_has_uvs = has_uvs;
    return builder->mtl;
}

static bool add_part(Builder *builder, Part part, Error *error)
{
    Model *model = builder->reading->model;
    MtlMaterial mtl = material_of(builder, part);
    Mesh mesh;
    if (fill_mesh(builder, part, &mtl, &mesh))
        return model_add_submesh(model, &mesh, mtl.material, error) &&
               model_place_last(model, part.spans->node, NULL, builder->lists->origin, error);
    mesh_free(&mesh);
    return error_out_of_memory(error);
}

/* 0 if they belong in one submesh. */
static int compare_submeshes(const Span *a, const Span *b)
{
    if (a->is_lines != b->is_lines)
        return a->is_lines - b->is_lines;
    if (a->material != b->material)
        return a->material < b->material ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

static int compare_spans(const void *first, const void *second)
{
    const Span *a = first, *b = second;
    int order = compare_submeshes(a, b);
    return order != 0 ? order : (a->first > b->first) - (a->first < b->first);
}

/* Those that are not empty, in order. What comes before the first run has no material or group. */
static size_t list_spans(Builder *builder, const int32_t *node_of_run, Span *spans)
{
    size_t count = 0, material = builder->library.count;
    ObjRun run = {.statement = OBJ_STATEMENTS};
    const char *unfound = NULL; /* a material is looked for, and warned of, only if it is used */
    for (size_t i = 0; i <= obj_run_count(builder->lists); i++) {
        ObjRun next = obj_run_at(builder->lists, i);
        int32_t node = i > 0 ? node_of_run[i - 1] : NODE_NO_PARENT;
        bool has_faces = next.first_triangle > run.first_triangle;
        bool has_lines = next.first_line > run.first_line;
        unfound = run.statement == OBJ_MATERIAL ? run.name : unfound;
        if (unfound && (has_faces || has_lines)) {
            material = mtl_find(&builder->library, unfound);
            unfound = NULL;
        }
        if (has_faces)
            spans[count++] =
                (Span){false, material, node, 3 * run.first_triangle, 3 * next.first_triangle};
        if (has_lines)
            spans[count++] = (Span){true, material, node, 2 * run.first_line, 2 * next.first_line};
        run = next;
    }
    qsort(spans, count, sizeof *spans, compare_spans);
    return count;
}

/* Whether groups divide the faces of a material. The spans are in order. */
static bool has_seams(const Span *spans, size_t count)
{
    for (size_t i = 1; i < count && !spans[i].is_lines; i++)
        if (spans[i].material == spans[i - 1].material && spans[i].node != spans[i - 1].node)
            return true;
    return false;
}

/* Adds normals to the lists of a file that has none, as if it gave them. */
static bool smooth_over_seams(const Builder *builder, Error *error)
{
    ObjLists *lists = builder->lists;
    size_t corners = 3 * lists->triangle_count;
    if (!buffer_reserve(&lists->indices[OBJ_POSITION], MESH_PADDING * sizeof(uint32_t)))
        return error_out_of_memory(error);
    Mesh whole = {.vertex_count = (uint32_t)lists->counts[OBJ_POSITION],
                  .triangle_count = (uint32_t)lists->triangle_count,
                  .positions = (void *)lists->items[OBJ_POSITION].bytes,
                  .indices = (void *)lists->indices[OBJ_POSITION].bytes};
    Normals normals;
    if (!seams_find_normals(builder->reading->model, whole, &normals, error))
        return false;
    if (!normals.vectors)
        return true;
    size_t *count = &lists->counts[OBJ_NORMAL];
    for (size_t i = 0; i < corners; i++)
        *count = normals.indices[i] < *count ? *count : normals.indices[i] + (size_t)1;
    Buffer *items = &lists->items[OBJ_NORMAL], *indices = &lists->indices[OBJ_NORMAL];
    buffer_clear(items);
    buffer_append(items, normals.vectors, *count * obj_item_size(OBJ_NORMAL));
    buffer_append(items, (const float[3]){0}, obj_item_size(OBJ_NORMAL));
    buffer_append(indices, normals.indices, corners * sizeof(uint32_t));
    normals_free(&normals);
    return (!items->failed && !indices->failed) || error_out_of_memory(error);
}

static bool add_spans(Builder *builder, const Span *spans, size_t count, Error *error)
{
    if (builder->lists->counts[OBJ_NORMAL] == 0 && has_seams(spans, count) &&
        !smooth_over_seams(builder, error))
        return false;
    for (size_t i = 0; i < count;) {
        if (!progress_report(builder->reading->progress, "reading materials",
                             (double)i / (double)count, error))
            return false;
        Part part = {.spans = &spans[i]};
        for (; i < count && compare_submeshes(&spans[i], part.spans) == 0; i++) {
            part.span_count++;
            part.index_count += spans[i].end - spans[i].first;
        }
        if (!add_part(builder, part, error))
            return false;
    }
    return true;
}

static bool add_parts(Builder *builder, Error *error)
{
    const ObjLists *lists = builder->lists;
    if (!mtl_open(&builder->library, (const void *)lists->libraries.bytes,
                  lists->libraries.length / sizeof(const char *), error))
        return false;
    size_t room = obj_run_count(lists) + 1;
    Span *spans = calloc(2 * room, sizeof *spans);
    int32_t *node_of_run = calloc(room, sizeof *node_of_run);
    bool ok = spans && node_of_run
                  ? obj_groups_add_nodes(builder->reading->model, lists, node_of_run, error) &&
                        add_spans(builder, spans, list_spans(builder, node_of_run, spans), error)
                  : error_out_of_memory(error);
    free(spans);
    free(node_of_run);
    return ok;
}

/* In a file without faces, the vertices that are on no line are points. */
static bool add_loose_points(const Builder *builder, Error *error)
{
    const ObjLists *lists = builder->lists;
    LineSource source = {.positions = (const void *)lists->items[OBJ_POSITION].bytes,
                         .colors = builder->colors,
                         .vertex_count = (uint32_t)lists->counts[OBJ_POSITION],
                         .origin = lists->origin,
                         .ends = (const void *)lists->ends.bytes,
                         .line_count = (uint32_t)lists->line_count};
    return lines_add_loose_points(builder->reading->model, &source, error);
}

static bool add_all(Builder *builder, Error *error)
{
    if (builder->lists->triangle_count > 0)
        return add_parts(builder, error);
    if (builder->lists->line_count > 0)
        return add_parts(builder, error) && add_loose_points(builder, error);
    return add_cloud(builder, error);
}

bool obj_add_submeshes(const Reading *reading, ObjLists *lists, Error *error)
{
    Builder builder = {.reading = reading,
                       .lists = lists,
                       .mtl_index = SIZE_MAX,
                       .library = {.textures.model = reading->model, .beside = reading->path}};
    bool ok = convert_colors(&builder, error) && add_all(&builder, error);
    mtl_close(&builder.library);
    free(builder.colors);
    for (ObjKind kind = 0; kind < OBJ_KINDS; kind++)
        free(builder.remap[kind]);
    buffer_free(&builder.used);
    return ok;
}
