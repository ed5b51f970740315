/* Where the running program's file is. */
#ifndef BASE_PLATFORM_PROGRAM_PATH_H
#define BASE_PLATFORM_PROGRAM_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

/* main() passes argv[0], which may be NULL, before it starts a thread or changes its folder. */
void program_path_remember(const char *name);

/* Gives the file's absolute path, free of links, and its status. Linux and macOS know it;
 * elsewhere, and without /proc, it is looked up as a shell would look up that name. */
bool program_path_find(char path[PATH_MAX], struct stat *file);

#endif
