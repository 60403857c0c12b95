/* What smoothing asks of a draft in one round, as terms of a least-squares problem. Some are matters of
 * taste. The others are limits: heavy, set a little inside the rules, and silent until they are passed. */
#pragma once

#include "server/games/race/road/style.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/smoothing/equations.h"
#include "server/games/race/smoothing/lap_spline.h"

typedef struct {
    const site *site;
    const style *style;
    const draft *draft;
    const knot *knots; /* two for each control point: at it, and halfway to the next */
    equations *equations;
    float strictness; /* scales the weight of every limit */
    float stickiness; /* the share of that weight that a limit has just before it is passed */
    float strain;     /* the worst excess over a limit so far, where 1 is about where a rule breaks */
} wishes;

/* Whether a limit is near enough to be added. `slack` is the excess at which the rule behind it would break.
 */
static inline bool limit_is_near(float excess, float slack) {
    return excess > -2 * slack;
}

/* Adds a limit whose error is its excess. One that is near but not passed resists any change without pushing:
 * were it silent, each round would step across it and the next step back. */
static inline void wishes_limit(wishes *wishes, wish limit, float slack) {
    const float weight_at_slack = 12.0f;
    if (limit_is_near(limit.error, slack)) {
        wishes->strain = float_max(wishes->strain, limit.error / slack);
        float share = limit.error > 0.0f ? 1.0f : wishes->stickiness * (1.0f + limit.error / (2 * slack));
        limit.weight = share * wishes->strictness * weight_at_slack / (slack * slack);
        limit.error = float_max(limit.error, 0.0f);
        equations_add(wishes->equations, &limit);
    }
}

/* Curvature, slope, spacing, width, banking and checkpoints. */
void wish_for_shape(wishes *wishes);

/* The floor, solids, and other stretches of the road. */
void wish_for_clearance(wishes *wishes);
