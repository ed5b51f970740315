/* The words of the viewer's help. */
#ifndef APP_HELP_H
#define APP_HELP_H

#include "term/popup.h"

/* A line for each row of the key table. */
void help_write(PopupText *text);

#endif
