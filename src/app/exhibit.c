#include "app/exhibit.h"

#include "app/report.h"
#include "base/input.h"
#include "model/load.h"

size_t catalog_count(const Catalog *catalog)
{
    const Options *options = catalog->options;
    return options->model_count == 0 ? 1 : options->model_count;
}

const char *catalog_name(const Catalog *catalog, size_t index)
{
    return catalog->options->model_count > 0 ? input_name(catalog->options->models[index]) : NULL;
}

static bool open_model(Exhibit *exhibit, const Catalog *catalog, size_t index, Progress *progress,
                       Error *error)
{
    const Options *options = catalog->options;
    Model model;
    if (!model_load(&model, options->models[index], (Loading){progress, options->threads}, error))
        return false;
    report_list_warnings(&exhibit->warnings, exhibit->name, &model);
    exhibit->scene = model.scene;
    bool ok = stage_model(&exhibit->scene, options->has_up ? options->up : model.up, error) &&
              (!catalog->builds_clusters || (progress_report(progress, "sorting", 0, error) &&
                                             scene_build_clusters(&exhibit->scene, error)));
    return ok || error_prefix(error, "%s: ", exhibit->name);
}

static bool plan_flight(Exhibit *exhibit, const Catalog *catalog, Error *error)
{
    Rig start = rig_at_home(&exhibit->scene);
    rig_set_camera_type(&start, catalog->options->camera);
    return flight_plan(&exhibit->flight, catalog->script, start, error);
}

bool exhibit_open(Exhibit *exhibit, const Catalog *catalog, size_t index, Progress *progress,
                  Error *error)
{
    const Options *options = catalog->options;
    *exhibit = (Exhibit){.name = catalog_name(catalog, index), .scene = scene_empty()};
    bool ok = exhibit->name ? open_model(exhibit, catalog, index, progress, error)
                            : builtin_scene(&exhibit->scene, options->scene, options->scale, error);
    return ok && plan_flight(exhibit, catalog, error);
}

void exhibit_free(Exhibit *exhibit)
{
    flight_free(&exhibit->flight);
    scene_free(&exhibit->scene);
    buffer_free(&exhibit->warnings);
}
