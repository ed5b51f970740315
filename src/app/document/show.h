/* A script laid out in time across its cuts. Each `scene` or `open` starts a shot, which is one
 * Document with its flight. A script without cuts is a show of one shot.
 *
 * A Show holds no document, and never changes once it is planned, so any thread may read it.
 * Whoever plays it opens the shots that it needs. All times count from the start of the show. */
#ifndef APP_DOCUMENT_SHOW_H
#define APP_DOCUMENT_SHOW_H

#include "app/document/cues.h"

enum { SHOW_MAX_CUTS = 1000 };

typedef struct {
    double start, seconds;
    FileList files; /* with `index`, what the document_*() functions take for this shot */
    size_t index;

    Options options; /* `files` points to these: a command line that would show the same */
    Script script;   /* a part of the whole, which it does not own */
    char *path;
    SharedSpace shared_space; /* of a sequence */
} Shot;

/* A zeroed Show is empty. */
typedef struct {
    const Options *options; /* the command line's */
    Shot *shots;            /* at least one; only the last may take no time */
    size_t shot_count;
    Cues cues;
    double duration; /* with --demo, it includes the tour that ends the last shot */
} Show;

/* Finds the mistakes that need no file: in settings, names of models and limits. These are usage
 * errors, and start with "NAME:LINE: ". */
bool show_check(const Script *script, Error *error);

/* Lays out the script for document `index` of `files`, whose options and script must outlive the
 * show. It checks every file, and so may be slow. It leaves shot 0 in `first`, as show_open_shot()
 * does. Safe on any thread. Either way, call show_free() and document_free(). */
bool show_plan(Show *show, const FileList *files, size_t index, Document *first, double aspect,
               Progress *progress, Error *error);
void show_free(Show *show);

/* Opens the shot's document, adds its models and plans its flights for `aspect`. For the viewer,
 * that is document_plan_ahead(). The document must stay at its address. Safe on any thread;
 * `progress` may be NULL. Either way there may be warnings, and call document_free(). */
bool show_open_shot(const Show *show, size_t shot, Document *document, double aspect,
                    Progress *progress, Error *error);

/* The same for another step of a sequence, whose show has one shot. */
bool show_open_step(const Show *show, size_t step, Document *document, double aspect,
                    Progress *progress, Error *error);

/* The shot that is on at that time: at a cut, the new one. */
size_t show_shot_at(const Show *show, double seconds);

/* All that a frame needs besides the world. */
typedef struct {
    FlightState state; /* with the caption */
    Options options;   /* the shot's, as `set` has changed them; do not free them */
} ShowFrame;

/* Changes nothing. `document` is that shot's. */
ShowFrame show_frame_at(const Show *show, size_t shot, const Document *document, double seconds);

/* show_frame_at(), which also gives the world that moment's sky, sun and clip, and puts its models
 * in their places. The result depends on nothing but the time. It is quick, and keeps meshlets.
 * Call it where world_pose() may be called, which is left to the caller: a clip's time counts from
 * the start of its shot. */
bool show_seek(const Show *show, size_t shot, Document *document, double seconds, ShowFrame *frame,
               Error *error);

#endif
