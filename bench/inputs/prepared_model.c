#include "prepared_model.h"

#include "app/document/smoothing.h"
#include "import/common/colors.h"
#include "import/finish.h"
#include "scenes/studio.h"

#include <time.h>

static bool smooth(World *world, Error *error)
{
    Normals *normals = smoothing_prepare(world, NULL, error);
    if (normals)
        smoothing_adopt(world, normals);
    return normals != NULL;
}

bool prepared_model_of(PreparedModel *prepared, Model *model, Error *error)
{
    return prepared_model_changed(prepared, model, NULL, error);
}

bool prepared_model_changed(PreparedModel *prepared, Model *model, WorldChange *change,
                            Error *error)
{
    prepared->world = world_empty();
    bool ok = studio_set_up(&prepared->world, &model->asset, model->up, error) &&
              (!change || change(&prepared->world, error));
    model_free(model);
    clock_t start = clock();
    ok = ok && smooth(&prepared->world, error);
    clock_t smoothed = clock();
    ok = ok && world_build_meshlets(&prepared->world, error);
    prepared->normal_seconds = (double)(smoothed - start) / CLOCKS_PER_SEC;
    prepared->meshlet_seconds = (double)(clock() - smoothed) / CLOCKS_PER_SEC;
    if (!ok)
        world_free(&prepared->world);
    return ok;
}

bool prepared_model_import(Model *model, Mesh *mesh, Error *error)
{
    *model = model_empty();
    bool ok = model_add_mesh(model, mesh, colors_choose(mesh, NULL), vec3(0, 0, 0), error) &&
              model_finish(model, NULL, error);
    if (!ok)
        model_free(model);
    return ok;
}
