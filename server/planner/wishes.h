/* What smoothing asks of a draft in one round, as terms of a least-squares problem. Some are matters of
 * taste. The others are limits: heavy, set a little inside the rules, and silent until they are passed. */
#pragma once

#include "server/planner/draft.h"
#include "server/planner/equations.h"
#include "server/planner/site.h"
#include "server/planner/style.h"

typedef struct {
    const site *site;
    const style *style;
    const draft *draft;
    equations *equations;
    float strictness; /* scales the weight of every limit */
    float strain;     /* the worst excess over a limit so far, where 1 is about where a rule breaks */
} wishes;

/* Adds a limit whose error is its excess. `slack` is the excess at which the rule behind it would break. */
static inline void wishes_limit(wishes *wishes, wish *limit, float slack) {
    const float weight_at_slack = 12.0f;
    limit->weight = wishes->strictness * weight_at_slack / (slack * slack);
    wishes->strain = float_max(wishes->strain, limit->error / slack);
    equations_add(wishes->equations, limit);
}

/* Curvature, slope, spacing, width, banking and checkpoints. */
void wish_for_shape(wishes *wishes);

/* The floor, solids, and other stretches of the road. */
void wish_for_clearance(wishes *wishes);
