#include "import/threemf/threemf.h"

#include "base/missing_library.h"
#include "config.h"
#include "import/io/archive.h"
#include "import/threemf/build.h"

static Match match(const char *bytes, size_t size)
{
    if (!archive_has_signature(bytes))
        return MATCH_NONE;
    return archive_lists(bytes, size, ".model") ? MATCH_CERTAIN : MATCH_POSSIBLE;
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
