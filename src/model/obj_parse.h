/* From the text of an OBJ file to lists. */
#ifndef MODEL_OBJ_PARSE_H
#define MODEL_OBJ_PARSE_H

#include "model/obj_lists.h"
#include "model/reader.h"

/* Fills zeroed lists, which point into the text. The caller frees them on failure too. The result
 * does not depend on the number of threads. */
bool obj_parse(Reading *reading, ObjLists *lists, Error *error);

#endif
