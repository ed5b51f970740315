#include "base/platform/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The hierarchy that has the CPU controller. */
typedef struct {
    bool is_version_1;
    char group[PATH_MAX];  /* the process's, from the root of the hierarchy */
    char folder[PATH_MAX]; /* where that group's files are */
    size_t mount_length;   /* of the part of `folder` that is the mount point */
} Hierarchy;

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* Takes `list` apart. */
static bool lists_cpu(char *list)
{
    while (list)
        if (strcmp(strsep(&list, ","), "cpu") == 0)
            return true;
    return false;
}

/* A line is ID:CONTROLLERS:GROUP. Version 2 names no controllers, and has those that no hierarchy
 * of version 1 has taken. */
static bool find_group(const char *root, Hierarchy *hierarchy)
{
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    while (!hierarchy->is_version_1 && getline(&line, &capacity, file) > 0) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        if (!rest)
            continue;
        hierarchy->is_version_1 = lists_cpu(controllers);
        if (hierarchy->is_version_1 || !controllers[0])
            snprintf(hierarchy->group, PATH_MAX, "%s", strsep(&rest, "\n"));
    }
    free(line);
    fclose(file);
    return hierarchy->group[0] == '/';
}

/* A line of mountinfo is ID PARENT DEVICE ROOT POINT ... - TYPE SOURCE OPTIONS: see proc(5). In a
 * container, ROOT may be a group far down the hierarchy. */
static bool read_mount(const char *root, char *line, Hierarchy *hierarchy)
{
    char *after = strstr(line, " - ");
    if (!after)
        return false;
    after += strlen(" - ");
    if (strcmp(strsep(&after, " "), hierarchy->is_version_1 ? "cgroup" : "cgroup2") != 0)
        return false;
    strsep(&after, " ");
    if (hierarchy->is_version_1 && !lists_cpu(strsep(&after, "\n")))
        return false;

    for (int i = 0; i < 3; i++)
        strsep(&line, " ");
    const char *top = strsep(&line, " "), *point = strsep(&line, " ");
    if (!point)
        return false;
    size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(hierarchy->group, top, length) != 0)
        return false;
    const char *below = hierarchy->group + length;
    hierarchy->mount_length = strlen(root) + strlen(point);
    return (below[0] == '/' || below[0] == '\0') &&
           snprintf(hierarchy->folder, PATH_MAX, "%s%s%s", root, point, below) < PATH_MAX;
}

static bool find_folder(const char *root, Hierarchy *hierarchy)
{
    FILE *file = open_in(root, "proc/self/mountinfo");
    if (!file)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    bool is_found = false;
    while (!is_found && getline(&line, &capacity, file) > 0)
        is_found = read_mount(root, line, hierarchy);
    free(line);
    fclose(file);
    return is_found;
}

/* The number at `index` in a file of one line, or 0. */
static long long read_number(const char *folder, const char *name, int index)
{
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    char text[64], *at = fgets(text, sizeof text, file);
    fclose(file);
    for (int i = 0; i < index; i++)
        strsep(&at, " ");
    return at ? strtoll(at, NULL, 10) : 0;
}

/* No quota is -1 in version 1, and "max" in version 2. */
static long long limit_of(const char *folder, bool is_version_1)
{
    long long quota = read_number(folder, is_version_1 ? "cpu.cfs_quota_us" : "cpu.max", 0);
    if (quota <= 0)
        return INT_MAX;
    long long period = is_version_1 ? read_number(folder, "cpu.cfs_period_us", 0)
                                    : read_number(folder, "cpu.max", 1);
    return period > 0 ? (quota - 1) / period + 1 : INT_MAX;
}

int cgroup_processor_limit(const char *root)
{
    Hierarchy hierarchy = {0};
    if (!find_group(root, &hierarchy) || !find_folder(root, &hierarchy))
        return INT_MAX;
    long long least = INT_MAX;
    for (;;) {
        long long limit = limit_of(hierarchy.folder, hierarchy.is_version_1);
        least = limit < least ? limit : least;
        char *slash = strrchr(hierarchy.folder + hierarchy.mount_length, '/');
        if (!slash)
            return (int)least;
        *slash = '\0';
    }
}
