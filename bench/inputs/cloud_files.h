/* Saves a cloud of rolling ground with an intensity, for the readers to be timed on. Numbers go out
 * as they lie in memory, which must be little-endian. */
#ifndef BENCH_CLOUD_FILES_H
#define BENCH_CLOUD_FILES_H

#include "base/buffer.h"

#include <stdint.h>

/* Frees the bytes. */
bool cloud_files_write(const char *path, Buffer *bytes, Error *error);

typedef bool CloudSaver(const char *path, uint32_t count, Error *error);

CloudSaver cloud_files_save_npy, cloud_files_save_npz, cloud_files_save_kitti,
    cloud_files_save_nuscenes, cloud_files_save_laz;

/* These make a folder, with one image for each thousand points. */
CloudSaver cloud_files_save_colmap_binary, cloud_files_save_colmap_text;

#endif
