#include "import/obj/groups.h"

#include "import/io/scan.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    size_t length; /* 0 for no name */
} Name;

/* A run that has faces or lines, with the names that are in force for it. */
typedef struct {
    Name object, group;
    size_t run;
    size_t first_run; /* of all with these names */
} Use;

static Name name_at(const char *rest_of_line)
{
    const char *text = scan_blanks(rest_of_line);
    size_t length = strcspn(text, "\r\n");
    for (size_t i = 0; i < length; i++)
        if (text[i] == '#' && (i == 0 || scan_is_blank(text[i - 1])) && !scan_is_digit(text[i + 1]))
            length = i;
    while (length > 0 && scan_is_blank(text[length - 1]))
        length--;
    return (Name){text, length < NODE_MAX_NAME ? length : NODE_MAX_NAME};
}

static int compare_names(Name a, Name b)
{
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return a.length == 0 ? 0 : memcmp(a.text, b.text, a.length);
}

static int compare_both_names(const Use *a, const Use *b)
{
    int order = compare_names(a->object, b->object);
    return order != 0 ? order : compare_names(a->group, b->group);
}

static int compare_by_names(const void *first, const void *second)
{
    const Use *a = first, *b = second;
    int order = compare_both_names(a, b);
    return order != 0 ? order : (a->run > b->run) - (a->run < b->run);
}

static int compare_by_run(const void *first, const void *second)
{
    const Use *a = first, *b = second;
    return (a->run > b->run) - (a->run < b->run);
}

static size_t list_uses(const ObjLists *lists, Use *uses)
{
    size_t count = 0;
    Use use = {0};
    for (; use.run < obj_run_count(lists); use.run++) {
        ObjRun run = obj_run_at(lists, use.run), next = obj_run_at(lists, use.run + 1);
        if (run.statement == OBJ_OBJECT)
            use = (Use){.object = name_at(run.name), .run = use.run};
        if (run.statement == OBJ_GROUP)
            use.group = name_at(run.name);
        if (compare_names(use.object, use.group) == 0) /* exporters often give both */
            use.group = (Name){0};
        if (next.first_triangle > run.first_triangle || next.first_line > run.first_line)
            uses[count++] = use;
    }
    return count;
}

/* Sets each one's `first_run`. Returns how many differ. */
static size_t match_uses(Use *uses, size_t count)
{
    size_t distinct = 0;
    qsort(uses, count, sizeof *uses, compare_by_names);
    for (size_t i = 0; i < count; i++) {
        bool is_new = i == 0 || compare_both_names(&uses[i - 1], &uses[i]) != 0;
        uses[i].first_run = is_new ? uses[i].run : uses[i - 1].first_run;
        distinct += is_new;
    }
    qsort(uses, count, sizeof *uses, compare_by_run);
    return distinct;
}

static bool add_node(Model *model, ModelParent *parent, Name name, Error *error)
{
    if (name.length == 0)
        return true;
    char text[NODE_MAX_NAME + 1] = "";
    memcpy(text, name.text, name.length);
    Node node = {.transform = mat4_identity()};
    return asset_add_name(&model->asset, text, &node.name, error) &&
           model_add_node(model, parent, node, error);
}

/* An object gets a node for each of its groups. Those are siblings of one name, and so one part. */
static bool add_nodes(Model *model, const Use *uses, size_t count, int32_t *node_of_run,
                      Error *error)
{
    for (const Use *use = uses; use < uses + count; use++) {
        ModelParent parent = model_no_parent();
        if (use->first_run < use->run)
            parent.index = node_of_run[use->first_run];
        else if (!add_node(model, &parent, use->object, error) ||
                 !add_node(model, &parent, use->group, error))
            return false;
        node_of_run[use->run] = parent.index;
    }
    return true;
}

bool obj_groups_add_nodes(Model *model, const ObjLists *lists, int32_t *node_of_run, Error *error)
{
    for (size_t i = 0; i < obj_run_count(lists); i++)
        node_of_run[i] = NODE_NO_PARENT;
    Use *uses = calloc(obj_run_count(lists) + 1, sizeof *uses);
    if (!uses)
        return error_out_of_memory(error);
    size_t count = list_uses(lists, uses);
    bool ok = match_uses(uses, count) > OBJ_MAX_GROUPS ||
              add_nodes(model, uses, count, node_of_run, error);
    free(uses);
    return ok;
}
