/* Runs each fuzz target on its seeds: cut short at every length, and with every allocation failing
 * in turn. The targets abort on a broken invariant, and CI's sanitizers see leaks and overruns. */
#include "fuzz/targets.h"
#include "support/allocations.h"
#include "support/suite.h"

/* A longer seed is cut at about this many lengths. */
enum { MAX_TRUNCATIONS = 1500 };

static int accepted, refused;

static void tally(const FuzzTarget *target, FuzzInput input)
{
    if (fuzz_run(target, input))
        accepted++;
    else
        refused++;
}

static void sweep(int target, SeedVisitor *visit)
{
    accepted = refused = 0;
    ck_assert_uint_gt(fuzz_visit_seeds(&FUZZ_TARGETS[target], suite_source_path("."), visit), 0);
}

static void draw_whole(const FuzzTarget *target, const char *name, const Buffer *seed)
{
    (void)name;
    tally(target, (FuzzInput){seed->bytes, seed->length, FUZZ_DRAW});
}

START_TEST(seeds_are_drawn_or_refused_with_a_cause)
{
    sweep(_i, draw_whole);
    ck_assert_int_gt(accepted, 0);
}

static void truncate_everywhere(const FuzzTarget *target, const char *name, const Buffer *seed)
{
    (void)name;
    for (size_t size = 0; size < seed->length; size += 1 + seed->length / MAX_TRUNCATIONS)
        tally(target, (FuzzInput){seed->bytes, size, FUZZ_LOAD});
}

START_TEST(a_truncated_seed_is_valid_or_refused_with_a_cause)
{
    sweep(_i, truncate_everywhere);
    ck_assert_int_gt(accepted + refused, 100);
}

/* What was refused with memory to spare must not be accepted without. */
static void fail_each_allocation(const FuzzTarget *target, const char *name, const Buffer *seed)
{
    FuzzInput input = {seed->bytes, seed->length, FUZZ_SET_UP};
    long before = allocations_count();
    bool is_good = fuzz_run(target, input);
    long needed = allocations_count() - before;
    for (long successes = 0; successes < needed; successes++) {
        allocations_fail_after(successes);
        bool is_accepted = fuzz_run(target, input);
        allocations_fail_after(-1);
        ck_assert_msg(is_good || !is_accepted, "%s passes if allocation %ld fails", name,
                      successes);
    }
    ck_assert_msg(fuzz_run(target, input) == is_good, "failures have changed %s", name);
}

START_TEST(a_failed_allocation_gives_a_valid_result_or_a_cause)
{
    sweep(_i, fail_each_allocation);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, seeds_are_drawn_or_refused_with_a_cause, 0, FUZZ_TARGET_COUNT);
    tcase_add_loop_test(tests, a_truncated_seed_is_valid_or_refused_with_a_cause, 0,
                        FUZZ_TARGET_COUNT);
    tcase_add_loop_test(tests, a_failed_allocation_gives_a_valid_result_or_a_cause, 0,
                        FUZZ_TARGET_COUNT);
}
