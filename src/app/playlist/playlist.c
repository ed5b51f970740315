#include "app/playlist/playlist.h"

#include "app/playlist/refinement.h"
#include "app/report.h"

#include <stdlib.h>

/* In seconds. A load shorter than the first shows no progress bar. */
static const double QUICK_LOAD = 0.15, PROGRESS_PERIOD = 0.1;

/* A result that the user waits for is looked for this often. */
static const double TASK_PERIOD = 0.02, STEP_PERIOD = 0.005;

/* Long enough to refine a small model, or for a job that is about to stop to do so. */
static const double QUICK_JOB = 0.02;

bool playlist_open(Playlist *playlist, const FileList *files, Error *error)
{
    size_t count = file_list_count(files);
    *playlist = (Playlist){
        .named = files, .aspect = 1, .entries = calloc(count + 1, sizeof(PlaylistEntry))};
    if (!playlist->entries)
        return error_out_of_memory(error);
    playlist->count = count;
    playlist->stepper = stepper_new(files->options);
    return script_watch_open(&playlist->scripts, files->options, error);
}

bool playlist_is_sequence(const Playlist *playlist)
{
    return playlist_document(playlist) && playlist_files(playlist)->options->input.sequence;
}

size_t playlist_file_index(const Playlist *playlist)
{
    const PlaylistEntry *entry = playlist_entry(playlist);
    if (entry->failure && playlist_is_sequence(playlist))
        return playlist->stepper.step;
    return entry->document ? entry->document->index : playlist->index;
}

const FileList *playlist_files(const Playlist *playlist)
{
    const Document *document = playlist_document(playlist);
    return document ? &shared_show_shot_of(document)->files : playlist->named;
}

Sources playlist_sources(const Playlist *playlist)
{
    return file_list_sources(playlist_files(playlist), playlist_file_index(playlist));
}

const char *playlist_name(const Playlist *playlist)
{
    return file_list_name(playlist_files(playlist), playlist_file_index(playlist));
}

/* A reference to the command line's show of that entry, with the script as it was last saved. One
 * of several shots is kept, as planning it again would read all its files. */
static SharedShow *named_show(const Playlist *playlist, size_t index, Error *error)
{
    SharedShow *latest = playlist->latest;
    if (!latest)
        return shared_show_new(playlist->named->options, playlist->named->script, index, NULL,
                               error);
    if (latest->index == index && latest->show.shot_count > 1)
        return shared_show_hold(latest);
    return shared_show_new(playlist->named->options, latest->files.script, index,
                           latest->reads_scripts ? latest : latest->parent, error);
}

static void clear_entry(PlaylistEntry *entry)
{
    document_discard(entry->document);
    entry->document = NULL;
}

static void stop_or_abandon_jobs(Playlist *playlist)
{
    job_cancel(&playlist->loader.job);
    preload_cancel(&playlist->next);
    tasks_close(&playlist->tasks, QUICK_JOB);
    loader_close(&playlist->loader, QUICK_JOB);
    loader_close(&playlist->next.loader, QUICK_JOB);
    script_watch_close(&playlist->scripts, QUICK_JOB);
}

bool playlist_close(Playlist *playlist)
{
    stop_or_abandon_jobs(playlist);
    bool ok = !playlist->failed_step.text[0];
    report_error(&playlist->failed_step);
    for (size_t i = 0; playlist->entries && i <= playlist->count; i++) {
        PlaylistEntry *entry = &playlist->entries[i];
        report_lines(&entry->messages);
        ok &= !entry->has_failed;
        clear_entry(entry);
        free(entry->failure);
        buffer_free(&entry->messages);
    }
    free(playlist->entries);
    shared_show_release(playlist->latest);
    if (!playlist_is_busy(playlist))
        string_pool_free(&playlist->values);
    return ok;
}

void playlist_step(Playlist *playlist, int step)
{
    size_t count = playlist->count;
    if (playlist_is_sequence(playlist))
        stepper_step(&playlist->stepper, step);
    else if (playlist->wanted == count)
        playlist->wanted = step > 0 ? 0 : count - 1;
    else
        playlist->wanted = (playlist->wanted + (step > 0 ? 1 : count - 1)) % count;
}

void playlist_preload(Playlist *playlist, DocumentRequest request, size_t index)
{
    if (request.shared)
        preload_request(&playlist->next, request);
    else
        preload_cancel(&playlist->next);
    playlist->next_index = index;
    playlist->cut = PLAYLIST_SAME;
}

bool playlist_preload_entry(Playlist *playlist, size_t index, bool is_early, Error *error)
{
    const Document *document = playlist->entries[index].document;
    bool is_kept = document && document->shot == 0 &&
                   file_watch_is_piped(file_list_sources(playlist->named, index));
    SharedShow *shared = is_kept ? NULL : named_show(playlist, index, error);
    playlist_preload(playlist, (DocumentRequest){.shared = shared, .is_early = is_early}, index);
    return is_kept || shared;
}

