#include "base/platform/program_path.h"

#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef HAVE__NSGETEXECUTABLEPATH
#include <mach-o/dyld.h>
#endif

static char remembered[PATH_MAX]; /* empty if it is not known, or not needed */

static bool ask_system(char path[PATH_MAX], struct stat *file)
{
#if defined HAVE_PROC
    /* The link still leads to the file after an upgrade has replaced it. */
    static const char SELF[] = "/proc/self/exe";
    ssize_t length = readlink(SELF, path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0 && stat(SELF, file) == 0;
#elif defined HAVE__NSGETEXECUTABLEPATH
    char given[PATH_MAX];
    return _NSGetExecutablePath(given, &(uint32_t){sizeof given}) == 0 && realpath(given, path) &&
           stat(path, file) == 0;
#else
    (void)file;
    path[0] = '\0';
    return false;
#endif
}

static bool resolve(const char *candidate, char path[PATH_MAX])
{
    struct stat file;
    return stat(candidate, &file) == 0 && S_ISREG(file.st_mode) && access(candidate, X_OK) == 0 &&
           realpath(candidate, path);
}

static bool look_up(const char *name, char path[PATH_MAX])
{
    if (strchr(name, '/'))
        return resolve(name, path);
    for (const char *folder = getenv("PATH"); folder;) {
        int length = (int)strcspn(folder, ":"); /* an empty one is the current folder */
        char candidate[PATH_MAX];
        if (snprintf(candidate, PATH_MAX, "%.*s%s%s", length, folder, length > 0 ? "/" : "", name) <
                PATH_MAX &&
            resolve(candidate, path))
            return true;
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    return false;
}

void program_path_remember(const char *name)
{
    char path[PATH_MAX];
    struct stat file;
    if (name && !ask_system(path, &file) && look_up(name, path))
        memcpy(remembered, path, strlen(path) + 1);
}

bool program_path_find(char path[PATH_MAX], struct stat *file)
{
    if (ask_system(path, file))
        return true;
    memcpy(path, remembered, PATH_MAX);
    return stat(path, file) == 0;
}
