/* The state that the stages of planning share while they serve one request. */
#pragma once

#include "common/math/rng.h"
#include "server/games/race/road/style.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/search/heuristic.h"
#include "server/games/race/search/occupancy.h"
#include "server/games/race/search/tangents.h"

typedef struct {
    const scaled_scene *scaled;
    const style *style;
    rng rng;
    int64_t work_left; /* in poses searched; other stages charge as much for as long */
    tangents tangents;
    heuristic heuristic;
    occupancy occupancy;
    failure_spots failure_spots;
    lap lap, spare_lap;
} plan_context;

static inline tangent_problem plan_context_tangent_problem(plan_context *context) {
    return (tangent_problem){context->scaled, &context->lap, &context->tangents, &context->heuristic,
                             context->style->rise_cost};
}