void playlist_cut(Playlist *playlist, PlaylistChange change)
{
    playlist->cut = change;
}

bool playlist_is_piped(const Playlist *playlist)
{
    return file_watch_is_piped(playlist_sources(playlist));
}

/* What came down a pipe cannot be read again, so it is kept. */
static void change_entry(Playlist *playlist, size_t index)
{
    PlaylistEntry *entry = playlist_entry(playlist);
    if (!playlist_is_piped(playlist)) {
        clear_entry(entry);
        entry->is_read = false;
        if (playlist->load_index == playlist->index)
            job_cancel(&playlist->loader.job);
    }
    playlist->index = playlist->wanted = index;
    playlist->cut = PLAYLIST_SAME;
    playlist->watch =
        file_watch_start(index < playlist->count ? playlist_sources(playlist) : (Sources){0}, 0);
}

/* `failure` may be NULL. */
static bool note_failure(PlaylistEntry *entry, const Error *failure, Error *error)
{
    free(entry->failure);
    entry->failure = failure ? malloc(sizeof(Error)) : NULL;
    if (entry->failure)
        *entry->failure = *failure;
    return entry->failure || !failure || error_out_of_memory(error);
}

static void note_current(Playlist *playlist, const Document *document)
{
    if (!document->shared->is_typed) {
        shared_show_hold(document->shared);
        shared_show_release(playlist->latest);
        playlist->latest = document->shared;
    }
    Sources sources = playlist_sources(playlist);
    if (sources.paths != playlist->watch.sources.paths)
        playlist->watch = file_watch_start(sources, 0);
}

/* Moves a loaded document into an entry, unless the entry's old one is more complete. */
static bool store_loaded(Playlist *playlist, const Loader *loader, size_t index,
                         PlaylistChange *change, Error *error)
{
    const Job *job = &loader->job;
    PlaylistEntry *entry = &playlist->entries[index];
    Document *document = loader->document;
    const Error *omission = document->omission.text[0] ? &document->omission : NULL;
    const Error *failure = job->ok ? omission : &job->error;
    bool is_better = job->ok && (!omission || !entry->document || entry->has_failed);

    entry->is_read = true;
    entry->has_failed = failure && (!entry->document || entry->has_failed);
    buffer_clear(&entry->messages);
    if (document->warnings.length > 0)
        buffer_append(&entry->messages, document->warnings.bytes, document->warnings.length);
    if (!job->ok && !loader->request.is_step)
        report_list_error(&entry->messages, failure);
    else if (!job->ok && !playlist->failed_step.text[0])
        playlist->failed_step = job->error;
    else if (job->ok && !playlist->failed_step.text[0]) /* it may have started after step 0 */
        playlist->failed_step = shared_show_shot_of(document)->shared_space.first_failure;
    if (is_better && !loader->request.is_step)
        playlist->stepper.step = playlist->stepper.wanted = document->index;
    if (is_better && index == playlist->index)
        *change = entry->document ? PLAYLIST_RELOADED : PLAYLIST_NEW;
    bool ok = note_failure(entry, failure, error);
    document_discard(is_better ? entry->document : document);
    if (is_better)
        entry->document = document;
    if (is_better && index == playlist->index)
        note_current(playlist, document);
    return ok;
}

static bool finish_load(Playlist *playlist, double timeout, PlaylistChange *change, Error *error)
{
    if (!loader_wait(&playlist->loader, timeout))
        return true;
    const PlaylistEntry *entry = playlist_entry(playlist);
    bool is_half_saved =
        entry->document && !entry->is_read && file_watch_sees_change(&playlist->watch);
    if (!playlist->loader.job.progress.is_cancelled && !is_half_saved)
        return store_loaded(playlist, &playlist->loader, playlist->load_index, change, error);
    playlist_entry(playlist)->is_read |=
        is_half_saved; /* the watch will see the end of that save */
    document_discard(playlist->loader.document);
    return true;
}

static bool cut_to(Playlist *playlist, const Loader *loader, size_t index, Error *error)
{
    change_entry(playlist, index);
    clear_entry(playlist_entry(playlist));
    return store_loaded(playlist, loader, index, &(PlaylistChange){0}, error);
}

/* A file of the command line that fails also shows in the messages and the exit status. */
static void refuse_cut(Playlist *playlist)
{
    const Loader *loader = &playlist->next.loader;
    PlaylistEntry *entry = &playlist->entries[playlist->next_index];
    playlist->refusal = loader->job.error;
    if (!loader->request.shared->is_typed && !entry->document) {
        buffer_clear(&entry->messages);
        report_list_error(&entry->messages, &loader->job.error);
        entry->has_failed = true;
    }
    preload_cancel(&playlist->next);
    playlist->cut = PLAYLIST_SAME;
}

