#include "model/helper.h"

bool helper_unpack_meshopt(const MeshoptView *views, size_t count, Progress *progress, Error *error)
{
    (void)views, (void)count, (void)progress;
    return error_set(error, "this build cannot use meshoptimizer");
}

bool helper_read_model(Reading *reading, const char *extension, Error *error)
{
    (void)reading;
    return error_set(error, "this build cannot use assimp, which reads .%s files", extension);
}
