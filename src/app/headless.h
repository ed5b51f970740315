/* Runs that need no terminal. Nothing in the environment changes their bytes. */
#ifndef APP_HEADLESS_H
#define APP_HEADLESS_H

#include "app/options.h"
#include "flight/flight.h"

/* Saves the flight's end, prints its camera or times it, as `options` ask. */
bool headless_run(const Options *options, const Scene *scene, const Flight *flight, Studio *studio,
                  Error *error);

#endif
