#include "flight/script/quoting.h"

#include <string.h>

bool quoting_is_needed(const char *text)
{
    static const char NO_BREAK_SPACE[] = "\xC2\xA0", BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    return strpbrk(text, " \t\r\n;#&,\"\\") || strstr(text, NO_BREAK_SPACE) ||
           strstr(text, BYTE_ORDER_MARK);
}

void quoting_append(Buffer *script, const char *text)
{
    buffer_append_text(script, "\"");
    for (; *text; text++)
        buffer_printf(script, "%s%c", strchr("\"\\", *text) ? "\\" : "",
                      strchr("\r\n", *text) ? '?' : *text);
    buffer_append_text(script, "\"");
}
