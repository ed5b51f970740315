/* What the helper can do. Each job appends its records to `reply`. */
#ifndef HELPER_JOBS_H
#define HELPER_JOBS_H

#include "import/helper/protocol.h"

/* A NUL follows the request. */
typedef bool Job(Message request, Buffer *reply, Error *error);

Job unpack_views, import_model, decode_draco_primitives, decode_tga, decode_bmp, decode_tiff,
    decode_geotiff, decode_laz;

#endif
