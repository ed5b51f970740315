/* Plays the current document's show in real time: its settings and captions, its cuts, and what
 * follows its end. The camera controller flies each shot. Taking the camera pauses the show. */
#ifndef APP_VIEWER_PLAYER_H
#define APP_VIEWER_PLAYER_H

#include "app/playlist/playlist.h"

typedef struct Controls Controls;

typedef enum { PLAYER_ENDED, PLAYER_PLAYING, PLAYER_PAUSED } PlayerState;

typedef struct {
    SharedShow *shared; /* held. NULL stands for the start of the entry's show. */
    size_t entry, shot; /* of the playlist, and of the show */
    double seconds;     /* into the show */
} ShowPosition;

/* A zeroed Player has ended. */
typedef struct {
    PlayerState state;
    ShowPosition at;          /* its show is NULL while no document is shown */
    ShowPosition next;        /* which the playlist is loading, if `has_next` */
    ShowPosition interrupted; /* by a typed line. Its show is NULL if none was. */
    bool has_next;
    bool is_cutting;    /* it waits for `next` */
    bool shows_caption; /* until the user takes the camera */
    double start_time;  /* when the show was at 0, while it plays */
    double cue_seconds; /* up to which its settings have been applied */
    bool has_jumped;    /* so every setting that the show has made must be made again */
    double end_time;    /* when it last ended */
} Player;

void player_free(Player *player);

/* Call it when the playlist has changed, once the camera controller has been reset. */
bool player_follow_playlist(Controls *controls, PlaylistChange change, double now, Error *error);

/* Advances the clock, and asks for any cut that is due. Call it before playlist_update(). */
bool player_advance(Controls *controls, double now, Error *error);

/* Makes the world and the display what the show says. No frame may be being drawn. */
bool player_apply(Controls *controls, double now, Error *error);

/* The show's, or else the flight's. NULL if there is none. */
const char *player_caption(const Controls *controls);

/* Whether a show is playing, or could go on. */
bool player_has_show(const Player *player);

/* Stops the camera and the clip too. It does nothing unless the show is playing. */
void player_pause(Controls *controls);

/* Goes on from where the show was paused or interrupted, cutting back to it if need be. */
bool player_resume(Controls *controls, double now, Error *error);

/* Cuts to the start of the command line's first show, loaded afresh. */
bool player_restart(Controls *controls, Error *error);

/* Cuts to a show that was typed, and takes over the caller's reference to it. */
void player_interrupt(Controls *controls, SharedShow *shared, PlaylistChange change);

#endif
