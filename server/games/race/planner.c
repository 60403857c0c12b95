/* An attempt at a track goes through these stages, each in its own folder:
 *
 *   1. checkpoints/  checks the player's checkpoints, or chooses some
 *   2. pieces/       lays the starting grid and the set pieces
 *   3. search/       finds the road between them
 *   4. smoothing/    fits a spline to it
 *   5. validation/   passes the result, or says where it failed
 *
 * scene/ holds what is prepared once for a scene, and road/ the rules and types that every stage shares.
 * lap_solver.c repeats steps 3 to 5 to mend local failures. When that does not help, the next attempt starts
 * over with fewer set pieces, until the request's budget of work is spent. docs/tracks.md has the method. */
#include "server/games/race/planner.h"

#include <pthread.h>

#include "common/base/memory.h"
#include "server/games/race/checkpoints/checkpoints.h"
#include "server/games/race/checkpoints/tour.h"
#include "server/games/race/lap_solver.h"
#include "server/games/race/pieces/set_pieces.h"
#include "server/games/race/preview.h"
#include "server/games/race/road/start_line.h"
#include "server/games/race/scene/scaling.h"
#include "server/games/race/validation/validator.h"

#define CONFINEMENT_WEIGHT 4.0f
#define LEAST_CLEARING 1.5f /* the side of a square that holds a track */

enum {
    PREVIEW_WORK_DIVISOR = 10, /* the hand has moved on by then, and planning afresh tries harder */

    BASE_WORK = 1200000,
    WORK_PER_CHECKPOINT = 60000,
    PREVIEW_PATIENCE = 4,
    DECORATED_ATTEMPTS = 3,
    LEAST_PATIENCE = 4,
    ATTEMPTS_NEEDING_GRID = 3,
    ATTEMPTS_WITH_GRID = 4,
    PIECES_FOR_VARIETY = 3, /* with fewer, two seeds may well give the same track */
    PIECES_IN_A_TOUR = 1,   /* its checkpoints already differ from seed to seed */
    MAX_TOURS = 24,
    TOURS_PER_SIMPLIFICATION = 4,
    TRIAL_TRACKS = 2,
};

/* Most scenes are only ever planned in at one gauge, and the narrow one's grid costs the most. */
typedef struct {
    pthread_mutex_t lock;
    bool is_built;
    scaled_scene scaled;
} lazy_scaled_scene;

struct planner {
    prepared_scene prepared;
    lazy_scaled_scene *scaled_scenes; /* one for each gauge */
};

planner *planner_create(const scene *scene, reason *why) {
    planner *created = memory_new(1, sizeof *created);
    created->scaled_scenes = memory_new(GAUGE_COUNT, sizeof *created->scaled_scenes);
    for (road_gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        pthread_mutex_init(&created->scaled_scenes[gauge].lock, NULL);
    }
    if (!prepared_scene_build(&created->prepared, scene, why)) {
        planner_free(created);
        return NULL;
    }
    return created;
}

void planner_free(planner *planner) {
    if (planner) {
        for (road_gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            scaled_scene_free(&planner->scaled_scenes[gauge].scaled);
            pthread_mutex_destroy(&planner->scaled_scenes[gauge].lock);
        }
        free(planner->scaled_scenes);
        prepared_scene_free(&planner->prepared);
        free(planner);
    }
}

static const scaled_scene *scaled_scene_for(const planner *planner, road_gauge gauge) {
    lazy_scaled_scene *wanted = &planner->scaled_scenes[gauge];
    pthread_mutex_lock(&wanted->lock);
    if (!wanted->is_built) {
        wanted->scaled = scaled_scene_create(&planner->prepared, gauge);
        wanted->is_built = true;
    }
    pthread_mutex_unlock(&wanted->lock);
    return &wanted->scaled;
}

bool planner_scene_is_bulky(const scene *scene) {
    return prepared_scene_is_bulky(scene);
}

void planner_prepare(const planner *planner, road_gauge gauge) {
    scaled_scene_for(planner, gauge);
}

static void begin_lap(plan_context *context, layout targets) {
    for (uint32_t i = 0; i < targets.marker_count; i++) {
        targets.markers[i] = checkpoint_target(context->scaled, targets.markers[i]);
    }
    lap_clear(&context->lap);
    lap_begin(&context->lap, &targets);
    context->failure_spots.count = 0;
    tangents_reseed(&context->tangents, &context->rng);
}

/* First by bending the previous road, which follows a hand smoothly, and then by searching for what changed.
 */
