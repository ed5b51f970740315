/* A lidar's sweep as a bare array of floats: x, y, z and intensity in KITTI's .bin files, and also
 * the ring in nuScenes' .pcd.bin. Neither has a header. */
#ifndef IMPORT_SWEEP_H
#define IMPORT_SWEEP_H

#include "import/reader.h"

/* Each matches a file whose size and values fit it. */
extern const Reader KITTI_READER, NUSCENES_READER;

/* For a .bin file that fits neither: it says what to do. */
extern const Reader UNKNOWN_SWEEP_READER;

#endif
