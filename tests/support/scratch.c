#include "scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char root[PATH_MAX / 4], folder[PATH_MAX / 2];

static void require(bool has_worked, const char *path)
{
    if (!has_worked) {
        perror(path);
        abort();
    }
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_root(void)
{
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void make_folder(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(root, sizeof root, "%s/termflight-models-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(root) && atexit(remove_root) == 0, root);
    snprintf(folder, sizeof folder, "%s/files", root);
    require(mkdir(folder, S_IRWXU) == 0, folder);
}

const char *scratch_write(const char *name, const void *bytes, size_t size)
{
    static char path[PATH_MAX];
    if (!*folder)
        make_folder();
    snprintf(path, sizeof path, "%s/%s", folder, name);
    /* No O_TRUNC: some file systems flush a file that has been emptied and written again. */
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    require(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && ftruncate(fd, (off_t)size) == 0 &&
                close(fd) == 0,
            path);
    return path;
}
