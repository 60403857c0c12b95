/* Linear least squares over a ring of control points, where every wish involves at most four neighbours.
 * That makes the normal equations banded, and solving them takes time in proportion to the points. */
#pragma once

#include <stdint.h>

#include "common/math/vec.h"

typedef enum { UNKNOWN_X, UNKNOWN_Y, UNKNOWN_Z, UNKNOWN_WIDTH, UNKNOWN_BANK, UNKNOWNS } unknown;

enum { WISH_POINTS = 4, BAND = WISH_POINTS * UNKNOWNS };

typedef struct {
    int count;
    int *places;          /* of each point among those that may move, or -1 */
    int moving;           /* how many may */
    double (*rows)[BAND]; /* each ends with the diagonal */
    double *values;
} equations;

/* That `error`, which changes with the unknowns of some points from `first` on, should be zero. */
typedef struct {
    int first; /* from -1 */
    float error;
    float weight;
    int count;
    uint8_t slots[BAND]; /* rising: UNKNOWNS times the point after `first`, plus the unknown */
    float rates[BAND];
} wish;

static inline void wish_rate(wish *wish, int point, unknown unknown, float rate) {
    wish->slots[wish->count] = (uint8_t)(point * UNKNOWNS + (int)unknown);
    wish->rates[wish->count++] = rate;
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
void equations_solve(equations *equations);

/* After solving. */
float equations_change(const equations *equations, int point, unknown unknown);
