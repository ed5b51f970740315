#include "program.h"

#include "base/buffer.h"
#include "suite.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 32, MAX_READS = 256, EXEC_FAILED = 127, SIGNALLED = 128 };

/* Each test is a process of its own. */
static Buffer reads[MAX_READS];
static int read_count;
static char program[PATH_MAX], scratch[PATH_MAX];

static Bytes read_and_close(FILE *file)
{
    ck_assert_int_lt(read_count, MAX_READS);
    Buffer *buffer = &reads[read_count++];
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *text = buffer_reserve(buffer, length + 1);
    ck_assert_uint_eq(fread(text, 1, length, file), length);
    text[length] = '\0';
    fclose(file);
    return (Bytes){text, length};
}

static void find_program(void)
{
    ck_assert_msg(program[0] || realpath(suite_program_path(), program), "termflight is not built");
}

Outcome program_run(void (*prepare)(void), const char *const *arguments)
{
    find_program();
    char *argv[MAX_ARGUMENTS + 2] = {program}, *environment[] = {NULL};
    for (int i = 0; arguments[i]; i++) {
        ck_assert_int_lt(i, MAX_ARGUMENTS);
        argv[i + 1] = (char *)arguments[i];
    }
    FILE *out = tmpfile(), *err = tmpfile();
    ck_assert(out && err);

    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        setsid();
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        if (prepare)
            prepare();
        execve(program, argv, environment);
        _exit(EXEC_FAILED);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
                     read_and_close(out), read_and_close(err)};
}

void program_enter_scratch(void)
{
    find_program();
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/termflight-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

void program_leave_scratch(void)
{
    ck_assert_int_eq(nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

int program_count_scratch_files(void)
{
    DIR *folder = opendir(scratch);
    ck_assert_ptr_nonnull(folder);
    int count = -2; /* . and .. */
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

Bytes program_read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    return read_and_close(file);
}

void program_write_file(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
}

void program_write_text(const char *path, const char *text)
{
    program_write_file(path, text, strlen(text));
}
