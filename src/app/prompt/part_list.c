#include "app/prompt/part_list.h"

#include "math/scalar.h"

#include <ctype.h>
#include <string.h>

enum { PAGE_ROWS = 10 };

/* Selects the first part from `start` on whose name has the text, wrapping at the end. */
static void find_from(PartList *list, int32_t start)
{
    int32_t count = list->parts->count;
    for (int32_t i = 0; i < count; i++) {
        if (strcasestr(list->parts->items[(start + i) % count].name, list->search.text)) {
            list->selected = (start + i) % count;
            return;
        }
    }
    error_set(&list->mistake, "no name has '%.60s'", list->search.text);
}

static void edit_search(PartList *list, InputEvent input)
{
    if (input.key == INPUT_ENTER || input.key == INPUT_ESCAPE || input.key == INPUT_CTRL('C'))
        list->is_searching = false;
    else if (input.key == INPUT_DOWN || input.key == INPUT_TAB)
        find_from(list, list->selected + 1);
    else if (line_editor_handle_key(&list->search, input.key) ||
             line_editor_insert(&list->search, event_character(input)))
        find_from(list, list->selected);
}

/* Left goes to the parent, and right steps over the children. */
static int32_t row_after(const PartList *list, Key key)
{
    const NamedPart *part = &list->parts->items[list->selected];
    if (key == INPUT_LEFT)
        return part->parent == PART_NONE ? list->selected : part->parent;
    if (key == INPUT_RIGHT)
        return part->end < list->parts->count ? part->end : list->selected;
    return list->selected + (key == INPUT_DOWN) - (key == INPUT_UP) +
           PAGE_ROWS * ((key == INPUT_PAGE_DOWN) - (key == INPUT_PAGE_UP)) +
           list->parts->count * ((key == INPUT_END) - (key == INPUT_HOME));
}

static PartListAction handle_key(PartList *list, Key key)
{
    switch (key <= '~' ? tolower(key) : key) {
    case INPUT_ESCAPE:
    case INPUT_CTRL('C'):
    case ';':
    case 'q':
        return PART_LIST_CLOSES;
    case ' ':
    case 'h':
        return PART_LIST_TOGGLES;
    case 'i':
        return PART_LIST_ISOLATES;
    case 'a':
        return PART_LIST_SHOWS_ALL;
    case 'f':
    case INPUT_ENTER:
        return PART_LIST_FRAMES;
    case '/':
        list->is_searching = true;
        list->search = (LineEditor){0};
        break;
    case 'n':
        find_from(list, list->selected + 1);
        break;
    default:
        list->selected = int_clamp(row_after(list, key), 0, list->parts->count - 1);
    }
    return PART_LIST_GOES_ON;
}

PartListAction part_list_handle_input(PartList *list, InputEvent input)
{
    if (input.type == EVENT_WHEEL)
        list->selected = int_clamp(list->selected + input.down, 0, list->parts->count - 1);
    if (!event_is_typed(input))
        return PART_LIST_GOES_ON;
    list->mistake = (Error){0};
    if (!list->is_searching)
        return handle_key(list, input.key);
    edit_search(list, input);
    return PART_LIST_GOES_ON;
}
