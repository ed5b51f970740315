/* CPU quotas, read from files laid out as cgroups(7) and proc(5) describe. */
#include "base/array.h"
#include "base/platform/cgroup.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define DISK "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
#define UNIFIED DISK "30 22 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define HYBRID(top)                                                                                \
    UNIFIED "31 22 0:27 " top " /set rw - cgroup cgroup rw,cpuset\n"                               \
            "32 22 0:28 " top " /cpu rw master:9 - cgroup cgroup rw,cpu,cpuacct\n"
#define HYBRID_GROUPS "5:cpuset:/other\n4:cpu,cpuacct:/docker/a\n0::/\n"

static const struct {
    int limit;
    const char *groups, *mounts;
    const char *files[4][2];
} CASES[] = {
    {2, "0::/\n", UNIFIED, {{"cg/cpu.max", "200000 100000\n"}}},
    {3, "0::/\n", UNIFIED, {{"cg/cpu.max", "125000 50000\n"}}},
    {1, "0::/\n", UNIFIED, {{"cg/cpu.max", "1000 100000\n"}}},
    {INT_MAX, "0::/\n", UNIFIED, {{"cg/cpu.max", "max 100000\n"}}},
    /* The least on the way up, past a group that lacks the controller, and not past the mount. */
    {3,
     "0::/a/b:1/c\n",
     UNIFIED,
     {{"cg/a/b:1/cpu.max", "600000 100000\n"},
      {"cg/a/cpu.max", "300000 100000\n"},
      {"cg/z/cpu.max", "100000 100000\n"},
      {"cpu.max", "100000 100000\n"}}},
    {2,
     "0::/a/b\n",
     UNIFIED,
     {{"cg/a/b/cpu.max", "200000 100000\n"}, {"cg/a/cpu.max", "300000 100000\n"}}},
    {4,
     HYBRID_GROUPS,
     HYBRID("/"),
     {{"cpu/docker/a/cpu.cfs_quota_us", "-1\n"},
      {"cpu/docker/a/cpu.cfs_period_us", "100000\n"},
      {"cpu/docker/cpu.cfs_quota_us", "200000\n"},
      {"cpu/docker/cpu.cfs_period_us", "50000\n"}}},
    /* A container, in which only its own group is mounted. */
    {2,
     HYBRID_GROUPS,
     HYBRID("/docker/a"),
     {{"cpu/cpu.cfs_quota_us", "150000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
    {INT_MAX,
     HYBRID_GROUPS,
     HYBRID("/docker/b"),
     {{"cpu/cpu.cfs_quota_us", "150000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
    {INT_MAX, "0::/\n", UNIFIED, {{"cg/cpu.max", "200000 0\n"}}},
    {INT_MAX, "0::/\n", UNIFIED, {{"cg/cpu.max", ""}}},
    {INT_MAX, "0::/\n", DISK "a - cgroup2\n", {{0}}},
    {INT_MAX, "no colon\n", UNIFIED, {{"cg/cpu.max", "200000 100000\n"}}},
};

/* With the folders above it. */
static void write_file(const char *root, const char *name, const char *text)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[2 * PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%.*s", root, (int)(slash - name), name);
        mkdir(folder, S_IRWXU);
    }
    scratch_write(name, text, strlen(text));
}

START_TEST(the_limit_is_the_least_quota_rounded_up)
{
    char root[PATH_MAX];
    snprintf(root, sizeof root, "%s", scratch_write("empty", "", 0));
    *strrchr(root, '/') = '\0';
    ck_assert_int_eq(cgroup_processor_limit(root), INT_MAX);

    write_file(root, "proc/self/cgroup", CASES[_i].groups);
    write_file(root, "proc/self/mountinfo", CASES[_i].mounts);
    for (size_t i = 0; i < ARRAY_LENGTH(CASES[_i].files) && CASES[_i].files[i][0]; i++)
        write_file(root, CASES[_i].files[i][0], CASES[_i].files[i][1]);
    ck_assert_int_eq(cgroup_processor_limit(root), CASES[_i].limit);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, the_limit_is_the_least_quota_rounded_up, 0, ARRAY_LENGTH(CASES));
}
