#include "scene/parts.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

/* Parts in the order that they are met, and a hash table of them by parent and name. */
typedef struct {
    NamedPart *items;
    int32_t count;
    int32_t *slots; /* each is one more than an index, or 0; open addressing */
    size_t slot_count;
} PartTable;

/* Marks the nodes that have geometry in or below them. Returns how many of those have names. */
static size_t mark_drawn(const Asset *asset, int32_t *is_drawn)
{
    size_t named = 0;
    for (size_t i = asset->node_count; i-- > 0;) {
        const Node *node = &asset->nodes[i];
        is_drawn[i] |= asset_node_draws(asset, node);
        if (node->parent != NODE_NO_PARENT)
            is_drawn[node->parent] |= is_drawn[i];
        named += is_drawn[i] && node->name != NODE_UNNAMED;
    }
    return named;
}

static int32_t find_or_add(PartTable *table, int32_t parent, const char *name)
{
    Random hash = {(uint64_t)parent};
    for (const char *at = name; *at; at++)
        hash.state = random_bits(&hash) + (unsigned char)*at;
    size_t slot = random_bits(&hash) % table->slot_count;
    for (; table->slots[slot] != 0; slot = (slot + 1) % table->slot_count) {
        const NamedPart *part = &table->items[table->slots[slot] - 1];
        if (part->parent == parent && strcmp(part->name, name) == 0)
            return table->slots[slot] - 1;
    }
    int depth = parent == PART_NONE ? 0 : table->items[parent].depth + 1;
    table->items[table->count] = (NamedPart){.name = name, .parent = parent, .depth = depth};
    table->slots[slot] = ++table->count;
    return table->count - 1;
}

/* `of_node` holds the marks of mark_drawn() so far. */
static void assign_nodes(PartTable *table, const Asset *asset, int32_t *of_node)
{
    for (size_t i = 0; i < asset->node_count; i++) {
        const Node *node = &asset->nodes[i];
        int32_t part = node->parent == NODE_NO_PARENT ? PART_NONE : of_node[node->parent];
        if (of_node[i] && node->name != NODE_UNNAMED)
            part = find_or_add(table, part, asset_node_name(asset, node));
        if (part != PART_NONE)
            table->items[part].has_geometry |= asset_node_draws(asset, node);
        of_node[i] = part;
    }
}

/* Each part takes the next free range of its parent's, as long as its own subtree. In the table,
 * `end` is first that length, and then the start of what is free within it. */
static void put_in_preorder(Parts *parts, const PartTable *table)
{
    NamedPart *items = table->items;
    for (int32_t i = table->count; i-- > 0;) {
        items[i].end++;
        if (items[i].parent != PART_NONE)
            items[items[i].parent].end += items[i].end;
    }
    int32_t *places = table->slots; /* reused, as nothing is looked up any more */
    for (int32_t i = 0; i < table->count; i++) {
        NamedPart part = items[i];
        int32_t *next = part.parent == PART_NONE ? &parts->count : &items[part.parent].end;
        places[i] = *next;
        part.end = *next += part.end;
        part.parent = part.parent == PART_NONE ? PART_NONE : places[part.parent];
        parts->items[places[i]] = part;
        items[i].end = places[i] + 1;
    }
    for (size_t i = 0; i < parts->node_count; i++)
        if (parts->of_node[i] != PART_NONE)
            parts->of_node[i] = places[parts->of_node[i]];
}

bool parts_find(Parts *parts, const Asset *asset, Error *error)
{
    *parts = (Parts){.nodes = asset->nodes,
                     .of_node = calloc(asset->node_count + 1, sizeof *parts->of_node)};
    if (!parts->of_node)
        return error_out_of_memory(error);
    size_t room = mark_drawn(asset, parts->of_node) + 1;
    PartTable table = {.items = calloc(room, sizeof(NamedPart)),
                       .slots = calloc(2 * room, sizeof(int32_t)),
                       .slot_count = 2 * room};
    parts->items = calloc(room, sizeof(NamedPart));
    bool ok = parts->items && table.items && table.slots;
    if (ok) {
        parts->node_count = asset->node_count;
        assign_nodes(&table, asset, parts->of_node);
        put_in_preorder(parts, &table);
    }
    free(table.items);
    free(table.slots);
    return ok || error_out_of_memory(error);
}

void parts_free(Parts *parts)
{
    free(parts->items);
    free(parts->of_node);
    *parts = (Parts){0};
}

PartVisibility parts_visibility(const Parts *parts, const bool *is_hidden, int32_t part)
{
    bool shows = false, hides = false;
    for (int32_t i = part; i < parts->items[part].end; i++)
        *(is_hidden[i] ? &hides : &shows) |= parts->items[i].has_geometry;
    return !hides ? PART_SHOWN : shows ? PART_PARTLY_SHOWN : PART_HIDDEN;
}
