/* Several models as one, each in its own coordinates. */
#ifndef IMPORT_MERGE_H
#define IMPORT_MERGE_H

#include "import/model.h"

/* Moves all that `part` shows into `whole`, and frees `part` even on failure. Merges their bounds
 * and bulk. The first part gives the format, the up axis and the unit, and the last one in degrees
 * the axis scale; warnings are not carried over. Refuses to go past the limits on a model. */
bool model_merge(Model *whole, Model *part, Error *error);

/* Call it after the last part. Meshes far from a grid of heights would put the view where haze
 * hides the grid. So they become outliers, each with a warning that names its outermost node. */
bool model_merge_finish(Model *whole, Error *error);

/* Puts all its nodes below a new one, so that the whole model is a part. A long name keeps its end.
 */
bool model_group(Model *model, const char *name, Error *error);

#endif
