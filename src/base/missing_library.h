/* The error for a file that needs an optional library which configure left out. */
#ifndef BASE_MISSING_LIBRARY_H
#define BASE_MISSING_LIBRARY_H

#include "base/error.h"

/* `library` is named as configure names it. `workaround` is an instruction, such as "convert the
 * image to PNG". Returns false. */
static inline bool error_missing_library(Error *error, const char *subject, const char *library,
                                         const char *workaround)
{
    return error_set(error,
                     "%s needs %s, which this termflight was built without: %s, or install %s "
                     "and build termflight from source",
                     subject, library, workaround, library);
}

#endif
