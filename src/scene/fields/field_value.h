/* The value of the field that is shown, at one place. */
#ifndef SCENE_FIELD_VALUE_H
#define SCENE_FIELD_VALUE_H

#include "scene/draw_list.h"

/* Whether the item is coloured by a field. */
bool field_value_is_shown(const DrawItem *item);

/* At a point of the world that lies on that primitive of such an item. It is interpolated as its
 * colour is. NaN if it is missing. */
double field_value_at(const DrawItem *item, uint32_t primitive, Vec3 point);

#endif
