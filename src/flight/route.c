#include "flight/route.h"

#include "base/array.h"

/* The pillars stand at x = -5 and 5, every 7.5 from z = -15 to 15, and reach up to y = 2.5. */
static const Waypoint COLONNADE[] = {
    {0, {0, 0, -24}, 0, 0, 0, CAMERA_LAND, "walk"},
    {0.3, {0, 0, -24}, 0, 0, 0, CAMERA_LAND, NULL},
    {1.8, {0, 0, -19.5}, 0, 0, 0, CAMERA_LAND, NULL},
    {1.2, {0.3, 0, -15.5}, 0, 0, 0, CAMERA_LAND, NULL},
    {1.2, {2.2, 0, -13.8}, 0, 0, 0, CAMERA_LAND, "strafe"},
    {1.7, {-2, 0, -12.8}, 0, 0, 0, CAMERA_LAND, NULL},
    {1.4, {-1.8, 0, -10.5}, 30, 0, 0, CAMERA_LAND, "yaw"},
    {1.6, {-0.2, 0, -6}, -14, 0, 0, CAMERA_LAND, NULL},

    /* Up, and round the far end, looking in. */
    {1.2, {0, 1.2, -3}, -2, 3, 0, CAMERA_AIRCRAFT, "fly"},
    {1.4, {-1, 5.5, 1}, 4, 18, 0, CAMERA_AIRCRAFT, NULL},
    {1.3, {-5, 8, 9}, 62, 32, -16, CAMERA_AIRCRAFT, NULL},
    {1.3, {-5, 8, 21}, 142, 26, -30, CAMERA_AIRCRAFT, "roll"},
    {1.3, {6, 6.5, 27}, 194, 17, -30, CAMERA_AIRCRAFT, NULL},
    {1.3, {13, 2.8, 19.5}, 222, 9, -18, CAMERA_AIRCRAFT, NULL},

    /* Across both rows, round a pillar, and back between them. */
    {1.4, {5, 0.6, 11.25}, 226, 2, 10, CAMERA_AIRCRAFT, NULL},
    {1.5, {-5, 0.5, 4.2}, 200, 3, 28, CAMERA_AIRCRAFT, NULL},
    {0.9, {-8.7, 0.6, 0}, 145, 3, 38, CAMERA_AIRCRAFT, NULL},
    {0.9, {-5, 0.6, -3.7}, 122, 2, 4, CAMERA_AIRCRAFT, NULL},
    {0.9, {-0.6, 0.7, -6.5}, 166, 0, -20, CAMERA_AIRCRAFT, NULL},

    /* The loop, with the whole colonnade upside down at its top. */
    {0.8, {0, 1.6, -13}, 180, -22, 0, CAMERA_AIRCRAFT, "pitch"},
    {0.8, {0, 6.5, -20}, 180, -115, 0, CAMERA_AIRCRAFT, NULL},
    {1.0, {0, 12.5, -19}, 180, -200, 0, CAMERA_AIRCRAFT, NULL},
    {1.4, {0, 13, -9}, 180, -245, 0, CAMERA_AIRCRAFT, NULL},
    {1.3, {0, 7, -4}, 186, -325, -4, CAMERA_AIRCRAFT, NULL},

    /* Round the near end, and down. */
    {1.2, {5, 6, -11}, 250, 28, -24, CAMERA_AIRCRAFT, "yaw and roll"},
    {1.2, {10, 5, -21}, 312, 18, -28, CAMERA_AIRCRAFT, NULL},
    {1.3, {5.5, 2.8, -30}, 345, 8, -16, CAMERA_AIRCRAFT, "land"},
    {1.3, {0.6, 0.7, -28.5}, 358, 2, -3, CAMERA_AIRCRAFT, NULL},
    {1.6, {0, 0, -24}, 0, 0, 0, CAMERA_LAND, NULL},
    {0.3, {0, 0, -24}, 0, 0, 0, CAMERA_LAND, NULL},
};

Route route_through(Builtin scene)
{
    (void)scene;
    return (Route){COLONNADE, ARRAY_LENGTH(COLONNADE)};
}
