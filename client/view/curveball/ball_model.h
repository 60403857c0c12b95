/* The ball, and what helps the eye with it: a trail that shows its curve, a hoop and marks on the walls that
 * keep pace with it, and a ripple wherever it has struck. Zeroed, it has no past. */
#pragma once

#include "client/view/curveball/neon.h"
#include "client/view/draw/mesh.h"
#include "common/games/curveball/state.h"

enum { TRAIL_POINTS = 64, MOST_RIPPLES = 8 };

typedef struct {
    vec3 position;
    color color;
    float age;
} trail_point;

typedef struct {
    vec3 position, normal;
    color color;
    float radius; /* that it grows to */
    float life;   /* from 1 down to 0 */
} ripple;

typedef struct {
    mesh ball;
    quat turned;
    trail_point trail[TRAIL_POINTS]; /* the newest first */
    int trail_count;
    ripple ripples[MOST_RIPPLES];
    uint32_t next_ripple;
} ball_model;

void ball_model_build(ball_model *model, const court *court);
void ball_model_free(ball_model *model);

void ball_model_ripple(ball_model *model, vec3 position, vec3 normal, float radius, color color);
void ball_model_show(ball_model *model, const view_frame *frame, const court *court,
                     const curveball_state *state);
