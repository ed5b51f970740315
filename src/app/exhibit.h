/* A thing to show: a built-in scene or a user's model, with the flight through it. */
#ifndef APP_EXHIBIT_H
#define APP_EXHIBIT_H

#include "app/options.h"
#include "base/progress.h"
#include "flight/flight.h"

/* What the command line asks to see: exhibits, counted from 0. There is at least one. */
typedef struct {
    const Options *options;
    const Script *script;
    bool builds_clusters; /* of models: worth the time only if many frames follow */
} Catalog;

typedef struct {
    const char *name; /* the file's, as given; NULL for a built-in scene */
    Scene scene;
    Flight flight;
    Buffer warnings; /* printable lines of "FILE: warning: ..." */
} Exhibit;

size_t catalog_count(const Catalog *catalog);

/* As in Exhibit. */
const char *catalog_name(const Catalog *catalog, size_t index);

/* Safe on any thread. `progress` may be NULL. Call exhibit_free() either way. */
bool exhibit_open(Exhibit *exhibit, const Catalog *catalog, size_t index, Progress *progress,
                  Error *error);
void exhibit_free(Exhibit *exhibit);

#endif
