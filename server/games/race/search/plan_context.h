/* What the stages of planning share while they serve one request. */
#pragma once

#include "common/math/rng.h"
#include "server/games/race/road/style.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/search/heuristic.h"
#include "server/games/race/search/occupancy.h"
#include "server/games/race/search/tangents.h"

typedef struct {
    const site *site;
    const style *style;
    rng rng;
    int64_t work_left; /* in poses searched; other stages charge as much for as long */
    aims aims;
    guide guide;
    crowd crowd;
    troubles troubles;
    lap lap, spare_lap;
} plan_context;

static inline aiming plan_context_aiming(plan_context *context) {
    return (aiming){context->site, &context->lap, &context->aims, &context->guide, context->style->rise_cost};
}
