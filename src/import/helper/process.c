#include "import/helper/process.h"

#include "base/array.h"
#include "base/pages.h"
#include "base/platform/descriptors.h"
#include "base/platform/process.h"
#include "base/platform/program_path.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define HELPER_NAME "termflight-helper"
#ifndef HELPER_FOLDER
#define HELPER_FOLDER "/usr/local/libexec/termflight"
#endif

enum { TICKS_PER_SECOND = 50, RECEIVE_SIZE = 1 << 20 };

HelperRun helper_prepare_run(HelperJob job, const Buffer *request, size_t size, Progress *progress)
{
    const uint64_t BASE_MEMORY = (uint64_t)4 << 30, MEMORY_PER_BYTE = 64;
    const unsigned BASE_SECONDS = 30, BYTES_PER_SECOND = 1 << 20;
    uint64_t memory = BASE_MEMORY + MEMORY_PER_BYTE * size;
    return (HelperRun){.library = helper_library(job),
                       .job = job,
                       .request = request,
                       .memory = memory < SIZE_MAX ? (size_t)memory : SIZE_MAX,
                       .seconds = BASE_SECONDS + (unsigned)(size / BYTES_PER_SECOND),
                       .progress = progress};
}

/* In the build tree; in an installed tree, wherever it is moved; and two levels above the test
 * programs. It must have the program's owner, since anyone may write to a folder such as /tmp. */
static bool find_near_program(char path[PATH_MAX])
{
    static const char *const FOLDERS[] = {".", "../libexec/termflight", "../.."};
    char program[PATH_MAX];
    struct stat own, found;
    if (!program_path_find(program, &own))
        return false;
    const char *folder = dirname(program);
    for (size_t i = 0; i < ARRAY_LENGTH(FOLDERS); i++)
        if (snprintf(path, PATH_MAX, "%s/%s/" HELPER_NAME, folder, FOLDERS[i]) < PATH_MAX &&
            stat(path, &found) == 0 && found.st_uid == own.st_uid)
            return true;
    return false;
}

/* The child is kept from writing to the terminal, and from getting its signals. */
static bool spawn(const char *program, int channel, pid_t *child, Error *error)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);

    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t state;
    posix_spawnattr_init(&state);
    posix_spawnattr_setsigdefault(&state, &all);
    posix_spawnattr_setsigmask(&state, &none);
    posix_spawnattr_setflags(
        &state, (short)(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | process_detach_flag()));

    char name[] = HELPER_NAME;
    int failure =
        posix_spawn(child, program, &files, &state, (char *[]){name, NULL}, process_environment());
    posix_spawnattr_destroy(&state);
    posix_spawn_file_actions_destroy(&files);
    return !failure || error_set(error, "cannot start %s: %s", program, strerror(failure));
}

typedef struct {
    const HelperRun *run;
    int channel;
    size_t ticks; /* of waiting; unlike the clock, they stop while we are suspended */
} Exchange;

static bool refuse_as_timed_out(const HelperRun *run, Error *error)
{
    return error_set(error, "%s took more than its limit of %u seconds", run->library,
                     run->seconds);
}

static bool wait_for(Exchange *exchange, short event, Error *error)
{
    const HelperRun *run = exchange->run;
    struct pollfd watch = {.fd = exchange->channel, .events = event};
    while (progress_report(run->progress, "converting", 0, error)) {
        if (poll(&watch, 1, 1000 / TICKS_PER_SECOND) > 0)
            return true;
        if (++exchange->ticks > (size_t)run->seconds * TICKS_PER_SECOND)
            return refuse_as_timed_out(run, error);
    }
    return false;
}

/* It is not yet an error if the child stops reading: its reply or its exit status says why. */
static bool send_all(Exchange *exchange, const void *bytes, size_t size, Error *error)
{
    const char *kept = bytes;
    for (size_t sent = 0; sent < size;) {
        if (!wait_for(exchange, POLLOUT, error))
            return false;
        ssize_t count =
            send(exchange->channel, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN)
            break;
        sent += count > 0 ? (size_t)count : 0;
        if (exchange->run->discards_request)
            kept = pages_discard(kept, (const char *)bytes + sent);
    }
    return true;
}

