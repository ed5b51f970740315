/* Runs the real program headless, with an empty environment, and looks at the files it leaves. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include <stddef.h>

/* Bytes with a NUL after them. They last until the test ends. */
typedef struct {
    const char *text;
    size_t length;
} Bytes;

typedef struct {
    int status; /* or 128 plus the signal that ended it */
    Bytes out, err;
} Outcome;

/* `prepare`, if not NULL, runs in the child just before the program does. */
Outcome program_run(void (*prepare)(void), const char *const *arguments);

#define RUN_AFTER(prepare, ...) program_run(prepare, (const char *const[]){__VA_ARGS__, NULL})
#define RUN(...) RUN_AFTER(NULL, __VA_ARGS__)

/* A checked fixture: each test runs in an empty folder of its own. */
void program_enter_scratch(void);
void program_leave_scratch(void);
int program_count_scratch_files(void);

Bytes program_read_file(const char *path);
void program_write_file(const char *path, const void *bytes, size_t length);
void program_write_text(const char *path, const char *text);

#endif
