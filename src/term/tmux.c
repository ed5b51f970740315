#include "term/tmux.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/platform/descriptors.h"
#include "base/platform/process.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool tmux_has_server(void)
{
    const char *server = getenv("TMUX");
    return server && server[0];
}

bool tmux_query_start(TmuxQuery *query, char *const argv[])
{
    int ends[2];
    if (!descriptors_open_pipe(ends))
        return false;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process;
    bool has_started =
        posix_spawnp(&process, argv[0], &files, NULL, argv, process_environment()) == 0;
    if (has_started)
        *query = (TmuxQuery){process, ends[0]};
    else
        close(ends[0]);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    return has_started;
}

void tmux_query_stop(TmuxQuery *query)
{
    if (!query->process)
        return;
    kill(query->process, SIGKILL);
    while (waitpid(query->process, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(query->answer_fd);
    *query = (TmuxQuery){0};
}

/* Appends a NUL too. False unless the whole answer came in time. */
static bool read_answer(const TmuxQuery *query, double seconds, Buffer *answer)
{
    double deadline = clock_now() + seconds;
    for (double left; (left = deadline - clock_now()) > 0;) {
        poll(&(struct pollfd){.fd = query->answer_fd, .events = POLLIN}, 1, (int)(left * 1000) + 1);
        char part[PIPE_BUF];
        ssize_t length = read(query->answer_fd, part, sizeof part);
        if (length > 0)
            buffer_append(answer, part, (size_t)length);
        if (length == 0) {
            buffer_append(answer, "", 1);
            return !answer->failed;
        }
    }
    return false;
}

/* `label` is such as " bce: ". */
static bool has_capability(const char *client, const char *label)
{
    const char *line = strstr(client, label);
    const char *value = line ? line + strlen(label) : "";
    return text_after(value, "(string)") || text_after(value, "(flag) true");
}

/* The answer's first line has 1 if the pane is as wide as the client, a space and the client's
 * name. Then each client has a heading such as "Terminal 0: xterm for /dev/pts/1, flags=0x30:" over
 * a line for every capability that tmux knows, such as " 208: setrgbf: [missing]". */
static void learn_from_answer(Caps *caps, const char *answer)
{
    enum { MAX_NAME = 128 };
    const char *name = answer + strcspn(answer, " \n");
    char heading[MAX_NAME];
    snprintf(heading, sizeof heading, " for%.*s, ", (int)strcspn(name, "\n"), name);
    const char *client = strstr(name, heading);
    if (!client)
        return;
    caps->truecolor = has_capability(client, " setrgbf: ");
    caps->can_move_cells = text_after(answer, "1 ") && has_capability(client, " bce: ") &&
                           has_capability(client, " ich: ") && has_capability(client, " dch: ");
}

/* The format client_termfeatures would be shorter, but it lacks "RGB" where terminfo already has
 * the sequences, as for kitty. tmux sends true colour just when it has them, from either source. */
void tmux_learn_caps(Caps *caps, double seconds)
{
    if (!text_after(caps->name, "tmux") || !tmux_has_server())
        return;
    caps->can_move_cells = false;
    char format[] = "#{==:#{pane_width},#{client_width}} #{client_name}";
    char *argv[] = {(char[]){"tmux"}, (char[]){"display-message"}, (char[]){"-p"}, format,
                    (char[]){";"},    (char[]){"show-messages"},   (char[]){"-T"}, NULL};
    TmuxQuery query;
    if (!tmux_query_start(&query, argv))
        return;
    Buffer answer = {0};
    if (read_answer(&query, seconds, &answer))
        learn_from_answer(caps, answer.bytes);
    buffer_free(&answer);
    tmux_query_stop(&query);
}
