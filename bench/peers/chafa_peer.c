#include "chafa_peer.h"

#include <chafa.h>

ChafaPeer *chafa_peer_create(int columns, int rows)
{
    chafa_set_n_threads(1);
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_BLOCK);
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE);
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_geometry(config, columns, rows);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_canvas_config_set_work_factor(config, 0.5F); /* as with -w 5 */
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(symbols);
    return canvas;
}

void chafa_peer_destroy(ChafaPeer *peer)
{
    chafa_canvas_unref(peer);
}

void chafa_peer_print(ChafaPeer *peer, const Pixel *pixels, int width, int height)
{
    chafa_canvas_draw_all_pixels(peer, CHAFA_PIXEL_RGBA8_PREMULTIPLIED, (const guint8 *)pixels,
                                 width, height, width * (int)sizeof *pixels);
    g_string_free(chafa_canvas_print(peer, NULL), TRUE);
}
