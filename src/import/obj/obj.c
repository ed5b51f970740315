#include "import/obj/obj.h"

#include "base/array.h"
#include "import/io/scan.h"
#include "import/obj/mtl.h"
#include "import/obj/parse.h"
#include "import/obj/piece.h"
#include "import/obj/submeshes.h"

#include <stdlib.h>

enum { MATCH_BYTES = 64 * 1024 };

static bool may_precede_vertices(const char *line)
{
    static const char *const KEYWORDS[] = {"mtllib", "usemtl", "o", "g", "s", "vt", "vn"};
    for (size_t i = 0; i < ARRAY_LENGTH(KEYWORDS); i++)
        if (scan_keyword(line, KEYWORDS[i]))
            return true;
    line = scan_blanks(line);
    return *line == '#' || scan_is_line_end(*line);
}

static Match match(const char *bytes, size_t size)
{
    (void)size;
    Match certainty = MATCH_CERTAIN;
    for (const char *at = bytes; *at && at - bytes < MATCH_BYTES; at = scan_line(at)) {
        Vec3 position;
        if (obj_piece_scan_position(at, &position))
            return certainty;
        if (!may_precede_vertices(at))
            certainty = MATCH_POSSIBLE;
    }
    return MATCH_NONE;
}

static void give_warnings(Model *model, const ObjLists *lists)
{
    static const struct {
        ObjWarning warning;
        const char *with_faces, *without_faces;
    } WARNINGS[] = {
        {OBJ_HAS_BAD_LINES, "left out lines whose vertices are not there",
         "left out lines whose vertices are not there"},
        {OBJ_HAS_POINTS, "left out its loose points", NULL},
        {OBJ_HAS_CURVES, "left out its free-form curves and surfaces",
         "it has only free-form curves or surfaces: showing their control points"},
        {OBJ_HAS_SHORT_FACES, "left out faces with fewer than three corners",
         "its faces have fewer than three corners: showing their points"},
        {OBJ_LACKS_UVS, "some faces use texture coordinates that are not there", NULL},
        {OBJ_LACKS_NORMALS, "some faces use normals that are not there", NULL},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(WARNINGS); i++) {
        const char *text =
            lists->triangle_count > 0 ? WARNINGS[i].with_faces : WARNINGS[i].without_faces;
        if (text && lists->warnings & WARNINGS[i].warning)
            model_warn(model, "%s", text);
    }
}

static bool read_obj(Reading *reading, Error *error)
{
    ObjLists lists = {0};
    bool ok = obj_parse(reading, &lists, error);
    give_warnings(reading->model, &lists);
    ok = ok && obj_add_submeshes(reading, &lists, error);
    obj_lists_free(&lists);
    return ok;
}

static void list_files(Reading *reading)
{
    const char **lines = NULL, *end = reading->bytes + reading->size;
    size_t count = 0, capacity = 0;
    for (const char *at = reading->bytes; at < end; at = *at ? scan_line(at) : at + 1) {
        const char *names = scan_keyword(at, "mtllib");
        if (names && ARRAY_RESERVE(lines, capacity, count + 1))
            lines[count++] = names;
    }
    MtlLibrary library = {.textures.model = reading->model, .beside = reading->path};
    Error ignored;
    mtl_open(&library, lines, count, &ignored);
    mtl_list_files(&library, reading->named);
    mtl_close(&library);
    free((void *)lines);
}

const Reader OBJ_READER = {.name = "obj",
                           .extensions = ".obj ",
                           .up = AXIS_Y,
                           .match = match,
                           .read = read_obj,
                           .list_files = list_files};
