/* Dynamic resolution scaling: how coarse a moving image must be for the link and CPU to keep up. */
#ifndef APP_DISPLAY_DYNAMIC_RESOLUTION_H
#define APP_DISPLAY_DYNAMIC_RESOLUTION_H

/* A zeroed DynamicResolution is a fair start on a link that is not known yet. */
typedef struct {
    int finer_steps; /* than that start; may be negative */
    double load;     /* a moving average at this step; 0 until known */
    int frames;      /* at this step */
} DynamicResolution;

/* How many of the screen's pixels lie along a side of one of the picture's. */
int dynamic_resolution_scale(const DynamicResolution *resolution);

/* `load` is what a frame at the present scale cost, divided by its budget. */
void dynamic_resolution_note_frame(DynamicResolution *resolution, double load);

#endif
