/* What the viewer shows: the picture, with its HUD.
 *
 * While the camera moves, it draws moving frames, at whatever quality the link allows. At rest it
 * draws one still at full quality, which a slow link receives in several parts. */
#ifndef APP_DISPLAY_DISPLAY_H
#define APP_DISPLAY_DISPLAY_H

#include "app/cli/picture_options.h"
#include "app/display/budget_scale.h"
#include "app/display/pixel_display.h"
#include "app/display/rate_control.h"
#include "app/hud/hud.h"
#include "render/renderer.h"
#include "term/screen.h"

typedef struct {
    FrameJob job;             /* set its monitor before drawing */
    BudgetScale budget_scale; /* learnt from cells; pixels adapt their resolution instead */
    Screen screen;
    PictureOptions choices;  /* the command line's, as keys have changed them since */
    CellStyle style;         /* from those and the terminal */
    RenderSettings settings; /* from those and the scene */

    Annotations annotations; /* the viewer rewrites it before each frame */
    const char *caption;
    const Document *document; /* these two are for the overlays; set them before each frame */
    Readings readings;
    Hud hud;
    Grid under_hud; /* the last picture of cells, before the HUD was drawn on it */
    PixelDisplay pixels;

    bool is_stale;     /* the picture has changed since the last frame, other than by the camera */
    bool has_new_pose; /* the model has moved since then, which counts as the camera moving */
    bool is_status_stale; /* the status line or the HUD has */
    bool is_still_slow;   /* the last still was, so a change is first shown in a moving frame */
    bool is_in_motion;    /* the last frame was a moving one of this world */
    CameraState drawn_state;
    Grid *still;        /* from `drawn_state`, once it has been drawn; the renderer owns it */
    bool is_still_sent; /* all of `still` has been sent */
} Display;

Display display_new(PictureOptions choices, Renderer *renderer, Tty *tty);
void display_free(Display *display);

/* Takes the render settings of a world that is about to be drawn, but keeps shading and section. */
void display_set_world(Display *display, const World *world);

/* All at once. Only a change of glyphs, colours or graphics repaints the whole screen. */
void display_set_choices(Display *display, PictureOptions choices, const World *world);

void display_set_section(Display *display, AxisSection section, const World *world);

void display_set_file_status(Display *display, const FileStatus *file_status);

/* A static string for the bottom of the picture, or NULL. */
void display_set_caption(Display *display, const char *caption);

/* The OVERLAY_ flags that are on under that camera. */
unsigned display_overlays(const Display *display, CameraType camera);
OverlaySubject display_overlay_subject(const Display *display, CameraType camera);

/* Returns whether it is now on. */
bool display_toggle_overlay(Display *display, CameraType camera, unsigned overlay);

/* The picture's width over its height. */
double display_aspect(const Display *display);

/* In cells. Unless files are compared, pane 0 is the whole picture. */
PaneBox display_pane_box(const Display *display, int pane);

/* The pane that holds a cell, or -1. */
int display_pane_at(const Display *display, int column, int row);

/* Has the camera frame its views for this picture. */
void display_set_framing(const Display *display, CameraState *state);

/* These choices last until the next, whatever happens to the terminal. */
void display_set_glyphs(Display *display, Glyphs glyphs);
void display_set_colors(Display *display, Colors colors);
void display_set_shading(Display *display, ShadingMode shading);

/* Puts a few printable words on the status line, from `now` for a moment. */
void display_notify(Display *display, double now, const char *format, ...) PRINTF_LIKE(3);

void display_clear_notice(Display *display);

/* Clears a notice whose time is up. Returns when to call again, which may be INFINITY. */
double display_expire_notice(Display *display, double now);

/* Asks for a frame even if the camera has not moved. */
void display_request_frame(Display *display);

/* The same, for a change to the status line or the HUD alone. */
void display_request_status(Display *display);

/* The next frame will repaint the whole screen, at its present size. */
void display_invalidate(Display *display);

/* Whether the last frame was seen from somewhere other than `state`, or had another pose. */
bool display_has_moved(const Display *display, const CameraState *state);

/* Whether the screen shows the finished still from `state`, so that drawing would change nothing.
 */
bool display_is_settled(const Display *display, const CameraState *state);

/* Whether the next frame from `state` will be a part of the still. If not, it will be a moving
 * frame. */
bool display_next_is_still(const Display *display, const CameraState *state);

/* For the job's monitor: updates the status line alone. */
void display_show_status(Display *display, Status status);

/* Sets `bytes` to how many were written: 0 if the job's monitor has cancelled the frame. */
bool display_draw(Display *display, RenderView view, Status status, Budget budget, size_t *bytes,
                  Error *error);

#endif
