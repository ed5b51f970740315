/* Messages on standard error. Users' text in them is made printable. */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include "base/buffer.h"
#include "flight/script/flight.h"
#include "import/model.h"
#include "scene/measure/mesh_stats.h"

/* Prints nothing for an empty error, which stands for failures that have been reported already. */
void report_error(const Error *error);

/* `text` is printed as it is, so it must not hold users' text. */
void report_warning(const char *text);

/* Reports one failure of several, and empties `error`. Returns false. */
bool report_and_continue(Error *error);

/* Appends the error as a printable line. */
void report_list_error(Buffer *lines, const Error *error);

/* Appends a printable line of "NAME: warning: ..." for each of the model's warnings. */
void report_list_warnings(Buffer *lines, const char *name, const Model *model);

/* Prints lines that are printable already. */
void report_lines(const Buffer *lines);

/* Appends a line if the flight's script has a command that is ignored. */
void report_list_flight_warnings(Buffer *lines, const Flight *flight);

/* Appends a warning that counts the flaws, if there are any. `name` may be NULL. */
void report_list_flaws(Buffer *lines, const char *name, const MeshStats *stats);

/* Prints the same. */
void report_flaws(const char *name, const MeshStats *stats);

/* Whether report_warning() or report_lines() has printed anything, for --strict. */
bool report_has_warned(void);

#endif
