/* Decides when the next frame may go, and measures how many do. Times are in seconds. */
#ifndef TERM_PACER_H
#define TERM_PACER_H

typedef struct {
    double period;
    double due; /* no frame starts before this */

    double rate; /* frames a second, lately; 0 at rest */
    double count_start;
    int count; /* of frames since the rest, or from the one at `count_start` on */
} Pacer;

Pacer pacer_new(double max_rate);

/* Notes that a frame of a moving picture starts. */
void pacer_start_frame(Pacer *pacer, double now);

/* Notes that the picture has come to rest, so the time until the next frame is not counted. */
void pacer_rest(Pacer *pacer);

#endif
