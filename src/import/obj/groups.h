/* An OBJ file's objects and groups, as named nodes. A group is a child of its object. */
#ifndef IMPORT_OBJ_GROUPS_H
#define IMPORT_OBJ_GROUPS_H

#include "import/model.h"
#include "import/obj/lists.h"

/* Each becomes a mesh of its own, so a file with more, such as one for each face, gets none. */
enum { OBJ_MAX_GROUPS = 50000 };

/* Adds the nodes, and gives each of the runs the node that its faces and lines belong below, or
 * NODE_NO_PARENT. A name that comes again means the same node. */
bool obj_groups_add_nodes(Model *model, const ObjLists *lists, int32_t *node_of_run, Error *error);

#endif
