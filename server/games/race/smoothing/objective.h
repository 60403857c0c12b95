/* The least-squares objective of one round of smoothing. Some of its terms are preferences, such as even
 * curvature. The others are limits: heavy penalties, set a little inside the rules, that push only once they
 * are passed. */
#pragma once

#include "server/games/race/road/style.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/smoothing/equations.h"
#include "server/games/race/smoothing/lap_spline.h"

typedef struct {
    const scaled_scene *scaled;
    const style *style;
    const lap_spline *spline;
    const spline_sample *samples; /* two for each control point: at it, and halfway to the next */
    equations *equations;
    float strictness; /* scales the weight of every limit */
    float stickiness; /* the share of that weight that a limit has just before it is passed */
    float strain;     /* the worst excess over a limit so far, where 1 is about where a rule breaks */
} objective;

/* Whether a limit is near enough to be added. `slack` is the excess at which the rule behind it would break.
 */
static inline bool limit_is_near(float excess, float slack) {
    return excess > -2 * slack;
}

/* Adds a limit whose error is its excess. One that is near but not passed resists any change without pushing:
 * without that, each round would step across it and the next step back. */
static inline void objective_add_limit(objective *objective, residual limit, float slack) {
    const float weight_at_slack = 12.0f;
    if (limit_is_near(limit.error, slack)) {
        objective->strain = float_max(objective->strain, limit.error / slack);
        float share = limit.error > 0.0f ? 1.0f : objective->stickiness * (1.0f + limit.error / (2 * slack));
        limit.weight = share * objective->strictness * weight_at_slack / (slack * slack);
        limit.error = float_max(limit.error, 0.0f);
        equations_add(objective->equations, &limit);
    }
}

/* Curvature, slope, spacing, width, banking and checkpoints. */
void objective_add_shape_terms(objective *objective);

/* The floor, solids, and other stretches of the road. */
void objective_add_clearance_terms(objective *objective);
