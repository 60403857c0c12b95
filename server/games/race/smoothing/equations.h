/* Linear least squares over a ring of control points, where every residual involves at most four neighbours.
 * That makes the normal equations banded, and solving them takes time in proportion to the points. */
#pragma once

#include <stdint.h>

#include "common/math/vec.h"

typedef enum { UNKNOWN_X, UNKNOWN_Y, UNKNOWN_Z, UNKNOWN_WIDTH, UNKNOWN_BANK, UNKNOWNS } unknown;

enum {
    RESIDUAL_POINTS = 4,
    BAND = RESIDUAL_POINTS * UNKNOWNS,
    PADDED_BAND = BAND + 3 /* to be read in fours */
};

typedef struct {
    int count;
    int cut;
    bool *is_held; /* like the rest, in order from the cut, with the first three points again at the end */
    float (*rows)[BAND]; /* each starts at the first unknown of its own point */
    float *values;
} equations;

/* That `error`, which changes with the unknowns of some points from `first` on, should be zero. */
typedef struct {
    int first; /* from -1 */
    float error;
    float weight;
    float rates[PADDED_BAND];
} residual;

static inline void residual_set_rate(residual *residual, int point, unknown unknown, float rate) {
    residual->rates[point * UNKNOWNS + (int)unknown] = rate;
}

static inline void residual_set_gradient(residual *residual, int point, vec3 gradient) {
    residual_set_rate(residual, point, UNKNOWN_X, gradient.x);
    residual_set_rate(residual, point, UNKNOWN_Y, gradient.y);
    residual_set_rate(residual, point, UNKNOWN_Z, gradient.z);
}

equations equations_create(int count);
void equations_free(equations *equations);

/* Starts afresh. The points in `held` stay put, and so do the three from `cut`, which opens the ring.
 * `damping` is the weight that holds each unknown at its present value. */
void equations_begin(equations *equations, const bool *held, int cut, const float damping[UNKNOWNS]);

void equations_add(equations *equations, const residual *residual);

/* The same, more quickly, for an error that is the value of one unknown. */
void equations_add_single(equations *equations, int point, unknown unknown, float error, float weight);

/* Or by how much more it is at the next point. */
void equations_add_difference(equations *equations, int point, unknown unknown, float error, float weight);

void equations_solve(equations *equations);

/* After solving. */
float equations_change(const equations *equations, int point, unknown unknown);
