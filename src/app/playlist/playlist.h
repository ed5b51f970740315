/* The viewer's documents: which is current, the job that loads it, and the tasks that work on it.
 */
#ifndef APP_PLAYLIST_PLAYLIST_H
#define APP_PLAYLIST_PLAYLIST_H

#include "app/playlist/script_watch.h"
#include "app/playlist/stepper.h"
#include "app/playlist/tasks.h"
#include "base/string_pool.h"

/* The state of one document of the FileList. */
typedef struct {
    Document *document; /* NULL until it has loaded */
    Error *failure;     /* of the last load, or NULL. `document` may then be older, or partial. */
    Buffer messages;    /* printable lines, for when the terminal has been restored */
    bool is_read;       /* it needs no loading */
    bool has_failed;    /* a file of it has not been shown at all */
} PlaylistEntry;

typedef enum {
    PLAYLIST_SAME,
    PLAYLIST_NEW,      /* another document, or none */
    PLAYLIST_RELOADED, /* a newer version of the same */
} PlaylistChange;

typedef struct Playlist {
    const FileList *named;  /* by the command line */
    PlaylistEntry *entries; /* one for each of those, and at `count` one for typed shows */
    size_t count, index;
    size_t wanted;      /* becomes `index` at the next update */
    SharedShow *latest; /* that has been shown and was not typed, or NULL. It has the script. */
    FileWatch watch;    /* on the current document's files */
    ScriptWatch scripts;
    Stepper stepper;   /* a sequence is one entry, which is loaded again for each step */
    Error failed_step; /* why the first that could not be shown was not; empty if all could */
    double aspect;     /* of the picture, for planning flights; set it before each update */

    Loader loader; /* of entry `load_index` */
    size_t load_index;

    Preload next; /* for entry `next_index`; it has no request if that entry's document is kept */
    size_t next_index;
    PlaylistChange cut; /* to report when `next` is shown; PLAYLIST_SAME until a cut is asked for */
    Error refusal;      /* why the last cut was given up, for the viewer to show and clear */

    StringPool values; /* of typed settings, which options may point to */
    Tasks tasks;       /* all are cancelled when the current document changes */
} Playlist;

/* The playlist must stay at its address. Call playlist_close() either way. */
bool playlist_open(Playlist *playlist, const FileList *files, Error *error);

/* Prints the entries' messages, and frees them. False if a file has failed. A job that does not
 * stop at once is left running, and the playlist busy: the process must then end by _exit(). */
bool playlist_close(Playlist *playlist);

/* Whether the current document is a step of a sequence. */
bool playlist_is_sequence(const Playlist *playlist);

/* Asks for the next (1) or previous (-1) document or step, wrapping at either end. */
void playlist_step(Playlist *playlist, int step);

/* Loads a document for entry `index` behind the current one, as preload_request() does. */
void playlist_preload(Playlist *playlist, DocumentRequest request, size_t index);

/* The same for the start of the command line's show of that entry. */
bool playlist_preload_entry(Playlist *playlist, size_t index, bool is_early, Error *error);

/* Makes that document the current one, at the first update that finds it ready. PLAYLIST_SAME takes
 * the request back, as does a failure to load. */
void playlist_cut(Playlist *playlist, PlaylistChange change);

/* Whether the current document came down a pipe, and so cannot be read again. */
bool playlist_is_piped(const Playlist *playlist);

/* Starts and finishes jobs, waiting a moment for a quick one. Unless `change` is
 * PLAYLIST_SAME, the previous document may have been freed. Fails if the only document cannot be
 * shown, and is not watched. */
bool playlist_update(Playlist *playlist, double now, PlaylistChange *change, Error *error);

/* When to update again; INFINITY if only playlist_step() can change anything. */
double playlist_wake_time(const Playlist *playlist, double now);

/* Whether one of its jobs is running. */
static inline bool playlist_is_busy(const Playlist *playlist)
{
    return playlist->loader.job.is_running || playlist->next.loader.job.is_running ||
           playlist->scripts.preload.loader.job.is_running || tasks_are_running(&playlist->tasks);
}

/* Whether a job that the user waits for has returned, and only waits for playlist_update(). */
static inline bool playlist_has_results(const Playlist *playlist)
{
    return (playlist->loader.job.is_running && playlist->loader.job.has_returned) ||
           tasks_have_results(&playlist->tasks);
}

static inline PlaylistEntry *playlist_entry(const Playlist *playlist)
{
    return &playlist->entries[playlist->index];
}

/* The current one. NULL while it loads, and if it cannot. */
static inline Document *playlist_document(const Playlist *playlist)
{
    return playlist_entry(playlist)->document;
}

/* Those of the current shot or, until one has loaded, the command line's. */
const FileList *playlist_files(const Playlist *playlist);
size_t playlist_file_index(const Playlist *playlist);
Sources playlist_sources(const Playlist *playlist);

/* As Document.name, also before it has loaded. */
const char *playlist_name(const Playlist *playlist);

#endif
