/* What every test program shares: its main(), and the way to its data. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

/* Each test program defines this, adding its tests to `tests`. */
void test_suite(TCase *tests);

/* The path of a file given relative to the top of the source tree. Valid until the next call. */
const char *suite_source_path(const char *relative);

/* The path of the termflight program under test. */
const char *suite_program_path(void);

#endif