static bool receive_all(Exchange *exchange, Buffer *reply, Error *error)
{
    while (wait_for(exchange, POLLIN, error)) {
        char *room = buffer_reserve(reply, RECEIVE_SIZE);
        if (!room)
            return error_out_of_memory(error);
        ssize_t count = recv(exchange->channel, room, RECEIVE_SIZE, 0);
        if (count == 0 || (count < 0 && errno != EAGAIN))
            return true;
        reply->length += count > 0 ? (size_t)count : 0;
        if (reply->length > exchange->run->memory)
            return helper_refuse_reply(error);
    }
    return false;
}

static bool exchange_messages(const HelperRun *run, int channel, Buffer *reply, Error *error)
{
    Exchange exchange = {.run = run, .channel = channel};
    HelperHeader header = {HELPER_VERSION, run->job,    (uint32_t)getpid(),
                           run->seconds,   run->memory, run->request->length};
    return send_all(&exchange, &header, sizeof header, error) &&
           send_all(&exchange, run->request->bytes, run->request->length, error) &&
           receive_all(&exchange, reply, error);
}

/* Kills and reaps the child. One that has begun to exit keeps its own status. */
static int end_child(pid_t child)
{
    int status = 0;
    if (waitpid(child, &status, WNOHANG) != 0)
        return status;
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

/* The signals that come from a process's own errors. */
static bool is_crash(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
           signal == SIGABRT || signal == SIGTRAP || signal == SIGXFSZ;
}

static bool explain_exit(const HelperRun *run, int status, Error *error)
{
    enum { LOADER_FAILED = 127 };
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGXCPU)
        return refuse_as_timed_out(run, error);
    if (is_crash(signal))
        return error_set(error, "%s crashed on it (%s): it may be damaged", run->library,
                         strsignal(signal));
    if (signal == SIGKILL)
        return error_set(error, HELPER_NAME " was killed from outside (SIGKILL), perhaps because "
                                            "the system ran out of memory");
    if (signal != 0)
        return error_set(error, HELPER_NAME " was ended from outside by signal %d (%s)", signal,
                         strsignal(signal));
    if (WEXITSTATUS(status) == LOADER_FAILED)
        return error_set(error, HELPER_NAME " cannot start: is %s installed?", run->library);
    return error_set(error, "%s stopped without an answer: it may be damaged", run->library);
}

bool helper_read_reply(const HelperRun *run, Message reply, int status, Error *error)
{
    HelperRecord record;
    Message body;
    while (message_take(&reply, &record, sizeof record) &&
           message_split(&reply, record.size, &body)) {
        if (record.kind == RECORD_END)
            return true;
        if (record.kind == RECORD_FAILURE)
            return body.size > 0 && body.size < sizeof error->text && *body.at
                       ? error_set(error, "%.*s", (int)body.size, body.at)
                       : helper_refuse_reply(error);
        if (!progress_report(run->progress, "converting", 1, error) ||
            !run->handle(run->context, record.kind, body, error))
            return false;
    }
    return explain_exit(run, status, error);
}

bool helper_run(const HelperRun *run, Error *error)
{
    char path[PATH_MAX];
    const char *program = run->program;
    if (!program)
        program = find_near_program(path) ? path : HELPER_FOLDER "/" HELPER_NAME;
    if (access(program, F_OK) != 0)
        return error_set(error,
                         "it needs %s, through " HELPER_NAME ", which is neither beside termflight "
                         "nor at %s: %s, or install termflight from source",
                         run->library, program, helper_workaround(run->job));
    if (run->request->failed)
        return error_out_of_memory(error);
    int ends[2];
    if (!descriptors_open_socket_pair(ends))
        return error_set(error, "cannot start %s: %s", program, strerror(errno));

    pid_t child;
    bool is_started = spawn(program, ends[1], &child, error);
    close(ends[1]);
    Buffer reply = {0};
    bool ok = is_started && exchange_messages(run, ends[0], &reply, error);
    int status = is_started ? end_child(child) : 0;
    close(ends[0]);
    ok = ok && helper_read_reply(run, (Message){reply.bytes, reply.length}, status, error);
    buffer_free(&reply);
    return ok;
}

bool helper_refuse_reply(Error *error)
{
    return error_set(error, HELPER_NAME " gave an answer that makes no sense");
}
