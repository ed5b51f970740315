#include "import/threemf/threemf.h"

#include "base/missing_library.h"
#include "config.h"
#include "import/threemf/build.h"

#include <string.h>

/* A zip file lists its contents at its end. */
static Match match(const char *bytes, size_t size)
{
    const size_t TAIL_SIZE = 1 << 16;
    static const char PART[] = ".model";
    if (memcmp(bytes, "PK\3\4", 4) != 0)
        return MATCH_NONE;
    size_t tail = size < TAIL_SIZE ? size : TAIL_SIZE;
    return memmem(bytes + size - tail, tail, PART, strlen(PART)) ? MATCH_CERTAIN : MATCH_POSSIBLE;
}

static bool read_package(Reading *reading, Error *error)
{
#if defined(HAVE_ZIP) && defined(HAVE_EXPAT)
    return threemf_build(reading, error);
#else
    (void)reading;
#if !defined(HAVE_ZIP) && !defined(HAVE_EXPAT)
    const char *missing = "libzip and expat";
#elif !defined(HAVE_ZIP)
    const char *missing = "libzip";
#else
    const char *missing = "expat";
#endif
    return error_missing_library(error, "3MF", missing, "export the model as STL or OBJ");
#endif
}

const Reader THREEMF_READER = {
    .name = "3mf", .extensions = ".3mf ", .up = AXIS_Z, .match = match, .read = read_package};
