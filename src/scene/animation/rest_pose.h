/* The rest pose: skins and default morph weights, applied once to an asset's meshes. All that does
 * not play a clip then takes them for ordinary meshes. */
#ifndef SCENE_REST_POSE_H
#define SCENE_REST_POSE_H

#include "scene/asset.h"

/* Of the vertices, triangles and morph deltas that are copied for nodes that share a mesh. */
enum { REST_POSE_MAX_COPIED = 20 * 1000 * 1000 };

/* Call it once, when the asset is complete. A node that deforms gets submeshes of its own, and the
 * nodes that any clip moves get ITEM_MOVES. Refuses meshes that do not fit their skins or weights.
 */
bool rest_pose_apply(Asset *asset, Error *error);

#endif
