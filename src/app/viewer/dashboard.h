/* Gathers what the status line and the instruments show for a frame. */
#ifndef APP_VIEWER_DASHBOARD_H
#define APP_VIEWER_DASHBOARD_H

#include "app/document/clips.h"
#include "app/viewer/controls.h"

/* A zeroed Dashboard is ready for use. */
typedef struct {
    Gauges gauges;
    Camera camera; /* with its position in the model's coordinates */
    ClipLabel clip_label;
} Dashboard;

/* It points into the dashboard. */
Status dashboard_status(Dashboard *dashboard, const Controls *controls, const Document *document);

/* Sets the display's document and readings. */
void dashboard_read_instruments(Dashboard *dashboard, const Controls *controls,
                                const Document *document, double now, bool is_still);

#endif
