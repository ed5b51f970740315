/* A picture divided into panes of one size: up to three in a row, and more in a grid. */
#ifndef RENDER_PANES_H
#define RENDER_PANES_H

enum { PANES_MAX = 16 };

/* In pixels or cells. */
typedef struct {
    int left, top, width, height;
} PaneBox;

/* Counted along the rows. One pane is the whole picture; several have a gap of 1 between them, and
 * may be empty in a tiny picture. */
PaneBox panes_box(int count, int index, int width, int height);

/* The pane that holds that pixel or cell, or -1. */
int panes_find(int count, int width, int height, int x, int y);

/* A pane's width over its height, from the picture's. */
double panes_aspect(int count, double aspect);

#endif