static bool cut_if_ready(Playlist *playlist, PlaylistChange *change, Error *error)
{
    Preload *next = &playlist->next;
    if (!preload_update(next, playlist->aspect, error))
        return false;
    if (playlist->cut == PLAYLIST_SAME || next->state == PRELOAD_WAITING ||
        next->state == PRELOAD_LOADING)
        return true;
    if (next->state == PRELOAD_DONE && !next->loader.job.ok) {
        refuse_cut(playlist);
        return true;
    }
    *change = playlist->cut;
    if (next->state == PRELOAD_DONE)
        return cut_to(playlist, preload_take(next), playlist->next_index, error);
    change_entry(playlist, playlist->next_index);
    return true;
}

static bool replay_if_saved(Playlist *playlist, double now, PlaylistChange *change, Error *error)
{
    const Loader *loaded;
    if (!script_watch_update(&playlist->scripts, playlist->named->options,
                             playlist->index % playlist->count, playlist->aspect, now, &loaded,
                             error))
        return false;
    if (!loaded)
        return true;
    *change = PLAYLIST_NEW;
    preload_cancel(&playlist->next);
    return cut_to(playlist, loaded, loaded->request.shared->index, error);
}

/* A built-in scene is waited for, unless the script has other things to load. */
static double load_timeout(const Playlist *playlist)
{
    const Script *script = playlist->named->script;
    if (playlist_document(playlist))
        return 0;
    for (size_t i = 0; i < script->count; i++)
        if (script->commands[i].kind == COMMAND_OPEN || script->commands[i].kind == COMMAND_MODEL)
            return QUICK_LOAD;
    return playlist_sources(playlist).count == 0 ? 60 : QUICK_LOAD;
}

static bool load_entry(Playlist *playlist, double now, PlaylistChange *change, Error *error)
{
    const Document *old = playlist_document(playlist);
    DocumentRequest request = {.shared = old ? shared_show_hold(old->shared)
                                             : named_show(playlist, playlist->index, error),
                               .shot = old ? old->shot : 0,
                               .is_step = playlist_is_sequence(playlist),
                               .step = playlist->stepper.step};
    playlist->watch = file_watch_start(playlist_sources(playlist), now);
    playlist->load_index = playlist->index;
    bool ok = request.shared && loader_start(&playlist->loader, request, playlist->aspect, error);
    shared_show_release(request.shared);
    return ok && finish_load(playlist, load_timeout(playlist), change, error);
}

static bool is_stepping(const Playlist *playlist)
{
    const Stepper *stepper = &playlist->stepper;
    return playlist_is_sequence(playlist) &&
           (stepper->is_playing || stepper->wanted != stepper->step ||
            !playlist_entry(playlist)->is_read);
}

bool playlist_update(Playlist *playlist, double now, PlaylistChange *change, Error *error)
{
    *change = playlist->wanted == playlist->index ? PLAYLIST_SAME : PLAYLIST_NEW;
    if (*change == PLAYLIST_NEW) {
        preload_cancel(&playlist->next);
        change_entry(playlist, playlist->wanted);
    }
    if (!finish_load(playlist, 0, change, error) || !cut_if_ready(playlist, change, error) ||
        !replay_if_saved(playlist, now, change, error))
        return false;

    PlaylistEntry *entry = playlist_entry(playlist);
    if (playlist->named->options->viewer.watch && entry->is_read &&
        file_watch_sees_save(&playlist->watch, now))
        entry->is_read = false;
    if (playlist_is_sequence(playlist) && entry->is_read && *change == PLAYLIST_SAME &&
        stepper_advance(&playlist->stepper, now))
        entry->is_read = false;
    if (!entry->is_read && !playlist->loader.job.is_running &&
        !load_entry(playlist, now, change, error))
        return false;
    if (*change != PLAYLIST_SAME)
        tasks_cancel_all(&playlist->tasks);
    tasks_update(&playlist->tasks, NULL, 0);
    if (entry->document && !is_stepping(playlist))
        refinement_update(&playlist->tasks, entry->document,
                          *change == PLAYLIST_SAME ? 0 : QUICK_JOB);
    /* The cause is among the entry's messages. */
    return playlist->count > 1 || playlist->named->options->viewer.watch || entry->document ||
           !entry->is_read || error_set(error, "%s", "");
}

double playlist_wake_time(const Playlist *playlist, double now)
{
    const Document *document = playlist_document(playlist);
    if (is_stepping(playlist))
        return playlist_entry(playlist)->is_read && playlist->stepper.is_playing
                   ? fmin(playlist->stepper.next_time, now + TASK_PERIOD)
                   : now + STEP_PERIOD;
    if (tasks_activity(&playlist->tasks) || playlist->cut != PLAYLIST_SAME)
        return now + TASK_PERIOD;
    if (playlist_is_busy(playlist) || (document && document->stage != DOCUMENT_COMPLETE) ||
        !playlist_entry(playlist)->is_read)
        return now + PROGRESS_PERIOD;
    return playlist->named->options->viewer.watch
               ? fmin(playlist->watch.next_poll, script_watch_next_poll(&playlist->scripts))
               : INFINITY;
}
