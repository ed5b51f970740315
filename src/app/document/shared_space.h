/* What several models have in common, so that each can be shown alone in the same space, on the
 * same floor, in the same light and colours, and with the same framing as the others. */
#ifndef APP_DOCUMENT_SHARED_SPACE_H
#define APP_DOCUMENT_SHARED_SPACE_H

#include "import/model.h"
#include "scene/fields/value_summary.h"
#include "scene/world.h"

/* A zeroed SharedSpace has seen no model. Its size does not depend on how many it has seen. */
typedef struct {
    size_t count;
    Bounds box; /* of them all but their outliers, in their own coordinates, as are `extremes` */
    ExtremePoints extremes;
    ValueSummary values; /* of the field that they were loaded with */

    Vec3 axis_scale;

    /* Of a sequence: the first step that could be read, and why step 0 could not. */
    size_t first_step;
    Error first_failure;

    /* The first model's. */
    Axis up;
    float exposure_boost;
    bool has_field;
    int grid_columns, grid_rows; /* 0 unless it is a grid of heights */
} SharedSpace;

/* Fails if the model cannot share a space with the earlier ones. */
bool shared_space_add(SharedSpace *space, const Model *model, Error *error);

/* Call these before and after making a world of one of the models. */
void shared_space_prepare_model(const SharedSpace *space, Model *model);
bool shared_space_adjust_world(const SharedSpace *space, World *world, Error *error);

#endif
