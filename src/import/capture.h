/* What follows from the cameras that captured a model. It has at least one. */
#ifndef IMPORT_CAPTURE_H
#define IMPORT_CAPTURE_H

#include "import/model.h"

/* Which way is up, by the way that the cameras were held: a unit vector, and the nearest axis. */
Vec3 capture_up(const Asset *asset);
Axis capture_up_axis(const Asset *asset);

/* Adds a part "cameras", with a small frustum of lines for each. They are sized to suit their
 * number and their distance from `subject`. */
bool capture_add_frusta(Model *model, Vec3 subject, Error *error);

#endif
