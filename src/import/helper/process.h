/* Finding the helper, and running it once. */
#ifndef IMPORT_HELPER_PROCESS_H
#define IMPORT_HELPER_PROCESS_H

#include "base/progress.h"
#include "import/helper/protocol.h"

/* Is called for each record but the last. */
typedef bool RecordHandler(void *context, RecordKind kind, Message body, Error *error);

typedef struct {
    const char *program; /* NULL for the helper that belongs to this program */
    const char *library; /* named in error messages */
    HelperJob job;
    const Buffer *request;
    bool discards_request; /* its bytes are released as they are sent: see pages_discard() */
    size_t memory;         /* in bytes, for the helper and again for its reply */
    unsigned seconds;
    Progress *progress; /* may be NULL */
    RecordHandler *handle;
    void *context;
} HelperRun;

/* A run that lacks only its handler. The limits grow with `size`, the bytes that the job handles.
 */
HelperRun helper_prepare_run(HelperJob job, const Buffer *request, size_t size, Progress *progress);

/* The child is gone when this returns, and dies with this process. */
bool helper_run(const HelperRun *run, Error *error);

/* Passes the records in `reply`, which is untrusted, to the run's handler. If they stop short,
 * the child's wait `status` explains why. */
bool helper_read_reply(const HelperRun *run, Message reply, int status, Error *error);

/* The error for a record that breaks the protocol. */
bool helper_refuse_reply(Error *error);

#endif
