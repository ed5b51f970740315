#include "render/panes.h"

#include "math/scalar.h"

#include <math.h>

static int count_columns(int count)
{
    return count <= 3 ? count : (int)ceil(sqrt(count));
}

static int count_rows(int count)
{
    return (count - 1) / count_columns(count) + 1;
}

PaneBox panes_box(int count, int index, int width, int height)
{
    int columns = count_columns(count), rows = count_rows(count);
    PaneBox box = {.width = (width + 1) / columns - 1, .height = (height + 1) / rows - 1};
    if (box.width < 1 || box.height < 1)
        return (PaneBox){0};
    /* What is left over widens the gaps, so that the panes reach the edges. */
    box.left = index % columns * (width - box.width) / int_max(columns - 1, 1);
    box.top = index / columns * (height - box.height) / int_max(rows - 1, 1);
    return box;
}

int panes_find(int count, int width, int height, int x, int y)
{
    for (int i = 0; i < count; i++) {
        PaneBox box = panes_box(count, i, width, height);
        if (x >= box.left && x < box.left + box.width && y >= box.top && y < box.top + box.height)
            return i;
    }
    return -1;
}

double panes_aspect(int count, double aspect)
{
    return aspect * count_rows(count) / count_columns(count);
}
