#include "import/model_folder.h"

#include "import/colmap/folder.h"
#include "import/splats/sog.h"

#include <stdio.h>

bool model_folder_find(const char *path, char file[PATH_MAX])
{
    return sog_find_in_folder(path, file) || colmap_find_in_folder(path, file);
}

bool model_folder_find_from(const char *path, char file[PATH_MAX])
{
    return model_folder_find(path, file) || colmap_find_beside(path, file) ||
           (sog_has_separate_files(path) && snprintf(file, PATH_MAX, "%s", path) < PATH_MAX);
}

void model_folder_warn_of_others(Model *model, const char *path)
{
    char file[PATH_MAX];
    int count = model_folder_find(path, file) && colmap_is_points_file(file)
                    ? colmap_count_models(path, file)
                    : 1;
    if (count > 1)
        model_warn(
            model,
            "it holds %d COLMAP models, and only model 0 is shown: to see another, give its folder",
            count);
}
