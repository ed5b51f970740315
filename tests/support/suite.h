/* What every test program shares: its main(), and the way to its data. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

/* Whether the tests, and so the program, are built with ASan or TSan. gcc and clang say so in
 * different ways. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SUITE_IS_SANITIZED 1
#elif defined(__has_feature)
#define SUITE_IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SUITE_IS_SANITIZED 0
#endif

/* Each test program defines this, adding its tests to `tests`. */
void test_suite(TCase *tests);

/* The path of a file given relative to the top of the source tree. Valid until the next call. */
const char *suite_source_path(const char *relative);

/* The path of the termflight program under test. */
const char *suite_program_path(void);

#endif
