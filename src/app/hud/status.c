#include "app/hud/status.h"

#include "app/overlays/compass.h"
#include "math/scalar.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* In seconds. A terminal that answers sooner is on this machine, or as good as. */
static const double REMOTE_ROUND_TRIP = 0.002;

/* The keys at the right end, from the fullest form to the barest. A key is a word of one letter. */
enum { KEYS_WITH_MENU, KEYS_NAMED, KEYS_BARE, KEYS_TIGHT };
static const char *const KEYS[] = {" 9 menu  ? help  q quit ", " ? help  q quit ", " ? q ", "? q"};

enum { WIDE_COLUMNS = 120 }; /* room for every figure and the fullest keys */

/* The row, and the column at which its left part must end. */
typedef struct {
    StatusRow *row;
    int end;
} Line;

static int room_in(Line line)
{
    return line.end - line.row->columns;
}

static void append(Line line, RowStyle style, const char *text, int room)
{
    status_row_append(line.row, style, text, strlen(text), room);
}

/* Writes all of some ASCII or, if it does not fit, none. */
static PRINTF_LIKE(3) void write_whole(Line line, RowStyle style, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length <= int_min(room_in(line), (int)sizeof text - 1))
        append(line, style, text, length);
}

/* With a space on either side. Truncated text ends in dots, or it might pass for the whole. */
static void write_text(Line line, RowStyle style, const char *text, int most)
{
    static const char DOTS[] = "...";
    int room = int_min(room_in(line) - 2, most), dots = (int)strlen(DOTS);
    if (!text || !text[0] || room <= 0)
        return;
    bool has_dots = status_row_measure(text, strlen(text)) > room && room > 2 * dots;
    append(line, style, " ", 1);
    append(line, style, text, has_dots ? room - dots : room);
    append(line, style, has_dots ? "... " : " ", dots + 1);
}

static int text_width(const char *text)
{
    return text && text[0] ? status_row_measure(text, strlen(text)) + 2 : 0;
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

static void write_signs(Line line, Status status)
{
    if (status.is_held)
        write_whole(line, ROW_SIGN, " paused ");
    if (status.is_cruising)
        write_whole(line, ROW_SIGN, " cruise ");
    if (status.speed_factor > 0 && status.speed_factor != 1)
        write_whole(line, ROW_SIGN, " %.*gx ", status.speed_factor < 100 ? 2 : 4,
                    status.speed_factor);
    if (status.invert_pitch)
        write_whole(line, ROW_SIGN, " inverted ");
}

static void write_clip(Line line, Status status, int columns)
{
    if (!status.clip)
        return;
    write_text(line, ROW_PLAIN, status.clip, columns / 4);
    write_whole(line, ROW_PLAIN, "%.2f s%s ", status.clip_seconds,
                status.is_paused ? " paused" : "");
}

/* So that it never reads -0.0. */
static double rounded(double value, int decimals)
{
    double scale = pow(10, decimals);
    return round(value * scale) / scale + 0.0;
}

static void write_pose(Line line, Status status)
{
    Vec3 at = status.camera->position;
    int z_decimals = 1 + status.extra_decimals, decimals = z_decimals + status.degree_decimals;
    if (status.map_position.text[0])
        write_whole(line, ROW_PLAIN, " %s ", status.map_position.text);
    else
        write_whole(line, ROW_PLAIN, " x %.*f  y %.*f  z %.*f ", decimals, rounded(at.x, decimals),
                    decimals, rounded(at.y, decimals), z_decimals, rounded(at.z, z_decimals));
    write_whole(line, ROW_PLAIN, " heading %ld ",
                (lround(compass_heading(status.camera)) + 360) % 360);
}

static void write_rates(Line line, Status status)
{
    if (status.frame_rate >= 0.5)
        write_whole(line, ROW_PLAIN, " %.0f fps ", status.frame_rate);
    if (status.round_trip >= REMOTE_ROUND_TRIP)
        write_whole(line, ROW_PLAIN, " %.0f ms ", status.round_trip * 1000);
    if (status.byte_rate > 0)
        write_whole(line, ROW_PLAIN, " %s ", status_rate_text(status.byte_rate * 8).text);
}

static void write_figures(Line line, Status status, int columns)
{
    if (status.activity) { /* the pose gives way to it */
        write_pose((Line){line.row, line.end - text_width(status.activity)}, status);
        return;
    }
    write_clip(line, status, columns);
    write_pose(line, status);
    write_rates(line, status);
}

/* The keys keep their names unless a notice needs the room. */
static int least_keys(Status status, int columns)
{
    int needed = text_width(status.notice);
    if (needed > 0)
        needed += text_width(CAMERA_TYPE_NAMES[status.camera->type]) + text_width(status.name) +
                  text_width(status.place) + text_width(status.activity);
    int form = needed == 0 && columns >= WIDE_COLUMNS ? KEYS_WITH_MENU : KEYS_NAMED;
    if (needed + (int)strlen(KEYS[form]) > columns)
        form = KEYS_BARE;
    return (int)strlen(KEYS[form]) > columns ? KEYS_TIGHT : form;
}

static void write_keys(Line line, const char *keys)
{
    while (room_in(line) > (int)strlen(keys))
        append(line, ROW_PLAIN, " ", 1);
    for (size_t i = 0; keys[i]; i++) {
        bool is_key = keys[i] != ' ' && (i == 0 || keys[i - 1] == ' ') && keys[i + 1] <= ' ';
        status_row_append(line.row, is_key ? ROW_KEY : ROW_LABEL, keys + i, 1, room_in(line));
    }
}

void status_write(StatusRow *row, Status status, int columns)
{
    status_row_clear(row);
    int form = least_keys(status, columns);
    Line line = {row, columns - (int)strlen(KEYS[form])};
    write_whole(line, ROW_MODE, " %s ", CAMERA_TYPE_NAMES[status.camera->type]);
    write_signs(line, status);
    write_text(line, ROW_STRONG, status.name, columns / 2);
    write_text(line, ROW_PLAIN, status.place, columns);
    if (status.notice && status.notice[0])
        write_text(line, ROW_STRONG, status.notice, columns);
    else if (!status.lacks_scene)
        write_figures(line, status, columns);
    write_text(line, ROW_PLAIN, status.activity, columns);

    line.end = columns;
    /* Beside figures that change, it would come and go. */
    if (status.frame_rate == 0 && room_in(line) >= (int)strlen(KEYS[KEYS_WITH_MENU]))
        form = KEYS_WITH_MENU;
    write_keys(line, KEYS[form]);
}
