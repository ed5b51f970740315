/* Gathers a reader's splats into a set for drawing, and their centres into a cloud. */
#ifndef IMPORT_SPLATS_BUILDER_H
#define IMPORT_SPLATS_BUILDER_H

#include "geometry/splats.h"
#include "import/common/origin.h"
#include "import/reader.h"

/* Zero it first. */
typedef struct {
    Reading *reading;
    Mesh mesh;
    size_t count, seen, refused; /* promised, given so far, and left out */

    /* The first few wait here until they have settled the origin. */
    Origin origin;
    Splat first[ORIGIN_SAMPLE];
    Vec3 first_centers[ORIGIN_SAMPLE];
} SplatBuilder;

/* Refuses more splats than real ones could be packed in `size` bytes: a compression bomb. */
bool splat_builder_check_packing(size_t count, size_t size, Error *error);

/* The reader has checked that its file can hold `count` splats. */
bool splat_builder_begin(SplatBuilder *builder, Reading *reading, size_t count, int degree,
                         Error *error);

/* Sets the splat's own `center` from the precise one. Fails only if the user has quit. */
bool splat_builder_add(SplatBuilder *builder, Vec3 center, Splat *splat, Error *error);

/* Hands the splats to the model if `ok`, and else frees them. It needs memory, so a reader first
 * frees its own. */
bool splat_builder_finish(SplatBuilder *builder, bool ok, Error *error);

#endif
