#include "base/platform/file_status.h"

#include "config.h"

#include <fcntl.h>

#ifdef HAVE_STRUCT_STAT_ST_MTIMESPEC
#define TIME_OF(file, kind) ((file)->st_##kind##timespec)
#else
#define TIME_OF(file, kind) ((file)->st_##kind##tim)
#endif

struct timespec file_status_modified(const struct stat *file)
{
    return TIME_OF(file, m);
}

struct timespec file_status_changed(const struct stat *file)
{
    return TIME_OF(file, c);
}

bool file_status_is_folder(DIR *parent, const struct dirent *entry)
{
#ifdef HAVE_D_TYPE
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
#endif
    struct stat status;
    return fstatat(dirfd(parent), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}
