/* Rejects options that are valid alone, but not in combination. */
#ifndef APP_CLI_CONFLICTS_H
#define APP_CLI_CONFLICTS_H

#include "app/cli/options.h"
#include "flight/script/script.h"

/* Any failure is a usage error. */
bool conflicts_check(const Options *options, Error *error);

/* Between the options and the script that they name. */
bool conflicts_check_script(const Options *options, const Script *script, Error *error);

#endif
