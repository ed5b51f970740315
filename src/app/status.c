#include "app/status.h"

#include "app/compass.h"

#include <stdio.h>

static const char HINT[] = "  ? help  q quit ", SHORT_HINT[] = "  ? help";

/* In seconds. A terminal that answers sooner is on this machine, or as good as. */
static const double REMOTE_ROUND_TRIP = 0.002;

/* Rounded as it is shown, so that it never reads -0.0. */
static double tenths(double value)
{
    return round(value * 10) / 10 + 0.0;
}

/* Whole degrees to the right of +z, from 0 to 359. */
static int heading(const Camera *camera)
{
    return (int)(lround(compass_heading(camera)) + 360) % 360;
}

/* Keeps what was written after `kept` if it fits, and returns the length now kept. */
static size_t keep_if_it_fits(Buffer *line, size_t kept, size_t width)
{
    if (line->length > width)
        line->length = kept;
    return line->length;
}

RateText status_rate_text(double bits_per_second)
{
    RateText rate;
    if (bits_per_second < 999.5e3)
        snprintf(rate.text, sizeof rate.text, "%.0f kbit/s", bits_per_second / 1e3);
    else
        snprintf(rate.text, sizeof rate.text, "%.1f Mbit/s", bits_per_second / 1e6);
    return rate;
}

void status_write(Buffer *line, Status status, int columns)
{
    size_t width = (size_t)columns;
    Vec3 position = status.camera->position;

    buffer_clear(line);
    buffer_printf(line, "%.*s", columns, CAMERA_TYPE_NAMES[status.camera->type]);
    if (status.notice && status.notice[0]) {
        buffer_printf(line, "  %s", status.notice);
        line->length = line->length < width ? line->length : width;
        buffer_append(line, "", 1);
        return;
    }
    size_t kept = line->length;
    buffer_printf(line, "  x %.1f  y %.1f  z %.1f", tenths(position.x), tenths(position.y),
                  tenths(position.z));
    kept = keep_if_it_fits(line, kept, width);
    buffer_printf(line, "  heading %d", heading(status.camera));
    kept = keep_if_it_fits(line, kept, width);
    buffer_printf(line, "  %.0f fps", status.frame_rate);
    kept = keep_if_it_fits(line, kept, width);
    if (status.round_trip >= REMOTE_ROUND_TRIP)
        buffer_printf(line, "  %.0f ms", status.round_trip * 1000);
    kept = keep_if_it_fits(line, kept, width);
    if (status.byte_rate > 0)
        buffer_printf(line, "  %s", status_rate_text(status.byte_rate * 8).text);
    kept = keep_if_it_fits(line, kept, width);
    if (status.invert_pitch)
        buffer_append_text(line, "  pitch inverted");
    kept = keep_if_it_fits(line, kept, width);

    buffer_printf(line, "%*s", (int)(width - kept),
                  width - kept >= sizeof HINT - 1 ? HINT : SHORT_HINT);
    keep_if_it_fits(line, kept, width);
    buffer_append(line, "", 1);
}
