#include "scene/fields/colormap.h"

#include "math/scalar.h"

const char *const COLORMAP_NAMES[COLORMAP_COUNT] = {"viridis", "inferno",  "cividis",
                                                    "turbo",   "coolwarm", "grey"};

enum { SEGMENTS = 16 };

/* Even samples of the published maps, between which colours are interpolated: viridis and inferno
 * by Smith and van der Walt, 2015; cividis by Nunez, Anderton and Renslow, 2018; turbo by
 * Mikhailov, 2019; and cool to warm by Moreland, 2009. */
static const uint32_t STOPS[COLORMAP_GREY][SEGMENTS + 1] = {
    {0x440154, 0x48186A, 0x472D7B, 0x424086, 0x3B528B, 0x33638D, 0x2C728E, 0x26818E, 0x21908C,
     0x1F9F88, 0x28AE80, 0x3EBC74, 0x5DC963, 0x82D34C, 0xABDC32, 0xD5E21A, 0xFDE725},
    {0x000004, 0x0B0724, 0x210C4A, 0x3C0965, 0x57106D, 0x70196E, 0x89226A, 0xA32B61, 0xBB3755,
     0xD14644, 0xE35932, 0xF1711E, 0xF98D0A, 0xFCAB0F, 0xF9CA32, 0xF2E865, 0xFCFFA4},
    {0x00224E, 0x002E6A, 0x1A386F, 0x32436D, 0x434E6C, 0x52596D, 0x61656F, 0x6F7073, 0x7C7B78,
     0x8B8778, 0x9B9376, 0xABA072, 0xBBAD6C, 0xCCBA64, 0xDDC958, 0xEFD748, 0xFEE838},
    {0x30123B, 0x4040A1, 0x466BE3, 0x4293FF, 0x29BBEC, 0x18DCC3, 0x31F299, 0x6BFD64, 0xA3FD3C,
     0xCCED34, 0xEDD03A, 0xFDAE35, 0xFB8022, 0xEC520F, 0xD23105, 0xAC1701, 0x7A0403},
    {0x3B4CC0, 0x4D68D7, 0x6282EA, 0x779AF7, 0x8DB0FE, 0xA3C2FE, 0xB8D0F9, 0xCCD9EE, 0xDDDDDD,
     0xECD3C5, 0xF4C4AD, 0xF7B194, 0xF49A7B, 0xEC7F63, 0xDE604D, 0xCB3E38, 0xB40426},
};

Pixel colormap_color(Colormap map, double share)
{
    double place = clamp(share, 0, 1);
    Pixel from = pixel_rgb(0, 0, 0), to = pixel_rgb(255, 255, 255);
    if (map != COLORMAP_GREY) {
        int segment = int_min((int)(place * SEGMENTS), SEGMENTS - 1);
        from = pixel_from_hex(STOPS[map][segment]);
        to = pixel_from_hex(STOPS[map][segment + 1]);
        place = place * SEGMENTS - segment;
    }
    int channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = (int)(lerp(pixel_channel(from, i), pixel_channel(to, i), place) + 0.5);
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

Pixel colormap_missing(Colormap map)
{
    const uint32_t GREY = 0x999999, MAGENTA = 0xE632C8;
    bool has_grey = map == COLORMAP_CIVIDIS || map == COLORMAP_COOLWARM || map == COLORMAP_GREY;
    return pixel_from_hex(has_grey ? MAGENTA : GREY);
}

/* The first differ most in hue, which shading leaves alone. */
Pixel colormap_class_color(int index)
{
    static const uint32_t COLORS[COLORMAP_CLASS_COLORS] = {
        0x3D8BF2, 0xFF9424, 0x3DBE4B, 0xE8383D, 0xA666E8, 0xF7E53B, 0x2BD4D9,
        0xFF85C8, 0x9C6236, 0xB8F07A, 0x3A46C4, 0xFFCFA3, 0x12806E, 0xA8205E,
        0xD2C2FF, 0x8F9420, 0xB3E6FF, 0xE322D6, 0xFAFAF0};
    return pixel_from_hex(COLORS[index % COLORMAP_CLASS_COLORS]);
}
