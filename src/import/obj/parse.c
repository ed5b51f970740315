/* Two passes, vertices and then faces, since a face may use vertices that follow it. In each, the
 * threads read a batch of pieces, and their results are joined in the file's order. */
#include "import/obj/parse.h"

#include "base/pool.h"
#include "import/common/origin.h"
#include "import/io/scan.h"
#include "import/obj/piece.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 256 * 1024, PIECES_PER_THREAD = 4 };

typedef void Pass(ObjPiece *piece, const ObjLists *whole, ObjPieceResult *result);

typedef struct {
    Reading *reading;
    ObjLists *whole;
    Pool *pool;
    ObjPiece *pieces;
    ObjPieceResult *results; /* one for each piece of a batch */
    size_t piece_count, batch_size, batch_start;
    Pass *pass;
} Parser;

static void cut_into_pieces(Parser *parser, const char *at, const char *end)
{
    while (at < end) {
        const char *next = end - at > PIECE_BYTES ? scan_line(at + PIECE_BYTES) : end;
        parser->pieces[parser->piece_count++] = (ObjPiece){.start = at, .end = next};
        at = next;
    }
}

static Vec3 find_origin(const char *at)
{
    Origin origin = {0};
    for (Vec3 position; *at && !origin.is_chosen; at = scan_line(at))
        if (obj_piece_scan_position(at, &position))
            origin_observe(&origin, position);
    return origin.at;
}

static void read_piece(void *context, int task, int worker)
{
    (void)worker;
    Parser *parser = context;
    parser->pass(&parser->pieces[parser->batch_start + (size_t)task], parser->whole,
                 &parser->results[task]);
}

static bool join_piece(Parser *parser, ObjPiece *piece, ObjPieceResult *result, Error *error)
{
    ObjLists *whole = parser->whole;
    if (result->error_at) {
        parser->reading->line = scan_line_number(parser->reading->bytes, result->error_at);
        *error = result->error;
        return false;
    }
    if (parser->pass == obj_piece_read_vertices)
        memcpy(piece->counts_before, whole->counts, sizeof whole->counts);
    if (whole->triangle_count + result->lists.triangle_count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "triangles", error);
    if (whole->line_count + result->lists.line_count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "lines", error);
    return obj_lists_take(whole, &result->lists, error);
}

/* Each pass is half of the progress, and starts at `done`. */
static bool run_pass(Parser *parser, Pass *pass, double done, Error *error)
{
    parser->pass = pass;
    for (size_t start = 0; start < parser->piece_count; start += parser->batch_size) {
        size_t left = parser->piece_count - start;
        size_t count = left < parser->batch_size ? left : parser->batch_size;
        if (!progress_report(parser->reading->progress, "parsing",
                             done + 0.5 * (double)start / (double)parser->piece_count, error))
            return false;
        parser->batch_start = start;
        pool_run(parser->pool, (int)count, read_piece, parser);
        for (size_t i = 0; i < count; i++)
            if (!join_piece(parser, &parser->pieces[start + i], &parser->results[i], error))
                return false;
    }
    return true;
}

static bool add_zero_items(ObjLists *lists, Error *error)
{
    for (ObjKind kind = 0; kind < OBJ_KINDS; kind++) {
        buffer_append(&lists->items[kind], (const float[3]){0}, obj_item_size(kind));
        if (lists->items[kind].failed)
            return error_out_of_memory(error);
    }
    return true;
}

static void free_parser(Parser *parser)
{
    for (size_t i = 0; parser->results && i < parser->batch_size; i++) {
        obj_lists_free(&parser->results[i].lists);
        triangulator_free(&parser->results[i].triangulator);
        for (ObjKind kind = 0; kind < OBJ_KINDS; kind++)
            buffer_free(&parser->results[i].corners[kind]);
    }
    free(parser->results);
    free(parser->pieces);
    pool_destroy(parser->pool);
}

bool obj_parse(Reading *reading, ObjLists *lists, Error *error)
{
    const char *start = reading->bytes, *end = start + strlen(start);
    /* One that ends the text is a C string's, written by mistake. More are a sign of lost data. */
    if (scan_whitespace(end + 1) < reading->bytes + reading->size) {
        reading->line = scan_line_number(start, end);
        return error_set(error, "a zero byte: the file is damaged, or is not Wavefront OBJ text");
    }
    size_t most_pieces = reading->size / PIECE_BYTES + 1;
    Parser parser = {.reading = reading, .whole = lists};
    parser.pool = pool_create(most_pieces > PIECES_PER_THREAD ? reading->threads : 1, error);
    if (!parser.pool)
        return false;
    parser.batch_size = (size_t)pool_size(parser.pool) * PIECES_PER_THREAD;
    parser.pieces = calloc(most_pieces, sizeof *parser.pieces);
    parser.results = calloc(parser.batch_size, sizeof *parser.results);
    if (!parser.pieces || !parser.results) {
        free_parser(&parser);
        return error_out_of_memory(error);
    }
    cut_into_pieces(&parser, start, end);
    lists->origin = find_origin(start);
    bool ok = run_pass(&parser, obj_piece_read_vertices, 0, error) &&
              add_zero_items(lists, error) && run_pass(&parser, obj_piece_read_faces, 0.5, error);
    free_parser(&parser);
    return ok;
}
