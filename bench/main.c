/* Prints the tables in docs/performance.md. */
#include "child.h"
#include "detail.h"
#include "drawing.h"
#include "encoding.h"
#include "fields.h"
#include "landscape.h"
#include "loading.h"
#include "readers.h"
#include "shapes.h"
#include "skinning.h"
#include "splats.h"
#include "threads.h"
#include "walking.h"

#include "base/text.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

/* Those from MESHES to QUALITY use the large balls. */
typedef enum {
    CLASSIC,
    MESHES,
    THREADS,
    QUALITY,
    POINTS,
    SPLATS,
    CELLS,
    ENCODING,
    SHAPES,
    SKINNING,
    FIELDS,
    LANDSCAPE,
    LOADING,
    READERS,
    SEQUENCES,
    TEXTURES,
    WALKING,
    TOPIC_COUNT
} Topic;

static const char *const TOPIC_NAMES[TOPIC_COUNT] = {
    "classic", "meshes",   "threads",   "quality",  "points", "splats",
    "cells",   "encoding", "shapes",    "skinning", "fields", "landscape",
    "loading", "readers",  "sequences", "textures", "walking"};

typedef struct {
    bool is_wanted[TOPIC_COUNT];
    Topic topic;
    LoadingPaths paths;
    const LargeBalls *balls;
} Request;

static bool print_topic(const void *context, void *result, Error *error)
{
    (void)result;
    const Request *request = context;
    switch (request->topic) {
    case CLASSIC:
        return drawing_classic(error);
    case MESHES:
        return drawing_meshes(request->balls, error);
    case THREADS:
        return threads_print_table(request->balls, error);
    case QUALITY:
        return detail_quality(request->balls, error);
    case POINTS:
        return detail_points(error);
    case SPLATS:
        return splats_print_table(error);
    case CELLS:
        return drawing_cells(error);
    case ENCODING:
        return encoding_print_table(error);
    case SHAPES:
        return shapes_print_table(error);
    case SKINNING:
        return skinning_print_table(error);
    case FIELDS:
        return fields_print_table(error);
    case LANDSCAPE:
        return landscape_print_table(error);
    case LOADING:
        return loading_print_tables(&request->paths, error);
    case READERS:
        return readers_print_table(&request->paths, error);
    case SEQUENCES:
        return loading_print_sequences(&request->paths, error);
    case TEXTURES:
        return loading_print_textures(&request->paths, error);
    default:
        return walking_print_table(error);
    }
}

/* Each has a process of its own, so that none affects the next. */
static bool print_range(Request request, Topic first, Topic last, Error *error)
{
    for (request.topic = first; request.topic <= last; request.topic++)
        if (request.is_wanted[request.topic] && !child_call(print_topic, &request, NULL, 0, error))
            return false;
    return true;
}

/* A child's job, so that the balls leave no trace in the memory of later topics. */
static bool print_ball_topics(const void *context, void *result, Error *error)
{
    (void)result;
    Request request = *(const Request *)context;
    LargeBalls balls = {{.world = world_empty()}, {.world = world_empty()}};
    request.balls = &balls;
    bool needs_colored = request.is_wanted[MESHES] || request.is_wanted[QUALITY];
    bool needs_plain = needs_colored || request.is_wanted[THREADS];
    bool ok =
        (!needs_plain || ball_prepare(&balls.plain, BALL_PLAIN, BALL_LARGE_TRIANGLES, error)) &&
        (!needs_colored ||
         ball_prepare(&balls.colored, BALL_COLORED, BALL_LARGE_TRIANGLES, error)) &&
        print_range(request, MESHES, QUALITY, error);
    world_free(&balls.plain.world);
    world_free(&balls.colored.world);
    return ok;
}

/* No names means every topic. */
static bool print_topics(LoadingPaths paths, char **names, int count, Error *error)
{
    Request request = {.paths = paths};
    for (int topic = 0; topic < TOPIC_COUNT; topic++)
        request.is_wanted[topic] = count == 0;
    for (int i = 0; i < count; i++) {
        int topic;
        if (!text_parse_name(names[i], TOPIC_NAMES, TOPIC_COUNT, &topic, error))
            return false;
        request.is_wanted[topic] = true;
    }
    return print_range(request, CLASSIC, CLASSIC, error) &&
           child_call(print_ball_topics, &request, NULL, 0, error) &&
           print_range(request, POINTS, WALKING, error);
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: bench TERMFLIGHT ASSIMP-LOAD FOLDER [TOPIC...]\n", stderr);
        return EXIT_FAILURE;
    }
    /* llvmpipe allocates in every frame. Page faults would double its time if the C library gave
     * that memory back to the system. */
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    setvbuf(stdout, NULL, _IOLBF, 0);

    Error error;
    if (print_topics((LoadingPaths){argv[1], argv[2], argv[3]}, argv + 4, argc - 4, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "bench: %s\n", error.text);
    return EXIT_FAILURE;
}
