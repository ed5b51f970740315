/* The state that stills, movies and --bench share while a headless run works on one show. */
#ifndef APP_EXPORT_EXPORT_JOB_H
#define APP_EXPORT_EXPORT_JOB_H

#include "app/document/show.h"
#include "app/overlays/compositor.h"

typedef struct {
    const Show *show;
    Document *first; /* its first shot, which is kept, as it may have come down a pipe */
    Document later;  /* the one other shot or step that is loaded */
    struct Reported {
        bool warnings, flaws;
    } * reported;           /* for each shot or step */
    double loading_seconds; /* spent on cuts */

    /* As of the last export_seek(). */
    size_t shot; /* or, in a sequence, the step */
    double shot_seconds;
    Document *document;
    ShowFrame frame;
    const Options *options;

    Renderer *renderer;
    Compositor compositor;
    size_t model;  /* the index of the command line's model that outputs are named after */
    Buffer bytes;  /* what is about to be written */
    bool is_still; /* a still, not a frame of a flight: always in full detail */
    bool has_warned_of_font;
} ExportJob;

double export_fps(const ExportJob *job);

/* One for each file of a sequence. Otherwise those of the flight or, if it takes no time, of one
 * loop of the clip. */
bool export_frame_count(const ExportJob *job, int *count, Error *error);

/* As export_seek(). */
bool export_seek_frame(ExportJob *job, int frame, Error *error);

RenderView export_view(const ExportJob *job, const FlightState *state);

/* Plain ASCII, unless an option or `with_color` asks for more. */
CellStyle export_style(const PictureOptions *picture, bool with_color);

/* In pixels, of what export_draw_image() gives. */
ImageSize export_image_size(const OutputOptions *output);

/* Every saved picture comes from one of these. The renderer owns the results. */
Frame *export_draw_image(ExportJob *job, const FlightState *state, Error *error);
Grid *export_draw_cells(ExportJob *job, const FlightState *state, Error *error);

#endif
