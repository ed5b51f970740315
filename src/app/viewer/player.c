#include "app/viewer/player.h"

#include "app/tools/collision_tasks.h"
#include "app/viewer/live_settings.h"

static void set_position(ShowPosition *position, ShowPosition value)
{
    shared_show_hold(value.shared);
    shared_show_release(position->shared);
    *position = value;
}

static void forget_next(Player *player)
{
    set_position(&player->next, (ShowPosition){0});
    player->has_next = player->is_cutting = false;
}

void player_free(Player *player)
{
    forget_next(player);
    set_position(&player->at, (ShowPosition){0});
    set_position(&player->interrupted, (ShowPosition){0});
}

static const Shot *shot_at(ShowPosition position)
{
    return &position.shared->show.shots[position.shot];
}

/* What comes after that shot: the next, then with --demo the next model, or else the first shot
 * again. False if nothing does. */
static bool find_following(const Controls *controls, ShowPosition from, ShowPosition *next)
{
    const Options *options = controls->options;
    size_t count = controls->playlist->count;
    const Show *show = from.shared ? &from.shared->show : NULL;
    if (show && from.shot + 1 < show->shot_count) {
        *next = (ShowPosition){from.shared, from.entry, from.shot + 1,
                               show->shots[from.shot + 1].start};
        return true;
    }
    bool pages = options->flight.demo && count > 1;
    *next = pages ? (ShowPosition){.entry = (from.entry + 1) % count}
                  : (ShowPosition){.shared = from.shared, .entry = from.entry};
    return !(show && from.shared->is_typed) && (options->flight.demo || options->viewer.loop);
}

static bool is_on_show(const Player *player, ShowPosition position)
{
    return position.shared && position.shared == player->at.shared &&
           position.shot == player->at.shot;
}

static bool load_next(Controls *controls, ShowPosition next, bool is_early, Error *error)
{
    Player *player = &controls->player;
    set_position(&player->next, next);
    player->has_next = true;
    player->is_cutting = false;
    if (is_early && is_on_show(player, next))
        return true;
    if (!next.shared)
        return playlist_preload_entry(controls->playlist, next.entry, is_early, error);
    playlist_preload(controls->playlist,
                     (DocumentRequest){.shared = shared_show_hold(next.shared),
                                       .shot = next.shot,
                                       .is_early = is_early},
                     next.entry);
    return true;
}

static bool load_following(Controls *controls, ShowPosition from, Error *error)
{
    ShowPosition next;
    if (find_following(controls, from, &next))
        return load_next(controls, next, true, error);
    forget_next(&controls->player);
    return true;
}

static void cut(Controls *controls)
{
    controls->player.is_cutting = true;
    playlist_cut(controls->playlist, PLAYLIST_NEW);
}

static void set_clock(Controls *controls, double seconds, double now)
{
    Player *player = &controls->player;
    player->at.seconds = seconds;
    player->start_time = now - seconds;
    controller_follow(controls->controller, player->start_time + shot_at(player->at)->start);
}

static bool play(Controls *controls, double seconds, double now, Error *error)
{
    Player *player = &controls->player;
    player->shows_caption = player->has_jumped = controls->has_jumped = true;
    player->end_time = now;
    player->state = player->at.shared->show.duration > 0 ? PLAYER_PLAYING : PLAYER_ENDED;
    if (player->state == PLAYER_ENDED)
        return true;
    set_clock(controls, seconds, now);
    controls->tools->playback.is_paused = false;
    controls->tools->playback.start_time = controls->controller->start_time;
    return load_following(controls, player->at, error);
}

/* What the last show set ends with it, and what the user set stays. */
static bool change_show(Controls *controls, ShowPosition to, double now, Error *error)
{
    Player *player = &controls->player;
    const Document *document = playlist_document(controls->playlist);
    SettingMask changed = {0};
    if (player->at.shared)
        live_settings_mark_cues(&changed, &player->at.shared->show.cues, -1, player->cue_seconds);
    if (to.shared == player->at.shared) { /* only what differs at the two times */
        changed = (SettingMask){0};
        live_settings_mark_cues(&changed, &to.shared->show.cues, player->cue_seconds, to.seconds);
    }
    changed.has[settings_find("section") - SETTINGS] = true; /* it has other coordinates */
    ShowFrame frame = show_frame_at(&to.shared->show, to.shot, document, to.seconds);
    return live_settings_follow(controls, &frame.options, &changed, SET_PICTURE, now, error);
}

static void note_interruption(Player *player, const SharedShow *coming)
{
    if (!coming->is_typed)
        set_position(&player->interrupted, (ShowPosition){0});
    else if (player->state != PLAYER_ENDED && !player->at.shared->is_typed)
        set_position(&player->interrupted, player->at);
}

bool player_follow_playlist(Controls *controls, PlaylistChange change, double now, Error *error)
{
    Player *player = &controls->player;
    const Document *document = playlist_document(controls->playlist);
    if (!document) {
        player_free(player);
        *player = (Player){0};
        controls->input = controls->options->input;
        return true;
    }
    ShowPosition to = {document->shared, controls->playlist->index, document->shot,
                       shared_show_shot_of(document)->start};
    if (change == PLAYLIST_RELOADED && is_on_show(player, to)) {
        player->has_jumped = true;
        return true;
    }
    if (player->is_cutting && player->next.shared == to.shared)
        to.seconds = player->next.seconds;
    note_interruption(player, to.shared);
    controls->input = shot_at(to)->options.input;
    if (change != PLAYLIST_RELOADED && !change_show(controls, to, now, error))
        return false;
    forget_next(player);
    set_position(&player->at, to);
    player->cue_seconds = to.seconds;
    return play(controls, to.seconds, now, error);
}

