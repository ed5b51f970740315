#include "app/help.h"

#include "app/keys.h"
#include "math/scalar.h"

#include <stdio.h>
#include <string.h>

void help_write(PopupText *text, bool link_is_limit)
{
    text->title = link_is_limit ? "Keys (the link is slow: try ssh -C)" : "Keys";
    text->line_count = int_min((int)KEYS_BINDING_COUNT, POPUP_MAX_LINES);

    int label_width = 0;
    for (int i = 0; i < text->line_count; i++) {
        KeysLabel label = keys_label(&KEYS_BINDINGS[i]);
        label_width = int_max(label_width, (int)strlen(label.text));
    }
    for (int i = 0; i < text->line_count; i++) {
        KeysLabel label = keys_label(&KEYS_BINDINGS[i]);
        snprintf(text->lines[i], sizeof text->lines[i], "%-*s  %s", label_width, label.text,
                 KEYS_BINDINGS[i].help);
    }
}
