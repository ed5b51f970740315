/* What systems report of a file in different ways. */
#ifndef BASE_PLATFORM_FILE_STATUS_H
#define BASE_PLATFORM_FILE_STATUS_H

#include <dirent.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <time.h>

/* POSIX's st_mtim and st_ctim. */
struct timespec file_status_modified(const struct stat *file);
struct timespec file_status_changed(const struct stat *file);

/* Whether the entry is a folder, or a link to one. */
bool file_status_is_folder(DIR *parent, const struct dirent *entry);

#endif