static bool plan_from_previous(plan_context *context, const plan *previous, plan *plan) {
    const layout *layout = &plan->layout;
    if (!previous || previous->layout.seed != layout->seed || previous->layout.style != layout->style ||
        previous->gauge != plan->gauge) {
        return false;
    }
    lap_failure failure;
    begin_lap(context, *layout);
    if (preview_reuse(&context->lap, layout, previous, true) == context->lap.count &&
        lap_solve(context, layout, (lap_solver_def){0}, &plan->track, &failure)) {
        return true;
    }
    begin_lap(context, *layout);
    return preview_reuse(&context->lap, layout, previous, false) > 0 &&
           lap_solve(context, layout, (lap_solver_def){.patience = PREVIEW_PATIENCE}, &plan->track, &failure);
}

static bool attempt(plan_context *context, int number, int least_pieces, plan *plan, lap_failure *failure) {
    begin_lap(context, plan->layout);
    if (number < ATTEMPTS_WITH_GRID) {
        set_pieces_lay_grid(context, number > 0);
    }
    set_pieces_scatter(context, float_max(1.0f - (float)number / DECORATED_ATTEMPTS, 0.0f));
    lap_solver_def def = {
        .patience = LEAST_PATIENCE + (int)plan->layout.marker_count + 2 * number,
        .least_pieces = number < ATTEMPTS_WITH_GRID ? least_pieces : 0,
        .needs_grid = number < ATTEMPTS_NEEDING_GRID,
    };
    return lap_solve(context, &plan->layout, def, &plan->track, failure);
}

/* Of the checkpoints near where attempts ended, the one with the fewest ways through. */
static uint32_t blame_checkpoint(plan_context *context, const layout *layout,
                                 const float nearness[LAYOUT_MAX_MARKERS]) {
    context->tangents = (tangents){0};
    begin_lap(context, *layout);
    tangent_problem problem = plan_context_tangent_problem(context);
    uint32_t blamed = 0;
    float worst = 0.0f;
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        float guilt = nearness[i] * expf(CONFINEMENT_WEIGHT * tangents_confinement(&problem, (int)i));
        blamed = guilt > worst ? i : blamed;
        worst = float_max(worst, guilt);
    }
    return blamed;
}

static bool plan_afresh(plan_context *context, plan *plan, layout_refusal *refusal) {
    const layout *layout = &plan->layout;
    float nearness[LAYOUT_MAX_MARKERS] = {0};
    for (int number = 0; number == 0 || context->work_left > 0; number++) {
        lap_failure failure = {0};
        if (attempt(context, number, PIECES_FOR_VARIETY, plan, &failure)) {
            return true;
        }
        for (uint32_t i = 0; i < layout->marker_count; i++) {
            nearness[i] += expf(-float_min(vec3_distance(layout->markers[i], failure.fault.position),
                                           vec3_distance(layout->markers[i], failure.fault.other_position)));
        }
    }
    uint32_t blamed = blame_checkpoint(context, layout, nearness);
    return refuse_at(
        refusal, REFUSAL_NO_ROUTE, blamed, layout->markers[blamed],
        "no road fits through checkpoint %u; give it more room, or move it further from its neighbours",
        blamed + 1);
}

/* Some of the work is kept for trying again with the checkpoints eased: most of it, if that seems likely. */
static bool plan_given(plan_context *context, const plan *previous, plan *plan, layout_refusal *refusal) {
    int64_t reserve =
        context->work_left / 4 * (checkpoints_have_dead_end(context->scaled, &plan->layout) ? 3 : 1);
    context->work_left -= reserve;
    if (plan_from_previous(context, previous, plan) || plan_afresh(context, plan, refusal)) {
        return true;
    }
    context->work_left = reserve;
    layout_refusal again; /* it would point at a spot where the player put nothing */
    return checkpoints_ease(context->scaled, &plan->layout, refusal) &&
           (plan_from_previous(context, previous, plan) || plan_afresh(context, plan, &again));
}

static bool refuse_for_space(const scaled_scene *scaled, layout_refusal *refusal) {
    double side = (double)(scaled->scale * LEAST_CLEARING);
    return refuse_at(
        refusal, REFUSAL_NO_SPACE, NO_MARKER, (vec3){0},
        "there is no space for a track in this scene; clear about %.1f by %.1f m, %sor shrink the "
        "keep-out zones",
        side, side, scaled->scale > gauge_scale(GAUGE_NARROW) ? "choose smaller cars, " : "");
}

static bool plan_tour(plan_context *context, plan *plan, layout_refusal *refusal) {
    for (int number = 0; number < MAX_TOURS && context->work_left > 0; number++) {
        lap_failure failure;
        context->tangents = (tangents){0};
        float ambition = 1.0f - (float)number / MAX_TOURS;
        if (tour_choose(context, ambition, &plan->layout) &&
            attempt(context, number / TOURS_PER_SIMPLIFICATION, PIECES_IN_A_TOUR, plan, &failure)) {
            return true;
        }
    }
    return refuse_for_space(context->scaled, refusal);
}

