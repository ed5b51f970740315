#include "app/export/movie.h"

#include "app/export/output_paths.h"
#include "app/export/still.h"
#include "app/report.h"
#include "base/clock.h"
#include "base/output.h"
#include "encode/cast.h"
#include "encode/gif.h"
#include "encode/y4m.h"
#include "math/scalar.h"

#include <stdio.h>
#include <unistd.h>

static const double PROGRESS_PERIOD = 0.1;

typedef struct {
    ExportJob *job;
    double fps;
    int first, last;
    int digits; /* of {frame}: from the whole flight, so that all --frames ranges agree */

    Output output; /* of a stream */
    Cast cast;
    GifEncoder *gif;

    double next_progress; /* by the clock; INFINITY if it is not shown */
    int progress_length;
} Movie;

static void show_progress(Movie *movie, int frame)
{
    double now = clock_now();
    if (now < movie->next_progress)
        return;
    movie->next_progress = now + PROGRESS_PERIOD;
    movie->progress_length = fprintf(stderr, "\rtermflight: frame %d of %d",
                                     frame - movie->first + 1, movie->last - movie->first + 1);
}

static void erase_progress(const Movie *movie)
{
    if (movie->progress_length > 0)
        fprintf(stderr, "\r%*s\r", movie->progress_length, "");
}

static bool flush(Movie *movie, Error *error)
{
    bool ok = output_write(&movie->output, &movie->job->bytes, error);
    buffer_clear(&movie->job->bytes);
    return ok;
}

/* The palette is chosen from frames sampled evenly through the movie. */
static bool begin_gif(Movie *movie, Error *error)
{
    const PictureOptions *picture = &movie->job->options->picture;
    bool is_transparent = picture->has_background && picture->background == 0;
    movie->gif = gif_create(movie->fps, is_transparent, error);
    if (!movie->gif)
        return false;
    int count = movie->last - movie->first + 1, samples = int_min(count, GIF_SAMPLE_FRAMES);
    for (int i = 0; i < samples; i++) {
        if (!export_seek_frame(movie->job, movie->first + (int)((i + 0.5) * count / samples),
                               error))
            return false;
        const Frame *frame = export_draw_image(movie->job, &movie->job->frame.state, error);
        if (!frame)
            return false;
        gif_sample(movie->gif, frame);
    }
    return true;
}

static bool begin_stream(Movie *movie, Error *error)
{
    const OutputOptions *output = &movie->job->options->output;
    Buffer *out = &movie->job->bytes;
    if (output->format == FORMAT_GIF)
        return begin_gif(movie, error);
    if (output->format == FORMAT_CAST)
        return cast_begin(&movie->cast, out,
                          (CastFormat){output->size.columns, output->size.rows,
                                       export_style(&movie->job->options->picture, true),
                                       movie->fps, movie->job->options->viewer.bandwidth},
                          error);
    ImageSize size = export_image_size(output);
    y4m_encode_header(out, size.width, size.height, movie->fps);
    return true;
}

static bool encode_frame(Movie *movie, const FlightState *state, Error *error)
{
    ExportJob *job = movie->job;
    if (job->options->output.format == FORMAT_CAST) {
        const Grid *grid = export_draw_cells(job, state, error);
        movie->cast.format.style = export_style(&job->options->picture, true);
        if (grid)
            cast_add(&movie->cast, &job->bytes, grid);
        return grid != NULL;
    }
    const Frame *frame = export_draw_image(job, state, error);
    if (!frame)
        return false;
    if (movie->gif)
        return gif_encode(movie->gif, &job->bytes, frame, error);
    y4m_encode_frame(&job->bytes, frame);
    return true;
}

static bool end_stream(Movie *movie, Error *error)
{
    if (movie->job->options->output.format == FORMAT_CAST)
        cast_end(&movie->cast, &movie->job->bytes);
    return (!movie->gif || gif_finish(movie->gif, &movie->job->bytes, error)) &&
           flush(movie, error);
}

static bool save_frame(Movie *movie, int frame, Error *error)
{
    if (!export_seek_frame(movie->job, frame, error))
        return false;
    if (output_options_is_movie(&movie->job->options->output))
        return encode_frame(movie, &movie->job->frame.state, error) && flush(movie, error);
    char number[16];
    snprintf(number, sizeof number, "%0*d", movie->digits, frame);
    return still_save(movie->job, &movie->job->frame.state, number, error);
}

static bool save_frames(Movie *movie, Error *error)
{
    bool ok = true;
    for (int frame = movie->first; ok && frame <= movie->last; frame++) {
        show_progress(movie, frame);
        ok = save_frame(movie, frame, error);
    }
    erase_progress(movie);
    return ok;
}

static bool save_stream(Movie *movie, Error *error)
{
    ExportJob *job = movie->job;
    OutputPath target;
    if (!output_paths_prepare(&target, job->show->options, job->model, "", error) ||
        !export_seek_frame(job, movie->first, error) || /* for the options as they then are */
        !output_open(&movie->output, target.path, error))
        return false;
    bool ok = begin_stream(movie, error) && save_frames(movie, error) && end_stream(movie, error);
    cast_free(&movie->cast);
    if (movie->gif)
        gif_destroy(movie->gif);
    if (ok)
        return output_finish(&movie->output, error);
    output_abandon(&movie->output);
    return false;
}

/* Not when the frames go to a terminal too, as it would be drawn over them. */
static bool shows_progress(const OutputOptions *output)
{
    return isatty(STDERR_FILENO) && (output_options_names_file(output) || !isatty(STDOUT_FILENO));
}

bool movie_save(ExportJob *job, Error *error)
{
    const OutputOptions *output = &job->options->output;
    int count;
    if (!export_frame_count(job, &count, error))
        return false;
    if (job->options->input.sequence && !job->options->flight.demo &&
        round(job->show->duration * export_fps(job)) > count)
        report_warning("the script outlasts the sequence, which has one frame a file; "
                       "shorten it, or lower --fps");
    int final = count - 1;
    if (output->first_frame > final)
        return error_set(error, "--frames: the flight has only frames 0 to %d", final);
    Movie movie = {.job = job,
                   .fps = export_fps(job),
                   .first = output->first_frame,
                   .last = output->has_frames ? int_min(output->last_frame, final) : final,
                   .digits = int_max(snprintf(NULL, 0, "%d", final), OUTPUT_MIN_FRAME_DIGITS),
                   .next_progress = shows_progress(output) ? 0 : INFINITY};
    return output_options_is_movie(output) ? save_stream(&movie, error)
                                           : save_frames(&movie, error);
}
