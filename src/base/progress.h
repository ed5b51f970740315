/* Shared between threads: how far slow work has come, and whether it should stop. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>

/* A zeroed Progress has not started. */
typedef struct {
    _Atomic(const char *) stage; /* a static string such as "reading" */
    atomic_int percent;          /* of the stage */
    atomic_bool is_cancelled;
} Progress;

/* `progress` may be NULL. */
static inline bool progress_is_cancelled(const Progress *progress)
{
    return progress && atomic_load_explicit(&progress->is_cancelled, memory_order_relaxed);
}

/* `progress` may be NULL. Fails once the job is cancelled. Call it many times a second. */
static inline bool progress_report(Progress *progress, const char *stage, double share,
                                   Error *error)
{
    if (!progress)
        return true;
    progress->stage = stage;
    progress->percent = share > 0 ? (share < 1 ? (int)(share * 100) : 100) : 0;
    return !progress->is_cancelled || error_set(error, "cancelled");
}

/* Whether a loop over many small items should report at this one. */
static inline bool progress_is_due(size_t index)
{
    return index % 65536 == 0;
}

#endif
