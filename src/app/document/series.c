#include "app/document/series.h"

#include "app/document/file_watch.h"
#include "app/document/shown_parts.h"
#include "base/input.h"

#include <stdlib.h>

/* Hidden parts take no part in the framing. */
static bool add_shown(SharedSpace *space, const FileList *files, Model *model, Error *error)
{
    PartChoice choice;
    bool ok = shown_parts_choose(&choice, model, &files->options->input, "", NULL, error) &&
              shared_space_add(space, model, error);
    part_choice_free(&choice);
    return ok;
}

static bool add_step(SharedSpace *space, const FileList *files, size_t step, Error *error)
{
    Sources sources = file_list_sources(files, step);
    const char *path = sources.paths[0];
    if (file_watch_is_piped(sources))
        return error_set(error, "%s: a sequence reads its files twice, and this is a pipe",
                         input_name(path));
    Model model;
    /* Only the first one's textures decide anything: the exposure. */
    bool ok = (space->count == 0 ? model_load : model_inspect)(
        &model, path, file_list_loading(files, NULL), error);
    if (!ok)
        return files->is_for_viewer;
    ok = add_shown(space, files, &model, error);
    model_free(&model);
    return ok || error_prefix(error, "%s: ", input_name(path));
}

bool series_measure_steps(SharedSpace *space, const FileList *files, Progress *progress,
                          Error *error)
{
    size_t count = files->options->input.model_count;
    *space = (SharedSpace){0};
    size_t first_step = 0;
    Error first_failure = {0};
    for (size_t step = 0; step < count; step++) {
        if (!progress_report(progress, "measuring", (double)step / (double)count, error) ||
            !add_step(space, files, step, error))
            return false;
        if (space->count == 0 && first_step++ == 0)
            first_failure = *error;
    }
    space->first_step = first_step;
    space->first_failure = first_failure;
    return space->count > 0 || error_set(error, "%s", first_failure.text);
}

static bool add_panes(Document *document, const InputOptions *input, Error *error)
{
    document->other_panes = calloc(PANES_MAX - 1, sizeof(Document));
    if (!document->other_panes)
        return error_out_of_memory(error);
    document->other_pane_count = (int)input->model_count - 1;
    for (int i = 0; i < document_pane_count(document); i++) {
        Document *pane = document_pane(document, i);
        if (i > 0)
            *pane = (Document){.name = input_name(input->models[i]),
                               .world = world_empty(),
                               .plays_unasked = document->plays_unasked};
        pane->title = input_options_short_name(input, pane->name);
        document->pane_worlds[i] = &pane->world;
    }
    return true;
}

/* All are loaded before any is set up, as each one's space depends on the others. */
static bool fill_panes(Document *document, FileList files, Model *models, Progress *progress,
                       Error *error)
{
    SharedSpace space = {0};
    for (int i = 0; i < document_pane_count(document); i++) {
        if (!document_load_model(document, &models[i], files.options->input.models[i],
                                 file_list_loading(&files, progress), error))
            return false;
        if (!add_shown(&space, &files, &models[i], error))
            return error_prefix(error, "%s: ", document_pane(document, i)->name);
    }
    files.shared_space = &space;
    for (int i = 0; i < document_pane_count(document); i++)
        if (!document_set_model(document_pane(document, i), &files, &models[i], error))
            return error_prefix(error, "%s: ", document_pane(document, i)->name);
    return true;
}

bool series_open_panes(Document *document, const FileList *files, Progress *progress, Error *error)
{
    const InputOptions *input = &files->options->input;
    if (script_adds_models(files->script))
        return error_set(error, "--compare shows its files alone, and no model can be added");
    Model *models = malloc(input->model_count * sizeof *models);
    if (!models)
        return error_out_of_memory(error);
    for (size_t i = 0; i < input->model_count; i++)
        models[i] = model_empty();
    bool ok =
        add_panes(document, input, error) && fill_panes(document, *files, models, progress, error);
    for (size_t i = 0; i < input->model_count; i++)
        model_free(&models[i]);
    free(models);
    return ok;
}