static void end(Controls *controls, double now)
{
    controller_advance(controls->controller, now);
    controls->controller->is_playing = false;
    controls->player.state = PLAYER_ENDED;
    controls->player.end_time = now;
}

/* The picture stands at the shot's end for as long as the next is not ready. */
static void leave_shot(Controls *controls, double shot_end, double now)
{
    Player *player = &controls->player;
    if (player->has_next && is_on_show(player, player->next)) {
        set_clock(controls, fmod(player->at.seconds, shot_end), now);
        controls->has_jumped |= !controls->options->flight.demo;
        return;
    }
    bool is_last = player->at.shot + 1 == player->at.shared->show.shot_count;
    /* At the very end of its shot, the next one's settings would apply. */
    set_clock(controls, is_last ? shot_end : fmax(shot_end - 1e-6, shot_at(player->at)->start),
              now);
    if (player->has_next)
        cut(controls);
    else
        end(controls, now);
}

static void stop_playing(Controls *controls)
{
    controls->player.state = PLAYER_PAUSED;
    controls->player.is_cutting = false;
    playlist_cut(controls->playlist, PLAYLIST_SAME);
}

bool player_advance(Controls *controls, double now, Error *error)
{
    Player *player = &controls->player;
    bool is_following = controller_is_following(controls->controller);
    if (player->state == PLAYER_PLAYING && !is_following) {
        stop_playing(controls);
        player->shows_caption = false;
    }
    if (manual_is_moving(&controls->controller->manual) ||
        (controls->controller->is_playing && !is_following))
        player->shows_caption = false;
    if (player->is_cutting && controls->playlist->cut == PLAYLIST_SAME) { /* it failed to load */
        player->is_cutting = false;
        if (player->state == PLAYER_PLAYING && !load_following(controls, player->next, error))
            return false;
    }
    if (player->state != PLAYER_PLAYING)
        return true;
    const Shot *shot = shot_at(player->at);
    player->at.seconds = now - player->start_time;
    if (player->at.seconds >= shot->start + shot->seconds)
        leave_shot(controls, shot->start + shot->seconds, now);
    return true;
}

bool player_apply(Controls *controls, double now, Error *error)
{
    Player *player = &controls->player;
    ShowPosition at = player->at;
    if (!at.shared || (!player->has_jumped && player->cue_seconds == at.seconds) ||
        tasks_may_read_pose(&controls->playlist->tasks))
        return true;
    Document *document = playlist_document(controls->playlist);
    const World *world = &document->world;
    uint64_t revision = world_shown(world)->revision;
    size_t clip = world_chosen_clip(world);
    ShowFrame frame;
    if (!show_seek(&at.shared->show, at.shot, document, at.seconds, &frame, error))
        return false;
    if (world_chosen_clip(world) != clip)
        controls->tools->playback = playback_new(world, player->start_time + shot_at(at)->start);
    controls->display->has_new_pose |= world_shown(world)->revision != revision;
    SettingMask changed = {0};
    live_settings_mark_cues(&changed, &at.shared->show.cues,
                            player->has_jumped ? -1 : player->cue_seconds, at.seconds);
    player->cue_seconds = at.seconds;
    player->has_jumped = false;
    controls->input = frame.options.input;
    return live_settings_follow(controls, &frame.options, &changed, SET_PICTURE, now, error);
}

const char *player_caption(const Controls *controls)
{
    const Player *player = &controls->player;
    const char *caption = player->at.shared && player->shows_caption
                              ? cues_caption_at(&player->at.shared->show.cues, player->at.seconds)
                              : NULL;
    return caption ? caption : controls->controller->caption;
}

bool player_has_show(const Player *player)
{
    return player->state != PLAYER_ENDED || player->interrupted.shared;
}

void player_pause(Controls *controls)
{
    if (controls->player.state != PLAYER_PLAYING)
        return;
    stop_playing(controls);
    controller_stop(controls->controller);
    controls->controller->manual.holds_plane = true;
    playback_pause(&controls->tools->playback, controls->controller->manual.world);
}

bool player_resume(Controls *controls, double now, Error *error)
{
    Player *player = &controls->player;
    collision_tasks_cancel_spawn(&controls->playlist->tasks);
    if (player->state == PLAYER_PAUSED)
        return play(controls, player->at.seconds, now, error);
    if (!load_next(controls, player->interrupted, false, error))
        return false;
    cut(controls);
    return true;
}

bool player_restart(Controls *controls, Error *error)
{
    player_pause(controls);
    if (!load_next(controls, (ShowPosition){0}, false, error))
        return false;
    cut(controls);
    return true;
}

void player_interrupt(Controls *controls, SharedShow *shared, PlaylistChange change)
{
    Playlist *playlist = controls->playlist;
    player_pause(controls);
    forget_next(&controls->player);
    shared->is_typed = true;
    playlist_preload(playlist, (DocumentRequest){.shared = shared},
                     change == PLAYLIST_RELOADED ? playlist->index : playlist->count);
    playlist_cut(playlist, change);
}
