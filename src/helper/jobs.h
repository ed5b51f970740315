/* What the helper can do. Each job appends its records to `reply`. */
#ifndef HELPER_JOBS_H
#define HELPER_JOBS_H

#include "model/helper_protocol.h"

bool unpack_views(Message request, Buffer *reply, Error *error);

/* A NUL follows the request. */
bool import_model(Message request, Buffer *reply, Error *error);

#endif
