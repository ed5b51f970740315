#include "suite.h"
#include "base/platform/program_path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* Only a guard against hangs: sanitizers on a busy machine are slow. */
enum { TIMEOUT_SECONDS = 120 };

const char *suite_source_path(const char *relative)
{
    static char path[PATH_MAX];
    const char *top = getenv("TERMFLIGHT_SOURCE");
    snprintf(path, sizeof path, "%s/%s", top ? top : "..", relative);
    return path;
}

const char *suite_program_path(void)
{
    const char *path = getenv("TERMFLIGHT");
    return path ? path : "./termflight";
}

int main(int argc, char **argv)
{
    (void)argc;
    program_path_remember(argv[0]);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    test_suite(tests);

    Suite *suite = suite_create("termflight");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);

    /* The TAP driver has counted each failure already, and would count a failing status too. */
    return failures > 0 && !getenv("CK_TAP_LOG_FILE_NAME") ? EXIT_FAILURE : EXIT_SUCCESS;
}
