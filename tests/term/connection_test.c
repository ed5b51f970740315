#include "config.h"
#include "support/program.h"
#include "support/suite.h"
#include "term/connection.h"

#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 1000 };

typedef struct {
    int listener, server, client;
    char login[128];
} Pair;

static void find_port(int fd, char port[NI_MAXSERV])
{
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    ck_assert_int_eq(getsockname(fd, (void *)&address, &size), 0);
    ck_assert_int_eq(getnameinfo((void *)&address, size, NULL, 0, port, NI_MAXSERV, NI_NUMERICSERV),
                     0);
}

/* Connects two sockets on `host`, which the login calls `name`. False if there is no such host. */
static bool open_pair(Pair *pair, const char *host, const char *name)
{
    struct addrinfo *at;
    ck_assert_int_eq(getaddrinfo(host, "0", &(struct addrinfo){.ai_flags = AI_NUMERICHOST}, &at),
                     0);
    pair->listener = socket(at->ai_family, SOCK_STREAM, 0);
    bool exists = bind(pair->listener, at->ai_addr, at->ai_addrlen) == 0;
    if (exists) {
        ck_assert_int_eq(listen(pair->listener, 1), 0);
        ck_assert_int_eq(getsockname(pair->listener, at->ai_addr, &at->ai_addrlen), 0);
        pair->client = socket(at->ai_family, SOCK_STREAM, 0);
        ck_assert_int_eq(connect(pair->client, at->ai_addr, at->ai_addrlen), 0);
        pair->server = accept(pair->listener, NULL, NULL);
        char client_port[NI_MAXSERV], server_port[NI_MAXSERV];
        find_port(pair->client, client_port);
        find_port(pair->server, server_port);
        snprintf(pair->login, sizeof pair->login, "%s %s %s %s", name, client_port, name,
                 server_port);
    }
    freeaddrinfo(at);
    return exists;
}

static Connection *open_login(const char *login)
{
    setenv("SSH_CONNECTION", login, 1);
    unsetenv("TMUX");
    return connection_open();
}

static const char *const UNSEEN[] = {"", "nonsense", "a b c d", "127.0.0.1 1 ::1 2"};

START_TEST(a_login_without_an_address_is_not_seen)
{
    Connection *connection = open_login(UNSEEN[_i]);
    ck_assert(!connection_sample(connection, 0, &(ConnectionSample){0}));
    ck_assert_int_eq(connection_is_remote(connection), _i > 0);
    connection_close(connection);
}
END_TEST

#ifdef HAVE_SOCK_DIAG
/* Writes until the socket takes no more, and returns how much it took. */
static uint64_t fill(int fd)
{
    static const char BYTES[1 << 16];
    uint64_t total = 0;
    for (ssize_t count; (count = send(fd, BYTES, sizeof BYTES, MSG_DONTWAIT)) > 0;)
        total += (uint64_t)count;
    return total;
}

/* Reads until nothing is queued. */
static ConnectionSample drain(Connection *connection, const Pair *pair)
{
    ConnectionSample sample;
    do {
        char bytes[1 << 16];
        recv(pair->client, bytes, sizeof bytes, MSG_DONTWAIT);
        ck_assert(connection_sample(connection, 0, &sample));
    } while (sample.queued > 0 && usleep(PAUSE_MICROSECONDS) == 0);
    return sample;
}

static const struct {
    const char *host, *name;
} ADDRESSES[] = {{"127.0.0.1", "127.0.0.1"},
                 {"127.0.0.1", "::ffff:127.0.0.1"},
                 {"::ffff:127.0.0.1", "127.0.0.1"},
                 {"::1", "::1"}};

START_TEST(queued_bytes_become_acknowledged)
{
    Pair pair;
    if (!open_pair(&pair, ADDRESSES[_i].host, ADDRESSES[_i].name)) {
        ck_assert_str_ne(ADDRESSES[_i].host, "127.0.0.1"); /* only IPv6 may be switched off */
        return;
    }
    Connection *connection = open_login(pair.login);
    ck_assert(connection_is_remote(connection));
    ConnectionSample first = drain(connection, &pair), full;

    uint64_t written = fill(pair.server);
    ck_assert(connection_sample(connection, 0, &full));
    ck_assert(full.queued > 0 && full.queued <= written);
    ck_assert(full.round_trip > 0 && full.round_trip < 1);
    drain(connection, &pair);
    ck_assert_uint_eq(drain(connection, &pair).acked - first.acked, written);

    close(pair.server);
    ck_assert(!connection_sample(connection, 0, &full));
    connection_close(connection);
}
END_TEST

static void make_tmux_answer(const char *prefix, const char *login)
{
    char script[256];
    int length = snprintf(script, sizeof script, "#!/bin/sh\necho '%s%s'\n", prefix, login);
    program_write_file("next", script, (size_t)length);
    ck_assert(chmod("next", S_IRWXU) == 0 && rename("next", "tmux") == 0);
}

START_TEST(tmux_names_the_newest_login)
{
    Pair old, new;
    ck_assert(open_pair(&old, "127.0.0.1", "127.0.0.1"));
    ck_assert(open_pair(&new, "127.0.0.1", "127.0.0.1"));
    setenv("SSH_CONNECTION", old.login, 1);
    setenv("TMUX", "socket,1,0", 1);
    setenv("PATH", ".", 1);
    make_tmux_answer("SSH_CONNECTION=", new.login);
    Connection *connection = connection_open();
    fill(old.server);
    ConnectionSample before = drain(connection, &old), sample = {0};

    /* The old login either ends or stays open and idle. Only the new one has a queue. */
    if (_i == 0)
        close(old.server);
    fill(new.server);
    int now = 0;
    while (!connection_sample(connection, ++now, &sample) || sample.queued == 0)
        usleep(PAUSE_MICROSECONDS);
    ck_assert_uint_eq(sample.acked, before.acked);

    make_tmux_answer("-SSH_CONNECTION", "");
    while (connection_sample(connection, ++now, &sample))
        usleep(PAUSE_MICROSECONDS);
    ck_assert(!connection_is_remote(connection));
    connection_close(connection);
}
END_TEST
#else
START_TEST(a_login_is_remote_though_it_cannot_be_seen)
{
    Pair pair;
    ck_assert(open_pair(&pair, "127.0.0.1", "127.0.0.1"));
    Connection *connection = open_login(pair.login);
    ck_assert(connection_is_remote(connection));
    ck_assert(!connection_sample(connection, 0, &(ConnectionSample){0}));
    connection_close(connection);
}
END_TEST
#endif

void test_suite(TCase *tests)
{
    tcase_add_checked_fixture(tests, program_enter_scratch, program_leave_scratch);
    tcase_add_loop_test(tests, a_login_without_an_address_is_not_seen, 0,
                        sizeof UNSEEN / sizeof *UNSEEN);
#ifdef HAVE_SOCK_DIAG
    tcase_add_loop_test(tests, queued_bytes_become_acknowledged, 0,
                        sizeof ADDRESSES / sizeof *ADDRESSES);
    tcase_add_loop_test(tests, tmux_names_the_newest_login, 0, 2);
#else
    tcase_add_test(tests, a_login_is_remote_though_it_cannot_be_seen);
#endif
}
