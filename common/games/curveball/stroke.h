/* A paddle's move through one tick: whether it meets the ball, and what it makes of it. */
#pragma once

#include "common/games/curveball/ball.h"
#include "common/games/curveball/hands.h"

enum { STROKE_SAMPLES = 3 }; /* two ticks give a steadier velocity than one */

/* As its player's inputs had it. */
typedef struct {
    packed_vec3 places[STROKE_SAMPLES]; /* at the end of the tick, and of each one before */
    packed_vec3 facing;
} stroke;

/* `ball` is as the tick began. If the stroke meets it, it becomes the ball that leaves the paddle: always
 * down the court, and no slower than `pace`. Either face hits, and so does the rim. */
bool stroke_hit(const court *court, const stroke *stroke, int seat, float pace, ball *ball);
