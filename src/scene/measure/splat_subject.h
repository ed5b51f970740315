/* What a capture of Gaussian splats is of, and which way is up in it. Both come from a sample of
 * fixed size, weighted by opacity, in the coordinates of a list that has splats. */
#ifndef SCENE_SPLAT_SUBJECT_H
#define SCENE_SPLAT_SUBJECT_H

#include "scene/draw_list.h"

enum { SPLAT_UP_GUESSES = 6 };

bool splat_subject_exists(const DrawList *list);

/* The box of the splats without floaters and the far background, after `turn`, which keeps lengths.
 */
bool splat_subject_box(const DrawList *list, Mat4 turn, Bounds *box, Error *error);

/* A unit vector. Guess 0 takes for the ground a large plane with little under it, and 1
 * is its opposite. The others are at right angles to those, in case that plane was a wall. */
bool splat_subject_up(const DrawList *list, int guess, Vec3 *up, Error *error);

#endif
