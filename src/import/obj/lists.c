#include "import/obj/lists.h"

void obj_lists_free(ObjLists *lists)
{
    for (ObjKind kind = 0; kind < OBJ_KINDS; kind++) {
        buffer_free(&lists->items[kind]);
        buffer_free(&lists->indices[kind]);
    }
    buffer_free(&lists->colors);
    buffer_free(&lists->ends);
    buffer_free(&lists->runs);
    buffer_free(&lists->libraries);
}

void obj_lists_pad_colors(ObjLists *lists)
{
    static const float NONE[] = {NAN, NAN, NAN};
    while (lists->colors.length < lists->counts[OBJ_POSITION] * sizeof NONE &&
           !lists->colors.failed)
        buffer_append(&lists->colors, NONE, sizeof NONE);
}

static bool take(Buffer *whole, Buffer *part)
{
    if (part->length > 0)
        buffer_append(whole, part->bytes, part->length);
    part->length = 0;
    return !whole->failed && !part->failed;
}

bool obj_lists_take(ObjLists *whole, ObjLists *part, Error *error)
{
    if (whole->colors.length > 0 || part->colors.length > 0) {
        obj_lists_pad_colors(whole);
        obj_lists_pad_colors(part);
    }
    ObjRun *runs = (void *)part->runs.bytes;
    for (size_t i = 0; i < obj_run_count(part); i++) {
        runs[i].first_triangle += whole->triangle_count;
        runs[i].first_line += whole->line_count;
    }
    bool ok = take(&whole->colors, &part->colors) && take(&whole->runs, &part->runs) &&
              take(&whole->ends, &part->ends) && take(&whole->libraries, &part->libraries);
    for (ObjKind kind = 0; kind < OBJ_KINDS; kind++) {
        ok = ok && take(&whole->items[kind], &part->items[kind]) &&
             take(&whole->indices[kind], &part->indices[kind]);
        whole->counts[kind] += part->counts[kind];
        part->counts[kind] = 0;
    }
    whole->triangle_count += part->triangle_count;
    whole->line_count += part->line_count;
    part->triangle_count = part->line_count = 0;
    whole->warnings |= part->warnings;
    return ok || error_out_of_memory(error);
}
