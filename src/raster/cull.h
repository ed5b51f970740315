/* Which of an instance's clusters to draw: those in sight, at the detail that their distance needs.
 */
#ifndef RASTER_CULL_H
#define RASTER_CULL_H

#include "raster/plan.h"

/* Whether any of the draw's shape may be in the picture. */
bool cull_is_in_sight(const Plan *plan, const Draw *draw);

/* Adds the patches of one of the plan's draws, roughly from near to far. The plan has room for
 * them. */
void cull_add_patches(Plan *plan, const Draw *draw);

#endif
