/* The bumpy ball as the viewer would hold it, but with no effects. */
#ifndef BENCH_BALL_H
#define BENCH_BALL_H

#include "prepared_model.h"

/* A turn around the ball, which fills a fifth of a wide frame. */
#define BALL_FLIGHT "fov 45; position 0 1 3.6; look-at 0 0 0; yaw 120 over 10"

/* The mapped ball has four images: base colour, normals, emission, and one for occlusion, roughness
 * and metal. */
typedef enum { BALL_PLAIN, BALL_COLORED, BALL_MAPPED, BALL_OF_POINTS } BallKind;

/* `about` counts its triangles or points. On failure there is nothing to free. */
bool ball_prepare(PreparedModel *ball, BallKind kind, uint32_t about, Error *error);

/* Several tables share these, since their meshlets take seconds to build. */
enum { BALL_LARGE_TRIANGLES = 10 * 1000 * 1000 };

typedef struct {
    PreparedModel plain, colored;
} LargeBalls;

#endif
