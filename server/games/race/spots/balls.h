/* Bounding spheres, which a ray is tested against four at a time. Most parts of a road are nowhere near a
 * line of sight, and this finds the few that are. */
#pragma once

#include "server/games/race/scene/quad.h"

typedef struct {
    quad_points centres;
    quad squared_radii; /* zero beyond the last */
} ball_quad;

/* A zeroed one is empty. */
typedef struct {
    ball_quad *quads;
    uint32_t count;
} balls;

void balls_add(balls *balls, vec3 centre, float radius);
void balls_free(balls *balls);

/* Whether `is_hit` holds for the index of any ball that the ray meets. `direction` is a unit vector. */
static inline bool balls_any_along(const balls *balls, vec3 from, vec3 direction,
                                   bool is_hit(uint32_t index, const void *context), const void *context) {
    for (uint32_t first = 0; first < balls->count; first += QUAD) {
        const ball_quad *four = &balls->quads[first / QUAD];
        quad x = four->centres.x - from.x;
        quad y = four->centres.y - from.y;
        quad z = four->centres.z - from.z;
        quad along = quad_positive(x * direction.x + y * direction.y + z * direction.z);
        quad_mask is_met = quad_positive(x * x + y * y + z * z - along * along) < four->squared_radii;
        for (uint32_t lane = 0; quad_any(is_met) && lane < QUAD; lane++) {
            if (is_met[lane] && is_hit(first + lane, context)) {
                return true;
            }
        }
    }
    return false;
}
