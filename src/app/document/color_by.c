#include "app/document/color_by.h"

#include "base/array.h"
#include "base/input.h"
#include "base/text.h"
#include "import/common/fields.h"
#include "scene/parts.h"

#include <stdlib.h>
#include <string.h>

bool color_by_note_file(ModelFiles *files, const char *path, const Asset *asset, Error *error)
{
    if (!ARRAY_RESERVE(files->items, files->capacity, files->count + 1))
        return error_out_of_memory(error);
    files->items[files->count++] = (struct FileNodes){input_name(path), asset->node_count};
    return true;
}

static bool refuse_name(const FieldList *fields, const char *name, Error *error)
{
    enum { MAX_LISTED_BYTES = 600 };
    Buffer list = {0};
    size_t listed = 0;
    for (; listed < fields->count && list.length < MAX_LISTED_BYTES; listed++) {
        const Field *field = &fields->items[listed];
        buffer_printf(&list, "%s, ", field->name);
        if (field->components > 1)
            buffer_printf(&list, field->components > 3 ? "%s.0, " : "%s.x, ", field->name);
    }
    if (listed < fields->count)
        buffer_printf(&list, "%zu more that --info lists, ", fields->count - listed);
    error_set(error, "it has no field%s '%.80s'; choose %.*sheight, part, file or none",
              fields->count > 0 ? "" : "s, and so no", name, (int)list.length,
              list.bytes ? list.bytes : "");
    buffer_free(&list);
    return false;
}

static bool by_field(World *world, const InputOptions *input, Error *error)
{
    ValueSummary own;
    if (!input->shared_values && !value_summary_of(&own, &world->placements->asset, error))
        return false;
    return coloring_by_field(world, input->coloring,
                             input->shared_values ? input->shared_values : &own, error);
}

/* The length of the folders that all the paths start with. */
static size_t common_folder(const ModelFiles *files)
{
    const char *first = files->items->path;
    size_t length = strlen(first);
    for (size_t i = 1; i < files->count; i++)
        while (strncmp(first, files->items[i].path, length) != 0)
            length--;
    while (length > 0 && first[length - 1] != '/')
        length--;
    return length;
}

/* Both fill in a name for each group and a group for each node, and return the groups' number. */
static size_t group_by_file(const ModelFiles *files, const char **names, uint32_t *of_nodes)
{
    size_t skipped = files->count > 0 ? common_folder(files) : 0;
    for (size_t i = 0, node = 0; i < files->count; i++) {
        names[i] = files->items[i].path + skipped;
        for (; node < files->items[i].end; node++)
            of_nodes[node] = (uint32_t)i;
    }
    return files->count;
}

/* A node that is in no part is a group of its own. */
static size_t group_by_part(const Asset *asset, const Parts *parts, const char **names,
                            uint32_t *of_nodes)
{
    size_t count = 0;
    uint32_t *of_parts = of_nodes + asset->node_count;
    for (int32_t i = 0; i < parts->count; i++) {
        of_parts[i] = (uint32_t)count;
        if (parts->items[i].has_geometry)
            names[count++] = parts->items[i].name;
    }
    for (size_t i = 0; i < asset->node_count; i++) {
        if (parts->of_node[i] != PART_NONE) {
            of_nodes[i] = of_parts[parts->of_node[i]];
        } else if (asset->nodes[i].submesh_count > 0) {
            names[count] = "";
            of_nodes[i] = (uint32_t)count++;
        }
    }
    return count;
}

static bool by_groups(World *world, ColorBy by, const ModelFiles *files, Error *error)
{
    const Asset *asset = &world->placements->asset;
    const char **names = calloc(asset->node_count + files->count, sizeof *names);
    uint32_t *of_nodes =
        calloc(2 * asset->node_count, sizeof *of_nodes); /* and one for each part */
    Parts parts;
    bool ok = parts_find(&parts, asset, error) && names && of_nodes;
    if (ok) {
        size_t count = by == COLOR_BY_FILE ? group_by_file(files, names, of_nodes)
                                           : group_by_part(asset, &parts, names, of_nodes);
        ok = coloring_by_groups(world, (NodeGroups){COLOR_BY_NAMES[by], names, count, of_nodes},
                                error);
    } else {
        error_out_of_memory(error);
    }
    free((void *)names);
    free(of_nodes);
    parts_free(&parts);
    return ok;
}

static bool check_name(const Asset *asset, const char *name, bool is_field, Error *error)
{
    int by = text_find_name(name, COLOR_BY_NAMES, COLOR_BY_COUNT);
    if (asset_has_splats(asset))
        return error_set(error, "splats keep their own colours");
    if (asset->grid && by != COLOR_BY_HEIGHT)
        return error_set(error, "a grid of heights can only be coloured by height");
    return is_field || by >= 0 || refuse_name(&asset->fields, name, error);
}

bool color_by_check(const World *world, const InputOptions *input, Error *error)
{
    if (!input_options_colors_by_data(input))
        return true;
    if (!world->is_model)
        return error_set(error, "only a model can be coloured");
    const Asset *asset = &world->placements->asset;
    return check_name(asset, input->color_by, fields_would_load(&asset->fields, input->color_by),
                      error);
}

bool color_by_apply(World *world, const InputOptions *input, const ModelFiles *files, Error *error)
{
    const Asset *asset = &world->placements->asset;
    if (!input_options_colors_by_data(input))
        return true;
    bool is_field = asset->fields.loaded.name[0] != '\0';
    if (!check_name(asset, input->color_by, is_field, error))
        return error_prefix(error, "--color-by: ");
    if (is_field)
        return by_field(world, input, error);
    int by = text_find_name(input->color_by, COLOR_BY_NAMES, COLOR_BY_COUNT);
    return by == COLOR_BY_HEIGHT ? coloring_by_height(world, input->coloring, error)
                                 : by_groups(world, (ColorBy)by, files, error);
}
