#include "import/colmap/folder.h"

#include "base/array.h"
#include "base/input.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

#define POINTS "points3D"

static const char *const STEMS[] = {POINTS, "images", "cameras", "rigs", "frames"};

static bool has_stem(const char *path, const char *stem)
{
    const char *extension = text_after(path_file_name(path), stem);
    return extension && (strcmp(extension, ".bin") == 0 || strcmp(extension, ".txt") == 0);
}

bool colmap_is_points_file(const char *path)
{
    return has_stem(path, POINTS);
}

bool colmap_find_in_folder(const char *path, char points[PATH_MAX])
{
    static const char *const FOLDERS[] = {"", "0/", "sparse/", "sparse/0/"};
    if (!*path || strcmp(path, "-") == 0)
        return false;
    for (size_t i = 0; i < 2 * ARRAY_LENGTH(FOLDERS); i++)
        if (snprintf(points, PATH_MAX, "%s/%s" POINTS ".%s", path, FOLDERS[i / 2],
                     i % 2 ? "txt" : "bin") < PATH_MAX &&
            input_is_regular_file(points))
            return true;
    return false;
}

int colmap_count_models(const char *path, const char *points)
{
    const char *name = path_file_name(points), *zero = name - strlen("0/");
    if (zero <= points + strlen(path) || *zero != '0')
        return 1;
    char folder[PATH_MAX], found[PATH_MAX];
    int length = snprintf(folder, sizeof folder, "%.*s", (int)(zero - points), points), count = 0;
    DIR *entries = opendir(folder);
    if (!entries)
        return 1;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        int room = PATH_MAX - length;
        count += !entry->d_name[strspn(entry->d_name, "0123456789")] &&
                 snprintf(folder + length, (size_t)room, "%s", entry->d_name) < room &&
                 colmap_find_in_folder(folder, found);
    }
    closedir(entries);
    return count;
}

bool colmap_find_beside(const char *path, char points[PATH_MAX])
{
    for (size_t i = 0; i < ARRAY_LENGTH(STEMS); i++)
        if (has_stem(path, STEMS[i]))
            return input_is_regular_file(path) && colmap_find_file(path, POINTS, points);
    return false;
}

void colmap_list_files(const char *points, const NamedFileVisitor *visitor)
{
    char path[PATH_MAX];
    for (size_t i = 0; i < ARRAY_LENGTH(STEMS); i++)
        if (colmap_find_file(points, STEMS[i], path))
            visitor->visit(visitor->context, path);
}

bool colmap_find_file(const char *beside, const char *stem, char path[PATH_MAX])
{
    const char *name = path_file_name(beside), *extension = strrchr(name, '.');
    return extension &&
           snprintf(path, PATH_MAX, "%.*s%s%s", (int)(name - beside), beside, stem, extension) <
               PATH_MAX &&
           input_is_regular_file(path);
}
