/* Plans a document's flights, and makes the collision worlds that they need. */
#ifndef APP_DOCUMENT_DOCUMENT_PLAN_H
#define APP_DOCUMENT_DOCUMENT_PLAN_H

#include "app/document/document.h"

/* Plans the flights for a picture `aspect` times as wide as it is high, unless that has been done.
 * The document must then stay at its address. */
bool document_plan(Document *document, const FileList *files, double aspect, Error *error);

/* Does what is slow in document_plan(), for the viewer's load job. A failure to plan is left for
 * that to report. In a large document, collision queries then never wait for their BVHs. */
bool document_plan_ahead(Document *document, const FileList *files, double aspect,
                         Progress *progress, Error *error);

#endif
