#include "app/hud/file_status.h"

#include "app/playlist/playlist.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { BAR_WIDTH = 30 };

/* A message about the one file whose name is shown need not repeat it. */
static void write_message(char text[FILE_STATUS_SIZE], const char *lead, const char *message,
                          const Playlist *playlist)
{
    char name[FILE_STATUS_SIZE], shown[FILE_STATUS_SIZE];
    const char *path = playlist_name(playlist);
    snprintf(name, sizeof name, "%s:", path ? path : "");
    text_copy_printable(shown, sizeof shown, message);
    text_make_printable(name);

    const char *rest = shown;
    bool has_line = false;
    if (playlist_sources(playlist).count == 1 && strncmp(shown, name, strlen(name)) == 0) {
        rest += strlen(name);
        has_line = isdigit((unsigned char)*rest);
        rest += *rest == ' ';
    }
    snprintf(text, FILE_STATUS_SIZE, "%s%s%.900s", lead, has_line ? "line " : "", rest);
}

static void write_title(FileStatus *file_status, const Playlist *playlist, const char *path)
{
    const Document *document = playlist_document(playlist);
    size_t files = playlist_sources(playlist).count;
    char name[FILE_STATUS_SIZE];
    snprintf(name, sizeof name, "%s",
             document && document->followed[0] && files == 1
                 ? document->followed
                 : input_options_short_name(&playlist_files(playlist)->options->input, path));
    text_make_printable(name);
    memcpy(file_status->name, name, strlen(name));
    if (playlist_is_sequence(playlist))
        snprintf(file_status->place, sizeof file_status->place, "(%zu of %zu) %s",
                 playlist_file_index(playlist) + 1, playlist->stepper.count,
                 playlist->stepper.is_playing ? "playing" : "paused");
    else if (playlist->count > 1 && playlist->index < playlist->count)
        snprintf(file_status->place, sizeof file_status->place, "(%zu of %zu)", playlist->index + 1,
                 playlist->count);
    else if (files > 1)
        snprintf(file_status->place, sizeof file_status->place, "and %zu more", files - 1);
}

static void write_progress(FileStatus *file_status, const Playlist *playlist)
{
    bool is_ours = playlist->load_index == playlist->index;
    const Progress *progress = &playlist->loader.job.progress;
    const char *stage = progress->stage ? progress->stage : "reading";
    int percent = is_ours ? progress->percent : 0;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < percent * BAR_WIDTH / 100 ? '#' : '.';
    snprintf(file_status->heading, sizeof file_status->heading, "Loading");
    snprintf(file_status->message, sizeof file_status->message, "%-10s %s %3d%%",
             is_ours ? stage : "waiting", bar, percent);
}

void file_status_write(FileStatus *file_status, const Playlist *playlist)
{
    *file_status = (FileStatus){0};
    const PlaylistEntry *entry = playlist_entry(playlist);
    const char *name = playlist_name(playlist);
    if (name)
        write_title(file_status, playlist, name);
    if (!entry->document && !entry->is_read) {
        write_progress(file_status, playlist);
    } else if (!entry->document) {
        snprintf(file_status->heading, sizeof file_status->heading, "%s",
                 playlist->named->options->viewer.watch ? "Waiting for a model"
                                                        : "Cannot show this file");
        write_message(file_status->message, "", entry->failure->text, playlist);
    } else if (playlist_is_sequence(playlist)) {
        if (entry->failure)
            write_message(file_status->alert, "not shown; ", entry->failure->text, playlist);
    } else if (!entry->is_read) {
        snprintf(file_status->alert, sizeof file_status->alert, "reloading");
    } else if (playlist->scripts.failure.text[0]) {
        write_message(file_status->alert, "last good version; ", playlist->scripts.failure.text,
                      playlist);
    } else if (entry->failure) {
        write_message(file_status->alert, entry->has_failed ? "left out " : "last good version; ",
                      entry->failure->text, playlist);
    }
}

void file_status_warning(char text[FILE_STATUS_SIZE], const Playlist *playlist)
{
    const PlaylistEntry *entry = playlist_entry(playlist);
    const Buffer *lines = &entry->messages;
    text[0] = '\0';
    if (entry->failure || lines->length == 0 || lines->failed)
        return;
    size_t count = 0;
    for (size_t i = 0; i < lines->length; i++)
        count += lines->bytes[i] == '\n';
    const char *end = memchr(lines->bytes, '\n', lines->length);
    char first[FILE_STATUS_SIZE], lead[32] = "";
    snprintf(first, sizeof first, "%.*s", (int)(end - lines->bytes), lines->bytes);
    if (count > 1)
        snprintf(lead, sizeof lead, "first of %zu, ", count);
    write_message(text, lead, first, playlist);
}
