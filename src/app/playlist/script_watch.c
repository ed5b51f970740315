#include "app/playlist/script_watch.h"

#include <stdlib.h>

bool script_watch_open(ScriptWatch *scripts, const Options *options, Error *error)
{
    const FlightOptions *flight = &options->flight;
    if (!options->viewer.watch || flight->script_count == 0)
        return true;
    scripts->paths = calloc(flight->script_count, sizeof *scripts->paths);
    if (!scripts->paths)
        return error_out_of_memory(error);
    Sources sources = {scripts->paths, 0};
    for (size_t i = 0; i < flight->script_count; i++)
        if (flight->scripts[i].is_file)
            scripts->paths[sources.count++] = (char *)flight->scripts[i].argument;
    if (!file_watch_is_piped(sources))
        scripts->watch = file_watch_start(sources, 0);
    return true;
}

void script_watch_close(ScriptWatch *scripts, double seconds)
{
    preload_cancel(&scripts->preload);
    loader_close(&scripts->preload.loader, seconds);
    free(scripts->paths);
}

bool script_watch_update(ScriptWatch *scripts, const Options *options, size_t index, double aspect,
                         double now, const Loader **loaded, Error *error)
{
    *loaded = NULL;
    if (scripts->watch.sources.count > 0 && file_watch_sees_save(&scripts->watch, now)) {
        scripts->watch = file_watch_start(scripts->watch.sources, now);
        SharedShow *shared = shared_show_new(options, NULL, index, NULL, error);
        if (!shared)
            return false;
        shared->reads_scripts = true;
        preload_request(&scripts->preload, (DocumentRequest){.shared = shared});
    }
    if (!preload_update(&scripts->preload, aspect, error))
        return false;
    if (scripts->preload.state != PRELOAD_DONE)
        return true;
    const Job *job = &scripts->preload.loader.job;
    scripts->failure = job->ok ? (Error){0} : job->error;
    if (job->ok)
        *loaded = preload_take(&scripts->preload);
    else
        preload_cancel(&scripts->preload);
    return true;
}

double script_watch_next_poll(const ScriptWatch *scripts)
{
    return scripts->watch.sources.count > 0 ? scripts->watch.next_poll : INFINITY;
}
