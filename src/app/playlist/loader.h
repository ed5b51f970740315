/* Loads a document for the viewer, on a job. */
#ifndef APP_PLAYLIST_LOADER_H
#define APP_PLAYLIST_LOADER_H

#include "app/document/shared_show.h"
#include "base/job.h"

typedef struct {
    SharedShow *shared;
    size_t shot;
    bool is_early; /* nobody waits for it, so it is refined too, and will not change on screen */
    bool is_step;  /* of a sequence that is on show */
    size_t step;
} DocumentRequest;

/* A zeroed Loader is idle. */
typedef struct {
    Job job;
    DocumentRequest request;
    double aspect; /* that its flights are planned for */
    Document *document;
} Loader;

bool loader_start(Loader *loader, DocumentRequest request, double aspect, Error *error);

/* As job_wait(). The caller then owns `document`, even if the job failed. */
bool loader_wait(Loader *loader, double seconds);

/* A job that does not stop within `seconds` is left as by job_abandon(). */
void loader_close(Loader *loader, double seconds);

#endif
