/* The contracts of base/platform/, which hold with and without --enable-posix-only. Linux's /proc
 * is the independent source. */
#include "base/platform/descriptors.h"
#include "base/platform/memory.h"
#include "base/platform/process.h"
#include "base/platform/program_path.h"
#include "support/suite.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static bool blocks(int fd)
{
    return !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

static bool is_inherited(int fd)
{
    return !(fcntl(fd, F_GETFD) & FD_CLOEXEC);
}

START_TEST(no_child_inherits_a_pipe_or_a_socket)
{
    int ends[2];
    ck_assert(descriptors_open_pipe(ends));
    ck_assert(!blocks(ends[0]) && !blocks(ends[1]));
    ck_assert(!is_inherited(ends[0]) && !is_inherited(ends[1]));
    ck_assert(descriptors_open_socket_pair(ends));
    ck_assert(!blocks(ends[0]) && blocks(ends[1]));
    ck_assert(!is_inherited(ends[0]) && !is_inherited(ends[1]));
}
END_TEST

static int wait_for(int fd, short events, int milliseconds)
{
    struct pollfd watched[] = {{.fd = -1, .events = POLLIN}, {.fd = fd, .events = events}};
    int ready = descriptors_poll(watched, 2, milliseconds);
    ck_assert_int_eq(watched[0].revents, 0);
    ck_assert_int_eq(ready, watched[1].revents != 0);
    return watched[1].revents;
}

START_TEST(a_terminal_is_seen_to_be_ready_and_to_hang_up)
{
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    int terminal = open(ptsname(master), O_RDWR | O_NOCTTY);
    ck_assert_int_eq(wait_for(terminal, POLLIN, 1), 0);
    ck_assert_int_eq(wait_for(terminal, POLLIN | POLLOUT, 0), POLLOUT);
    ck_assert_int_eq(write(master, "\n", 1), 1);
    ck_assert_int_eq(wait_for(terminal, POLLIN, -1), POLLIN);
    close(master);
    ck_assert(wait_for(terminal, POLLIN, -1) & POLLHUP);
    close(terminal);
    ck_assert_int_eq(wait_for(terminal, POLLIN, -1), POLLNVAL);
}
END_TEST

START_TEST(the_address_space_is_measured_and_its_limit_kept)
{
    char pages[64];
    FILE *file = fopen("/proc/self/statm", "r");
    ck_assert(file && fgets(pages, sizeof pages, file));
    uint64_t expected = strtoull(pages, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit before, after;
    getrlimit(RLIMIT_AS, &before);
    uint64_t found = memory_address_space_in_use();
    getrlimit(RLIMIT_AS, &after);
    fclose(file);
    ck_assert_uint_ge(found, expected);
    ck_assert_uint_le(found, expected + (uint64_t)2 * MIB);
    ck_assert_uint_eq(after.rlim_cur, before.rlim_cur);
}
END_TEST

START_TEST(the_program_finds_its_own_file)
{
    char path[PATH_MAX], expected[PATH_MAX];
    struct stat file;
    ck_assert(realpath("/proc/self/exe", expected) && chdir("/") == 0);
    ck_assert(program_path_find(path, &file));
    ck_assert_str_eq(path, expected);
    ck_assert(S_ISREG(file.st_mode));
}
END_TEST

/* Ends once its own child has asked to die with it. That child then only waits. */
static void run_parent(int report)
{
    int ready[2];
    pid_t parent = getpid();
    char byte;
    if (pipe(ready) == 0 && fork() == 0) {
        if (process_die_with(parent) && write(report, "y", 1) == 1 && close(ready[1]) == 0)
            pause();
        _exit(EXIT_FAILURE);
    }
    close(ready[1]);
    _exit(read(ready[0], &byte, 1) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

START_TEST(a_child_dies_with_its_parent)
{
    int report[2];
    ck_assert_int_eq(pipe(report), 0);
    pid_t parent = fork();
    if (parent == 0)
        run_parent(report[1]);
    close(report[1]);
    char byte;
    ck_assert_int_eq(read(report[0], &byte, 1), 1);
    ck_assert_int_eq(read(report[0], &byte, 1), 0); /* both have ended */
    ck_assert_int_eq(waitpid(parent, NULL, 0), parent);
    ck_assert(!process_die_with(parent));
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_test(tests, no_child_inherits_a_pipe_or_a_socket);
    tcase_add_test(tests, a_terminal_is_seen_to_be_ready_and_to_hang_up);
    tcase_add_test(tests, the_address_space_is_measured_and_its_limit_kept);
    tcase_add_test(tests, the_program_finds_its_own_file);
    tcase_add_test(tests, a_child_dies_with_its_parent);
}
