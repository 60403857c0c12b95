#include "server/games/race/attempts.h"

#include <string.h>

#include "server/games/race/checkpoints/checkpoints.h"
#include "server/games/race/pieces/set_pieces.h"
#include "server/games/race/preview.h"
#include "server/games/race/road/start_line.h"
#include "server/games/race/stunts/course.h"
#include "server/games/race/stunts/stunts.h"
#include "server/games/race/stunts/wishes.h"

#define LOST_GRID 0.5f /* worse than no stunt, but better than a wish that is not met */
#define AREA_FOR_PIECES 30.0f
#define PIECES_AMONG_STUNTS 0.6f /* of the usual number */

enum {
    LEAST_ATTEMPT_WORK = 40 * WORK_MILLISECOND,
    STUNT_WORK = 100 * WORK_MILLISECOND, /* beyond the request's budget, which is all for the plain track */
    PREVIEW_PATIENCE = 4,
    DECORATED_ATTEMPTS = 3,
    LEAST_PATIENCE = 4,
    FEWEST_STUNTS = 2,
    ATTEMPTS_NEEDING_GRID = 3,
    ATTEMPTS_WITH_GRID = 4,
    PIECES_FOR_VARIETY = 3, /* with fewer, two seeds may well give the same track */
};

static void begin_lap(plan_context *context, layout targets) {
    for (uint32_t i = 0; i < targets.marker_count; i++) {
        targets.markers[i] = checkpoint_target(context->scaled, targets.markers[i]);
    }
    lap_clear(&context->lap);
    lap_begin(&context->lap, &targets);
    context->failure_spots.count = 0;
    tangents_reseed(&context->tangents, &context->rng);
}

static bool bend_previous(plan_context *context, const plan *previous, plan *plan) {
    lap_failure failure;
    begin_lap(context, plan->layout);
    int laid = preview_reuse(&context->lap, &plan->layout, previous, true);
    return laid == context->lap.count &&
           lap_solve(context, &plan->layout, (lap_solver_def){0}, &plan->track, &failure);
}

static bool search_what_changed(plan_context *context, const plan *previous, plan *plan) {
    begin_lap(context, plan->layout);
    if (preview_reuse(&context->lap, &plan->layout, previous, false) == 0) {
        return false;
    }
    stunts_lay_wishes(context, &plan->layout);
    stunts_scatter(context, context->style->has_stunts ? TRACK_MAX_STUNTS : 0);
    lap_failure failure;
    return lap_solve(context, &plan->layout, (lap_solver_def){.patience = PREVIEW_PATIENCE}, &plan->track,
                     &failure);
}

static int count_unmet(const plan *plan) {
    return __builtin_popcount(wishes_unmet(&plan->layout, &plan->track, 1.0f));
}

/* First by bending the previous road, which follows a hand smoothly, and then by searching for what changed.
 * A checkpoint may have been moved to make room for its stunt, and bending would never add that. */
static bool plan_from_previous(plan_context *context, const plan *previous, plan *made) {
    const layout *layout = &made->layout;
    if (!previous || previous->layout.seed != layout->seed || previous->layout.style != layout->style ||
        previous->gauge != made->gauge) {
        return false;
    }
    if (!bend_previous(context, previous, made)) {
        return search_what_changed(context, previous, made);
    }
    plan searched = {.layout = *layout};
    if (count_unmet(made) > 0 && search_what_changed(context, previous, &searched) &&
        count_unmet(&searched) < count_unmet(made)) {
        track_free(&made->track);
        made->track = searched.track;
    } else {
        track_free(&searched.track);
    }
    return true;
}

