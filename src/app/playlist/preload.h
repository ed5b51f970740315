/* A document that is to be shown later, loading behind the one that is shown now. */
#ifndef APP_PLAYLIST_PRELOAD_H
#define APP_PLAYLIST_PRELOAD_H

#include "app/playlist/loader.h"

typedef enum {
    PRELOAD_NONE,
    PRELOAD_WAITING, /* for the loader to give up an earlier request */
    PRELOAD_LOADING,
    PRELOAD_DONE, /* the loader has a document, and its job says whether that is good */
} PreloadState;

/* A zeroed Preload is ready for use, and must then stay at its address. */
typedef struct {
    PreloadState state;
    DocumentRequest request; /* while it waits */
    Loader loader;
} Preload;

/* Replaces any earlier request, and takes over the caller's reference to the show. */
void preload_request(Preload *preload, DocumentRequest request);
void preload_cancel(Preload *preload);

/* Starts and finishes the job, and never waits for it. */
bool preload_update(Preload *preload, double aspect, Error *error);

/* Once it is done, makes the loader's document the caller's. */
const Loader *preload_take(Preload *preload);

#endif
