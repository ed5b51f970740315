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

    /* Up and out of the far end, and round to the right. */
    {1.2, {0, 0.5, 0}, -2, -3, 0, CAMERA_AIRCRAFT, "fly"},
    {1.3, {0, 2.8, 9}, 0, -4, 0, CAMERA_AIRCRAFT, NULL},
    {1.2, {0.8, 5.5, 19}, 18, 4, -18, CAMERA_AIRCRAFT, NULL},
    {1.1, {7, 7, 27}, 85, 10, -38, CAMERA_AIRCRAFT, "roll"},
    {1.1, {16, 6.5, 26}, 170, 12, -40, CAMERA_AIRCRAFT, NULL},
    {1.2, {19, 4.2, 17}, 218, 10, -28, CAMERA_AIRCRAFT, NULL},
    {1.2, {13.5, 1.6, 9}, 234, 5, -12, CAMERA_AIRCRAFT, NULL},

    /* Across both rows, round a pillar, and across again. */
    {1.2, {5, 0.6, 3.75}, 236, 2, 14, CAMERA_AIRCRAFT, NULL},
    {1.5, {-5, 0.5, -3}, 218, 2, 32, CAMERA_AIRCRAFT, NULL},
    {0.9, {-8.8, 0.6, -7.5}, 158, 2, 44, CAMERA_AIRCRAFT, NULL},
    {0.9, {-5, 0.6, -11.4}, 98, 2, 30, CAMERA_AIRCRAFT, NULL},
    {1.2, {4, 0.6, -11.25}, 90, -3, 0, CAMERA_AIRCRAFT, NULL},

    /* The loop. */
    {1.0, {13, 1.4, -11.25}, 90, -25, 0, CAMERA_AIRCRAFT, "pitch"},
    {1.0, {18.5, 7, -11.25}, 90, -105, 0, CAMERA_AIRCRAFT, NULL},
    {1.2, {14.5, 13, -11.25}, 90, -195, 0, CAMERA_AIRCRAFT, NULL},
    {1.3, {8.5, 9, -11.25}, 90, -262, 0, CAMERA_AIRCRAFT, NULL},
    {1.1, {12.5, 3.6, -12}, 94, -345, 0, CAMERA_AIRCRAFT, NULL},

    /* Round to the right again, with the colonnade in sight, and down. */
    {1.1, {20, 3, -18}, 155, 4, -36, CAMERA_AIRCRAFT, "yaw and roll"},
    {1.1, {19.5, 3.4, -28}, 240, 5, -40, CAMERA_AIRCRAFT, NULL},
    {1.1, {11.5, 3.2, -35}, 312, 5, -30, CAMERA_AIRCRAFT, NULL},
    {1.2, {3, 2, -34}, 348, 4, -14, CAMERA_AIRCRAFT, "land"},
    {1.2, {0.2, 0.5, -28}, 359, 1, -2, CAMERA_AIRCRAFT, NULL},
    {1.6, {0, 0, -24}, 0, 0, 0, CAMERA_LAND, NULL},
    {0.3, {0, 0, -24}, 0, 0, 0, CAMERA_LAND, NULL},
};

Route route_through(Builtin scene)
{
    (void)scene;
    return (Route){COLONNADE, ARRAY_LENGTH(COLONNADE)};
}