bool attempt_lap(plan_context *context, int number, int least_pieces, plan *plan, lap_failure *failure) {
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

/* Begins a lap with its grid, the stunts that are wished for, and any that the style adds. False if none
 * fits. */
static bool lay_stunts(plan_context *context, int number, const plan *plan) {
    begin_lap(context, plan->layout);
    stunts_lay_wishes(context, &plan->layout);
    set_pieces_lay_grid(context, number > 0);
    if (context->style->has_stunts) {
        stunts_scatter(context, number == 0 ? TRACK_MAX_STUNTS : FEWEST_STUNTS + (number == 1));
    }
    return lap_count_of(&context->lap, SECTION_STUNT) > 0;
}

/* Some stunts may be lost on the way. */
static bool solve_stunt_lap(plan_context *context, plan *plan) {
    set_pieces_scatter(context,
                       plan_context_open_area(context) > AREA_FOR_PIECES ? PIECES_AMONG_STUNTS : 0.0f);
    lap_solver_def def = {.patience = LEAST_PATIENCE + (int)plan->layout.marker_count, .needs_grid = true};
    lap_failure failure;
    return lap_solve(context, &plan->layout, def, &plan->track, &failure);
}

/* A room with no space for a course may still have some for a stunt in one leg of the tour. */
bool attempt_course(plan_context *context, site_pool *pool, float ambition, plan *plan) {
    course course;
    if (course_choose(context, pool, ambition, &plan->layout, &course)) {
        begin_lap(context, plan->layout);
        course_lay(context, &course);
    } else {
        lay_stunts(context, 1, plan);
    }
    return solve_stunt_lap(context, plan);
}

static bool has_grid(const track *track) {
    return start_line_flaw(track, start_line_choose(track)) <= 1.0f;
}

/* Replaces the plan's track with any that comes nearer to the stunts that are asked for, until it falls short
 * by no more than `enough`. It can lose nothing, so stunts never cost a track or a checkpoint. */
static void add_stunts(plan_context *context, float enough, plan *best) {
    float least = stunts_shortfall(context, &best->layout, &best->track);
    int64_t own_work = context->work_left;
    context->work_left = STUNT_WORK + (own_work > 0 ? own_work / 3 : 0);
    int64_t allowed = 2 * context->work_left / 5;
    for (int number = 0; least > enough && context->work_left > 0; number++) {
        int64_t rest = work_set_aside(&context->work_left, allowed);
        plan trial = {.layout = best->layout};
        float shortfall = INFINITY;
        if (lay_stunts(context, number, &trial) && solve_stunt_lap(context, &trial)) {
            shortfall = stunts_shortfall(context, &trial.layout, &trial.track) +
                        (has_grid(&best->track) && !has_grid(&trial.track) ? LOST_GRID : 0.0f);
        }
        context->work_left += rest - WORK_SECTION;
        if (shortfall < least) {
            least = shortfall;
            track_free(&best->track);
            best->track = trial.track;
        } else {
            track_free(&trial.track);
        }
    }
    context->work_left = own_work;
}

/* Close to the exponential for small values, and the same on every machine. */
static float growth(float x) {
    float root = 1.0f + x / 8;
    root *= root;
    return root * root * root * root;
}

static void suspect_neighbours(const layout *layout, const fault *fault, float guilt[LAYOUT_MAX_MARKERS]) {
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        guilt[i] += 1 / growth(float_min(vec3_distance(layout->markers[i], fault->position),
                                         vec3_distance(layout->markers[i], fault->other_position)));
    }
}

/* Of the checkpoints near where attempts ended, those with the fewest ways through are the likeliest cause.
 */
static void suspect_confined(plan_context *context, const layout *layout, float guilt[LAYOUT_MAX_MARKERS]) {
    const float weight = 5.0f;
    memset(context->tangents.penalty, 0, sizeof context->tangents.penalty);
    begin_lap(context, *layout);
    tangent_problem problem = plan_context_tangent_problem(context);
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        const voxel_grid *voxels = &context->scaled->voxels;
        bool is_in_core = voxels->states[voxel_grid_cell_near(voxels, layout->markers[i])] == CELL_CORE;
        guilt[i] *= growth(weight * tangents_confinement(&problem, (int)i)) * (is_in_core ? 1.0f : 2.0f);
    }
}

bool attempt_until_spent(plan_context *context, const plan *previous, int first, plan *plan,
                         float guilt[LAYOUT_MAX_MARKERS]) {
    memset(guilt, 0, LAYOUT_MAX_MARKERS * sizeof *guilt);
    context->tangents = (tangents){0};
    if (plan_from_previous(context, previous, plan)) {
        /* What the previous track lacked is not looked for again at every step of a drag. */
        add_stunts(context, stunts_shortfall(context, &previous->layout, &previous->track), plan);
        return true;
    }
    for (int number = first; number == first || context->work_left > 0; number++) {
        /* Each leaves work for the plainer ones after it. */
        int64_t rest = work_set_aside(&context->work_left, LEAST_ATTEMPT_WORK + context->work_left / 4);
        lap_failure failure = {0};
        bool is_planned = attempt_lap(context, number, PIECES_FOR_VARIETY, plan, &failure);
        context->work_left += rest;
        if (is_planned) {
            add_stunts(context, 0.0f, plan);
            return true;
        }
        suspect_neighbours(&plan->layout, &failure.fault, guilt);
    }
    suspect_confined(context, &plan->layout, guilt);
    return false;
}

uint32_t guiltiest(const float guilt[LAYOUT_MAX_MARKERS], uint32_t count) {
    uint32_t worst = 0;
    for (uint32_t i = 1; i < count; i++) {
        worst = guilt[i] > guilt[worst] ? i : worst;
    }
    return worst;
}
