/* Files that are shown apart but alike: the steps of --sequence, and the panes of --compare. */
#ifndef APP_DOCUMENT_SERIES_H
#define APP_DOCUMENT_SERIES_H

#include "app/document/document.h"

/* Reads every file of the sequence, one at a time. For the viewer, it passes over those that cannot
 * be read: each says so when its turn comes. It fails if none can. */
bool series_measure_steps(SharedSpace *space, const FileList *files, Progress *progress,
                          Error *error);

/* What document_open() does for --compare. The document becomes the first pane. */
bool series_open_panes(Document *document, const FileList *files, Progress *progress, Error *error);

#endif
