#include "server/games/race/spots/balls.h"

#include "common/base/memory.h"

void balls_add(balls *balls, vec3 centre, float radius) {
    uint32_t index = balls->count / QUAD;
    uint32_t lane = balls->count++ % QUAD;
    if (lane == 0) {
        balls->quads = memory_grow(balls->quads, index, sizeof *balls->quads);
        balls->quads[index] = (ball_quad){0};
    }
    ball_quad *four = &balls->quads[index];
    four->centres.x[lane] = centre.x;
    four->centres.y[lane] = centre.y;
    four->centres.z[lane] = centre.z;
    four->squared_radii[lane] = radius * radius;
}

void balls_free(balls *balls) {
    free(balls->quads);
}
