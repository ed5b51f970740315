#include "base/output.h"

#include "base/platform/fatal_signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777, MAX_NAME_ATTEMPTS = 1000 };

/* The newest temporary file's path, or NULL. A signal handler can reach nothing but a global. */
static const char *_Atomic temporary_path;

static bool fail(const Output *output, Error *error)
{
    error_set(error, "%s", strerror(errno));
    return error_prefix(error, "%s: ", output->name);
}

/* These open_ functions return a descriptor, or -1 with errno set. */

/* Not mkstemp(): its files ignore the umask, and reading the umask is not thread-safe. */
static int open_temporary(Output *output, mode_t mode)
{
    const char *slash = strrchr(output->target, '/');
    int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        if (snprintf(output->temporary, PATH_MAX, "%.*s.termflight-%ld-%d", folder_length,
                     output->target, (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        temporary_path = output->temporary;
        int descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

/* Keeps the file's permissions, and any symbolic link to it. */
static int open_replacement(Output *output, const char *path, mode_t mode)
{
    if (access(path, W_OK) != 0 || !realpath(path, output->target))
        return -1;
    int descriptor = open_temporary(output, mode);
    if (descriptor >= 0)
        fchmod(descriptor, mode); /* some file systems have no permissions */
    return descriptor;
}

static int open_standard_output(void)
{
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static int open_path(Output *output, const char *path)
{
    struct stat file;
    if (lstat(path, &file) != 0) {
        if (errno != ENOENT)
            return -1;
        snprintf(output->target, PATH_MAX, "%s", path);
        return open_temporary(output, NEW_FILE_MODE);
    }
    if (stat(path, &file) == 0) {
        if (is_standard_output(&file)) /* as in `-o /dev/stdout >> log` */
            return open_standard_output();
        if (S_ISREG(file.st_mode))
            return open_replacement(output, path, file.st_mode & PERMISSION_BITS);
    }
    return open(path, O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC, NEW_FILE_MODE);
}

bool output_open(Output *output, const char *path, Error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    *output = (Output){.name = is_standard ? "standard output" : path};
    output->descriptor = is_standard ? open_standard_output() : open_path(output, path);
    if (output->descriptor >= 0)
        return true;
    temporary_path = NULL;
    return fail(output, error);
}

bool output_write(Output *output, const Buffer *bytes, Error *error)
{
    if (bytes->failed)
        return error_out_of_memory(error);
    for (size_t done = 0; done < bytes->length;) {
        ssize_t count = write(output->descriptor, bytes->bytes + done, bytes->length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return fail(output, error);
    }
    return true;
}

static bool close_descriptor(Output *output)
{
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0;
}

bool output_finish(Output *output, Error *error)
{
    /* A network file system may report a full disk only on closing. */
    if (close_descriptor(output) &&
        (!output->temporary[0] || rename(output->temporary, output->target) == 0)) {
        temporary_path = NULL;
        return true;
    }
    fail(output, error);
    output_abandon(output);
    return false;
}

void output_abandon(Output *output)
{
    close_descriptor(output);
    if (output->temporary[0])
        unlink(output->temporary);
    temporary_path = NULL;
}

bool output_save(const char *path, const Buffer *bytes, Error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    if (output_write(&output, bytes, error))
        return output_finish(&output, error);
    output_abandon(&output);
    return false;
}

bool output_make_folders(const char *path, Error *error)
{
    enum { NEW_FOLDER_MODE = 0777 };
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, NEW_FOLDER_MODE) != 0 && errno != EEXIST)
            return error_set(error, "%s: %s", folder, strerror(errno));
    }
    return true;
}

void output_remove_temporary(void)
{
    const char *path = temporary_path;
    if (path)
        unlink(path);
}

static void clean_up_and_die(int number)
{
    output_remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

void output_clean_up_on_signals(void)
{
    fatal_signals_catch(clean_up_and_die);
}
