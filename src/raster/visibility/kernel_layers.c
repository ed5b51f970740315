#include "raster/visibility/kernel_layers.h"

static void open_layer(const FrameSetup *setup, const Band *band)
{
    TransparentLayers *layers = band->transparent;
    float *inv_w = layers->inv_w[layers->count];
    int32_t *ids = layers->ids[layers->count++];
    Floats farthest = floats_all(viewport_depth(&setup->viewport, setup->viewport.far));
    for (int y = band->top; y < band->bottom; y++) {
        size_t end = band_index(band, band->right, y);
        for (size_t at = band_index(band, band->left, y); at < end; at += LANES) {
            floats_store(inv_w + at, farthest);
            ints_store(ids + at, ints_all(NO_TRIANGLE));
        }
    }
}

/* One step of an insertion sort: each layer keeps the nearer surface, and hands on the other. */
LANES_INLINE void insert(const FrameSetup *setup, const Band *band, size_t at, Ints active,
                         Floats inv_w, Ints id)
{
    const TransparentLayers *layers = band->transparent;
    for (int i = 0; i < MAX_TRANSPARENT_LAYERS && lanes_any(active); i++) {
        if (i == layers->count)
            open_layer(setup, band);
        Floats old_inv_w = floats_load(layers->inv_w[i] + at);
        Ints old_id = ints_load(layers->ids[i] + at);
        Ints swaps = active & ((inv_w > old_inv_w) | ((inv_w == old_inv_w) & (id < old_id)));
        floats_store(layers->inv_w[i] + at, floats_select(swaps, inv_w, old_inv_w));
        ints_store(layers->ids[i] + at, ints_select(swaps, id, old_id));
        inv_w = floats_select(swaps, old_inv_w, inv_w);
        id = ints_select(swaps, old_id, id);
        active &= id != NO_TRIANGLE;
    }
}

void KERNEL(kernel_add_to_layers)(const FrameSetup *setup, const DrawCall *draw, const Band *band,
                                  const Span *span)
{
    size_t at = band_index(band, span->x, span->y);
    Span shown = *span;
    shown.active &= span->inv_w >= floats_load(band->inv_w + at);
    if (band->transparent->count == MAX_TRANSPARENT_LAYERS)
        shown.active &=
            span->inv_w >= floats_load(band->transparent->inv_w[MAX_TRANSPARENT_LAYERS - 1] + at);
    if (draw->cutoff > 0 && lanes_any(shown.active))
        shown.active = KERNEL(kernel_alpha_test)(setup, draw, shown);
    insert(setup, band, at, shown.active, span->inv_w, span->id);
}
