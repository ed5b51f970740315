/* The instruments that suit a camera: the compass, and in the air the horizon, numbers and map. */
#ifndef APP_OVERLAYS_INSTRUMENTS_H
#define APP_OVERLAYS_INSTRUMENTS_H

#include "app/overlays/map.h"
#include "app/overlays/readings.h"

bool instruments_draw(Map *map, HudCanvas canvas, const DrawList *list, const CameraState *state,
                      const Readings *readings, Error *error);

#endif
