#include "race.h"

#include "chafa_peer.h"
#include "llvmpipe.h"

#include "app/studio.h"
#include "encode/ansi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Rounds alternate between the runners, and each frame's best time counts, so that a busy moment on
 * the machine hurts neither. */
enum { ROUNDS = 5 };

/* Of the whole process, so that work on a library's own threads counts. */
static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

typedef struct {
    const Race *race;
    Flight flight;
    Studio *studio;
    Llvmpipe *peer;
    const Frame *our_picture;
    const Pixel *their_picture;
    ChafaPeer *chafa;
    Grid shown;
    Buffer our_text;
} Track;

typedef bool Runner(Track *track, const Rig *rig, Error *error);

static bool draw_ours(Track *track, const Rig *rig, Error *error)
{
    const Race *race = track->race;
    track->our_picture = studio_draw_image(track->studio, shot_of(race->scene, rig),
                                           (ImageSize){race->width, race->height, 1}, error);
    return track->our_picture != NULL;
}

static bool draw_theirs(Track *track, const Rig *rig, Error *error)
{
    (void)error;
    const Race *race = track->race;
    Mat4 view = camera_view_matrix(&rig->camera);
    Mat4 projection = rig_projection_matrix(rig, race->scene, (double)race->width / race->height);
    track->their_picture = llvmpipe_draw(track->peer, &view, &projection);
    return true;
}

/* As the viewer does while the camera moves, on a link that needs no thrift. */
static bool print_ours(Track *track, const Rig *rig, Error *error)
{
    const Race *race = track->race;
    const Grid *grid =
        studio_draw_cells(track->studio, shot_of(race->scene, rig),
                          (TextSize){track->shown.columns, track->shown.rows, 0.5},
                          (CellStyle){.glyphs = GLYPHS_BLOCKS, .colors = COLORS_TRUE}, error);
    if (!grid)
        return false;
    buffer_clear(&track->our_text);
    ansi_encode_update(&track->our_text, &track->shown, grid);
    return !track->our_text.failed || error_out_of_memory(error);
}

static bool print_theirs(Track *track, const Rig *rig, Error *error)
{
    if (!draw_theirs(track, rig, error))
        return false;
    chafa_peer_print(track->chafa, track->their_picture, track->race->width, track->race->height);
    return true;
}

/* Each frame's best time so far, in seconds; 0 before the first round. */
typedef struct {
    double seconds[RACE_MAX_FRAMES];
} Times;

static bool run_round(Track *track, Runner *runner, Times *best, Error *error)
{
    for (int frame = 0; frame < track->race->frames; frame++) {
        Rig rig = flight_rig_at(&track->flight,
                                flight_duration(&track->flight) * frame / track->race->frames);
        double start = cpu_seconds();
        if (!runner(track, &rig, error))
            return false;
        double seconds = cpu_seconds() - start;
        if (best->seconds[frame] == 0 || seconds < best->seconds[frame])
            best->seconds[frame] = seconds;
    }
    return true;
}

static double mean_milliseconds(const Times *times, int frames)
{
    double sum = 0;
    for (int frame = 0; frame < frames; frame++)
        sum += times->seconds[frame];
    return sum * 1000 / frames;
}

/* In levels, averaged over the colour channels. Proof that both drew the same thing. */
static double mean_difference(const Frame *ours, const Pixel *theirs)
{
    double sum = 0;
    for (int y = 0; y < ours->height; y++)
        for (int x = 0; x < ours->width; x++, theirs++)
            for (int channel = PIXEL_RED; channel <= PIXEL_BLUE; channel++)
                sum += abs(pixel_channel(frame_row(ours, y)[x], channel) -
                           pixel_channel(*theirs, channel));
    return sum / (3.0 * ours->width * ours->height);
}

static bool open_track(Track *track, const Race *race, Error *error)
{
    *track = (Track){.race = race, .studio = studio_create(1, simd_best(), error)};
    Script script = {0};
    bool opened = track->studio &&
                  script_parse(&script, race->name, race->script, strlen(race->script), error) &&
                  flight_plan(&track->flight, &script, rig_at_home(race->scene), error);
    script_free(&script);
    return opened;
}

static void close_track(Track *track)
{
    buffer_free(&track->our_text);
    grid_free(&track->shown);
    flight_free(&track->flight);
    studio_destroy(track->studio);
}

bool race_pixels(const Race *race, Error *error)
{
    Track track;
    double ours = INFINITY, theirs = INFINITY, difference = INFINITY;
    bool ok = open_track(&track, race, error);
    /* llvmpipe gets the faster of lighting each vertex and lighting each pixel. */
    for (int each_pixel = 0; ok && each_pixel < 2; each_pixel++) {
        track.peer = llvmpipe_create(race->scene, race->width, race->height, each_pixel, error);
        ok = track.peer != NULL;
        Times our_times = {0}, their_times = {0};
        for (int round = 0; ok && round < ROUNDS; round++)
            ok = run_round(&track, draw_ours, &our_times, error) &&
                 run_round(&track, draw_theirs, &their_times, error);
        if (ok)
            difference = fmin(difference, mean_difference(track.our_picture, track.their_picture));
        ours = fmin(ours, mean_milliseconds(&our_times, race->frames));
        theirs = fmin(theirs, mean_milliseconds(&their_times, race->frames));
        llvmpipe_destroy(track.peer);
    }
    close_track(&track);
    if (ok)
        printf("| %s, %dx%d | %.2f | %.2f | %.1f | %.2f |\n", race->name, race->width, race->height,
               ours, theirs, theirs / ours, difference);
    return ok;
}

bool race_cells(const Race *race, int columns, int rows, Error *error)
{
    Track track;
    bool ok = open_track(&track, race, error) && grid_resize(&track.shown, columns, rows, error);
    if (ok) {
        ansi_forget(&track.shown);
        track.peer = llvmpipe_create(race->scene, race->width, race->height, false, error);
        ok = track.peer != NULL;
    }
    track.chafa = chafa_peer_create(columns, rows);
    Times our_times = {0}, their_times = {0};
    for (int round = 0; ok && round < ROUNDS; round++)
        ok = run_round(&track, print_ours, &our_times, error) &&
             run_round(&track, print_theirs, &their_times, error);
    chafa_peer_destroy(track.chafa);
    llvmpipe_destroy(track.peer);
    close_track(&track);
    double ours = mean_milliseconds(&our_times, race->frames);
    double theirs = mean_milliseconds(&their_times, race->frames);
    if (ok)
        printf("| %s, %dx%d cells | %.2f | %.2f | %.1f |\n", race->name, columns, rows, ours,
               theirs, theirs / ours);
    return ok;
}
