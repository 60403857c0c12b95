/* The state that the stages of planning share while they serve one request. */
#pragma once

#include "common/math/rng.h"
#include "server/games/race/road/style.h"
#include "server/games/race/road/work.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/search/heuristic.h"
#include "server/games/race/search/occupancy.h"
#include "server/games/race/search/tangents.h"
#include "server/games/race/spots/visible_floor.h"

typedef struct {
    const scaled_scene *scaled;  /* `view`, which is what the stages ask */
    driver_spots audience;       /* who must see the track; often nobody */
    shadows shadows;             /* what is hidden from them */
    visible_floor visible_floor; /* and what is not */
    const style *style;
    rng rng;
    int64_t work_left; /* see work.h */
    tangents tangents;
    heuristic heuristic;
    bucket_queue open;         /* of each search in turn */
    struct search_node *nodes; /* kept from one search to the next, since fresh pages are slow */
    int node_capacity;
    occupancy occupancy;
    failure_spots failure_spots;
    lap lap, spare_lap;

    const scaled_scene *shared;
    scaled_scene view;
    uint8_t *own_states; /* of the view's voxels, while players stand in it */
} plan_context;

/* With the layout's seed and style. */
plan_context *plan_context_create(const scaled_scene *shared, const layout *layout, int64_t work);
void plan_context_free(plan_context *context);

/* `posts` are their bodies in the scaled scene, or NULL. */
void plan_context_set_audience(plan_context *context, const driver_spots *audience, const posts *posts);

/* Of the floor that an automatic track may tour: what the audience sees, if there is one. */
static inline float plan_context_open_area(const plan_context *context) {
    float seen_area = (float)context->visible_floor.count * VISIBLE_FLOOR_CELL * VISIBLE_FLOOR_CELL;
    return context->audience.count > 0 ? seen_area : context->scaled->voxels.core_area;
}

static inline tangent_problem plan_context_tangent_problem(plan_context *context) {
    return (tangent_problem){context->scaled, &context->lap, &context->tangents, &context->heuristic,
                             context->style->rise_cost};
}