static plan_context *plan_context_create(const scaled_scene *scaled, const layout *layout, int work_divisor) {
    plan_context *work = memory_new(1, sizeof *work);
    work->scaled = scaled;
    work->style = style_of(layout->style);
    work->rng = rng_seeded(layout->seed);
    work->work_left = (BASE_WORK + WORK_PER_CHECKPOINT * (int64_t)layout->marker_count) / work_divisor;
    work->heuristic = heuristic_create(&scaled->voxels);
    return work;
}

static void plan_context_free(plan_context *work) {
    lap_clear(&work->lap);
    lap_clear(&work->spare_lap);
    occupancy_free(&work->occupancy);
    heuristic_free(&work->heuristic);
    free(work);
}

/* All in the scaled scene. The plan holds what is asked for. */
static bool plan_in_model(const scaled_scene *scaled, const plan *previous, int work_divisor, plan *plan,
                          layout_refusal *refusal) {
    bool is_automatic = plan->layout.marker_count == 0;
    if (scaled->voxels.main_region == NO_REGION) {
        return refuse_for_space(scaled, refusal);
    }
    if (!is_automatic && !checkpoints_settle(scaled, &plan->layout, refusal)) {
        return false;
    }
    plan_context *work = plan_context_create(scaled, &plan->layout, work_divisor);
    bool planned = is_automatic ? plan_tour(work, plan, refusal) : plan_given(work, previous, plan, refusal);
    if (planned) {
        plan->track.start_point = start_line_choose(&plan->track);
    }
    plan_context_free(work);
    return planned;
}

/* Scaling there and back may change a last bit, and a checkpoint that was not moved has to keep every one. */
static vec3 in_metres(vec3 point, const layout *given, uint32_t marker, float scale) {
    bool is_given = marker < given->marker_count && marker < LAYOUT_MAX_MARKERS &&
                    vec3_distance(point, vec3_scale(given->markers[marker], 1 / scale)) == 0.0f;
    return is_given ? given->markers[marker] : vec3_scale(point, scale);
}

bool planner_plan(const planner *planner, const plan_request *request, plan *made, layout_refusal *refusal) {
    const scaled_scene *scaled = scaled_scene_for(planner, request->gauge);
    const layout *given = &request->layout;
    plan previous = {0};
    if (request->previous) {
        previous =
            (plan){track_copy(&request->previous->track),
                   layout_scaled(request->previous->layout, 1 / scaled->scale), request->previous->gauge};
        track_scale(&previous.track, 1 / scaled->scale);
    }
    *made = (plan){.layout = layout_scaled(*given, 1 / scaled->scale), .gauge = request->gauge};
    bool is_preview = request->previous && given->marker_count > 0;
    bool planned = plan_in_model(scaled, is_preview ? &previous : NULL, is_preview ? PREVIEW_WORK_DIVISOR : 1,
                                 made, refusal);
    track_free(&previous.track);
    if (!planned) {
        refusal->position = in_metres(refusal->position, given, (uint32_t)refusal->marker, scaled->scale);
        return false;
    }
    for (uint32_t i = 0; i < LAYOUT_MAX_MARKERS; i++) {
        made->layout.markers[i] = in_metres(made->layout.markers[i], given, i, scaled->scale);
    }
    track_scale(&made->track, scaled->scale);
    track_snap(&made->track);
    return true;
}

static bool has_space_for(const planner *planner, road_gauge gauge) {
    bool has_space = false;
    for (uint32_t seed = 0; seed < TRIAL_TRACKS && !has_space; seed++) {
        plan trial = {.layout = {.seed = seed, .style = STYLE_FLAT}, .gauge = gauge};
        layout_refusal refusal;
        has_space = plan_in_model(scaled_scene_for(planner, gauge), NULL, TRIAL_TRACKS * PREVIEW_WORK_DIVISOR,
                                  &trial, &refusal) &&
                    start_line_flaw(&trial.track, trial.track.start_point) <= 1.0f;
        track_free(&trial.track);
    }
    return has_space;
}

bool planner_accepts(const planner *planner, const plan *plan) {
    float scale = gauge_scale(plan->gauge);
    return plan->track.gate_count == plan->layout.marker_count &&
           validate_track(&planner->prepared, scale, &plan->layout, &plan->track).kind == FAULT_NONE;
}

road_gauge planner_broadest_gauge(const planner *planner) {
    if (has_space_for(planner, GAUGE_BROAD)) {
        return GAUGE_BROAD;
    }
    return has_space_for(planner, GAUGE_STANDARD) ? GAUGE_STANDARD : GAUGE_NARROW;
}
