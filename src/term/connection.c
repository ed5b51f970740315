#include "term/connection.h"

#include "term/tmux.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ASK_SECONDS = 2, MAX_LOGIN = 256 };

struct Connection {
    char login[MAX_LOGIN]; /* as in SSH_CONNECTION; empty when local */
    TcpMonitor *monitor;

    uint64_t acked;        /* in all */
    uint64_t acked_before; /* by earlier logins, less what this one had when first seen */
    bool is_new_login;

    bool is_in_tmux;
    double next_query_time;
    TmuxQuery tmux;
};

static void set_login(Connection *connection, const char *login)
{
    snprintf(connection->login, sizeof connection->login, "%s", login);
    TcpEndpoint client, server;
    bool is_parsed =
        sscanf(login, "%79s %7s %79s %7s", client.host, client.port, server.host, server.port) == 4;
    tcp_monitor_choose(connection->monitor, is_parsed ? &server : NULL, &client);
}

static void ask_tmux(Connection *connection)
{
    char *argv[] = {(char[]){"tmux"}, (char[]){"show-environment"}, (char[]){"SSH_CONNECTION"},
                    NULL};
    tmux_query_start(&connection->tmux, argv);
}

/* The answer is "SSH_CONNECTION=value", or "-SSH_CONNECTION" after a local client has attached. */
static void read_tmux_answer(Connection *connection)
{
    char answer[MAX_LOGIN] = "";
    if (read(connection->tmux.answer_fd, answer, sizeof answer - 1) < 0)
        return;
    tmux_query_stop(&connection->tmux);
    answer[strcspn(answer, "\n")] = '\0';
    const char *equals = strchr(answer, '='), *login = equals ? equals + 1 : "";
    if (answer[0] && strcmp(login, connection->login) != 0) {
        set_login(connection, login);
        connection->is_new_login = true;
    }
}

Connection *connection_open(void)
{
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return NULL;
    connection->monitor = tcp_monitor_open();
    const char *login = getenv("SSH_CONNECTION");
    set_login(connection, login ? login : "");
    connection->is_in_tmux = tmux_has_server();
    return connection;
}

void connection_close(Connection *connection)
{
    if (!connection)
        return;
    tmux_query_stop(&connection->tmux);
    tcp_monitor_close(connection->monitor);
    free(connection);
}

bool connection_is_remote(const Connection *connection)
{
    return connection->login[0] != '\0';
}

/* Continues the count from the previous login's. Returns whether it has grown. */
static bool count_acked(Connection *connection, ConnectionSample *sample)
{
    if (connection->is_new_login)
        connection->acked_before = connection->acked - sample->acked;
    connection->is_new_login = false;
    sample->acked += connection->acked_before;
    bool has_grown = sample->acked > connection->acked;
    connection->acked = sample->acked;
    return has_grown;
}

bool connection_sample(Connection *connection, double now, ConnectionSample *sample)
{
    if (connection->tmux.process)
        read_tmux_answer(connection);
    bool is_seen = tcp_monitor_sample(connection->monitor, sample);
    if (is_seen && count_acked(connection, sample)) {
        connection->next_query_time = now + ASK_SECONDS;
    } else if (connection->is_in_tmux && !connection->tmux.process &&
               now >= connection->next_query_time) {
        connection->next_query_time = now + ASK_SECONDS;
        ask_tmux(connection);
    }
    return is_seen;
}
