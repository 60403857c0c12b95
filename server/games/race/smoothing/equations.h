/* Linear least squares over a ring of control points, where every wish involves at most four neighbours.
 * That makes the normal equations banded, and solving them takes time in proportion to the points. */
#pragma once

#include <stdint.h>

#include "common/math/vec.h"

typedef enum { UNKNOWN_X, UNKNOWN_Y, UNKNOWN_Z, UNKNOWN_WIDTH, UNKNOWN_BANK, UNKNOWNS } unknown;

enum { WISH_POINTS = 4, BAND = WISH_POINTS * UNKNOWNS };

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
    float rates[BAND];
} wish;

static inline void wish_rate(wish *wish, int point, unknown unknown, float rate) {
    wish->rates[point * UNKNOWNS + (int)unknown] = rate;
}

static inline void wish_gradient(wish *wish, int point, vec3 gradient) {
    wish_rate(wish, point, UNKNOWN_X, gradient.x);
    wish_rate(wish, point, UNKNOWN_Y, gradient.y);
    wish_rate(wish, point, UNKNOWN_Z, gradient.z);
}

equations equations_create(int count);
void equations_free(equations *equations);

/* Starts afresh. The points in `held` stay put, and so do the three from `cut`, which opens the ring.
 * `damping` is the weight of each unknown's wish to stay as it is. */
void equations_begin(equations *equations, const bool *held, int cut, const float damping[UNKNOWNS]);

void equations_add(equations *equations, const wish *wish);

/* The same, more quickly, for an error that is the value of one unknown. */
void equations_add_single(equations *equations, int point, unknown unknown, float error, float weight);

void equations_solve(equations *equations);

/* After solving. */
float equations_change(const equations *equations, int point, unknown unknown);
