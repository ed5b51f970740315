/* The viewer's picture as a sixel or kitty image, with the HUD as text in front of it. */
#ifndef APP_DISPLAY_PIXEL_DISPLAY_H
#define APP_DISPLAY_PIXEL_DISPLAY_H

#include "app/display/dynamic_resolution.h"
#include "app/display/frame_job.h"
#include "app/display/rate_control.h"
#include "app/hud/hud.h"
#include "term/image_output.h"
#include "term/screen.h"

/* A zeroed PixelDisplay is off. */
typedef struct {
    int max_pixels; /* a larger picture is made of cells; 0: no limit */
    Canvas canvas;
    ImageOutput image_output;
    DynamicResolution resolution;
    int dropped_bits; /* of each channel of a moving picture */
    Grid text;
    Frame *still; /* once it has been drawn; the renderer owns it */
} PixelDisplay;

void pixel_display_free(PixelDisplay *pixels);

/* Call it before a frame that clears the screen. It asks the terminal what `wanted` needs to know,
 * and chooses from what is known so far. */
bool pixel_display_start(PixelDisplay *pixels, Graphics wanted, Tty *tty, Error *error);

/* If not, the picture has to be made of cells. */
static inline bool pixel_display_is_on(const PixelDisplay *pixels)
{
    return pixels->canvas.protocol != GRAPHICS_NONE;
}

/* Call it before either of the drawing functions. */
bool pixel_display_set_text(PixelDisplay *pixels, Hud *hud, HudContext context, Error *error);

/* These give `frame` its text and images. A still is drawn once, unless `is_stale`, and then sent
 * in parts. They fail without an error if the job is cancelled. */
bool pixel_display_draw_moving(PixelDisplay *pixels, FrameJob *job, RenderView view, Budget budget,
                               ScreenFrame *frame, Error *error);
bool pixel_display_draw_still(PixelDisplay *pixels, FrameJob *job, RenderView view, Budget budget,
                              bool is_stale, ScreenFrame *frame, Error *error);

#endif
