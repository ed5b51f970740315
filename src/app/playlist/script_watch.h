/* For --watch: plans the show anew, behind the viewer, whenever one of its scripts is saved. */
#ifndef APP_PLAYLIST_SCRIPT_WATCH_H
#define APP_PLAYLIST_SCRIPT_WATCH_H

#include "app/document/file_watch.h"
#include "app/playlist/preload.h"

/* A zeroed ScriptWatch watches nothing. */
typedef struct {
    char **paths;
    FileWatch watch;
    Preload preload;
    Error failure; /* of the last save; empty if that was good */
} ScriptWatch;

/* It watches nothing without --watch, or if any script cannot be read twice. */
bool script_watch_open(ScriptWatch *scripts, const Options *options, Error *error);
void script_watch_close(ScriptWatch *scripts, double seconds);

/* Plans for document `index` of the command line. After a good save it sets `loaded` to a loader
 * with the first shot, which the caller then owns; otherwise to NULL. */
bool script_watch_update(ScriptWatch *scripts, const Options *options, size_t index, double aspect,
                         double now, const Loader **loaded, Error *error);

/* INFINITY if it watches nothing. */
double script_watch_next_poll(const ScriptWatch *scripts);

#endif
