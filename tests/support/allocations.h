/* Watching the product's allocations. A test that uses this links with $(WRAP_ALLOCATIONS). */
#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

/* How many there have been. */
long allocations_count(void);

/* Makes one fail, after `successes` more have not. A negative number lets all succeed. */
void allocations_fail_after(long successes);

#endif
