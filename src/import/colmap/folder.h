/* Where a COLMAP model lies: points3D, images and cameras, in one folder, all .bin or all .txt. */
#ifndef IMPORT_COLMAP_FOLDER_H
#define IMPORT_COLMAP_FOLDER_H

#include "import/io/named_file.h"

/* Whether the path's name is points3D.bin or points3D.txt. That file stands for the model. */
bool colmap_is_points_file(const char *path);

/* Whether `path` is a folder that holds a model, itself or in 0/, sparse/ or sparse/0/. It then
 * gives the file of points, binary if there are both. */
bool colmap_find_in_folder(const char *path, char points[PATH_MAX]);

/* For the file that colmap_find_in_folder() found in `path`: how many models lie in numbered
 * folders like its own, if it came from 0/, and otherwise 1. */
int colmap_count_models(const char *path, const char *points);

/* As colmap_find_in_folder(), for a path that is one of a model's files. */
bool colmap_find_beside(const char *path, char points[PATH_MAX]);

/* Visits all the files of the model, without reading any. */
void colmap_list_files(const char *points, const NamedFileVisitor *visitor);

/* Finds a regular file in the folder of `beside`, with its extension and the name `stem`. */
bool colmap_find_file(const char *beside, const char *stem, char path[PATH_MAX]);

#endif
