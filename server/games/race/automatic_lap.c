/* For players, each try chooses their spots first, makes them obstacles, and plans a tour of what they can
 * see. The road may still hide itself, so the lap is then judged, and the best is kept. */
#include "server/games/race/automatic_lap.h"

#include "server/games/race/attempts.h"
#include "server/games/race/checkpoints/tour.h"
#include "server/games/race/road/start_line.h"
#include "server/games/race/scene/scaling.h"
#include "server/games/race/spots/spots.h"
#include "server/games/race/stunts/stunts.h"

#define POST_RADIUS (BODY_RADIUS + 0.02f)
#define AMPLE_SIGHT 0.93f
#define FAIR_SIGHT 0.85f
#define LEAST_SIGHT 0.82f
#define HIDDEN_BY_STUNTS 0.025f /* a car that is upside down is seldom seen from everywhere */
#define SPARE_SIGHT 0.8f        /* from a spot that nobody has taken yet */
#define AMPLE_LENGTH 14.0f
#define LENGTH_WORTH 0.25f /* these three are in shares of the lap seen */
#define START_LINE_WORTH 0.05f
#define GRID_WORTH 0.05f

enum {
    PIECES_IN_A_TOUR = 1, /* its checkpoints already differ from seed to seed */
    MAX_TOURS = 24,
    TOURS_PER_SIMPLIFICATION = 4,
    STUNT_TOURS = 10,
    FAILURES_BEFORE_FEWER = 3,
    TRIES_PER_AUDIENCE = 2,
    TRIES_PER_AMBITION =
        8, /* a plainer lap is surer, but seldom better, so it is failures that call for one */
    WORK_PER_TRY = 35 * WORK_MILLISECOND,
    WORK_FOR_COURSE = 30 * WORK_MILLISECOND, /* more, in a try with stunts */
    WORK_FOR_FAIR = 75 * WORK_MILLISECOND,   /* after that, a fair track will do */
};

/* Tries share the pool of sites for stunts, which is gathered here if it is empty. */
static bool try_tour(plan_context *context, site_pool *pool, int number, plan *plan) {
    lap_failure failure;
    context->tangents = (tangents){0};
    float ambition = 1.0f - (float)number / MAX_TOURS;
    if (!tour_choose(context, ambition, &plan->layout)) {
        return false;
    }
    if (!context->style->has_stunts || number >= STUNT_TOURS) {
        return attempt_lap(context, number / TOURS_PER_SIMPLIFICATION, PIECES_IN_A_TOUR, plan, &failure);
    }
    if (!pool->sites) {
        *pool = site_pool_gather(context, &plan->layout);
    }
    return attempt_course(context, pool, ambition, plan);
}

static bool try_tour_within(plan_context *context, site_pool *pool, int number, int64_t allowed, plan *plan) {
    int64_t rest =
        work_set_aside(&context->work_left, allowed + (context->style->has_stunts ? WORK_FOR_COURSE : 0));
    bool is_planned = try_tour(context, pool, number, plan);
    context->work_left += rest - WORK_SECTION;
    return is_planned;
}

/* Makes `trial` the best plan if it falls short by less than the best so far, and else frees it. */
static void keep_better(plan *best, float *least, plan *trial, float shortfall) {
    if (shortfall < *least) {
        *least = shortfall;
        track_free(&best->track);
        *best = *trial;
    } else {
        track_free(&trial->track);
    }
}

static bool tour_with_stunts(plan_context *context, plan *best) {
    int64_t allowed = context->work_left / 10;
    int64_t work_floor = context->work_left / 3;
    float least = INFINITY;
    for (int number = 0; least > 0.0f && number < STUNT_TOURS && context->work_left > work_floor; number++) {
        plan trial = {.layout = best->layout, .gauge = best->gauge};
        site_pool pool = {0};
        bool is_planned = try_tour_within(context, &pool, number, allowed, &trial);
        site_pool_free(&pool);
        keep_better(best, &least, &trial,
                    is_planned ? stunts_shortfall(context, &trial.layout, &trial.track) : INFINITY);
    }
    return least < INFINITY;
}

bool automatic_lap(plan_context *context, plan *plan) {
    if (context->style->has_stunts) {
        return tour_with_stunts(context, plan);
    }
    int64_t share = context->work_left / 4; /* one hopeless tour must not take it all */
    bool is_planned = false;
    for (int number = 0; number < MAX_TOURS && context->work_left > 0 && !is_planned; number++) {
        int64_t rest = work_set_aside(&context->work_left, share > WORK_PER_TRY ? share : WORK_PER_TRY);
        is_planned = try_tour(context, &(site_pool){0}, number, plan);
        number += context->work_left <= 0 ? TOURS_PER_SIMPLIFICATION : 0;
        context->work_left += rest;
    }
    return is_planned;
}

static void seat_audience(plan_context *context, const vantages *vantages, uint32_t count) {
    driver_spots spots = audience_choose(vantages, count, &context->rng);
    posts posts = posts_of(&spots, POST_RADIUS, 1 / context->scaled->scale);
    plan_context_set_audience(context, &spots, &posts);
    context->work_left -= (int64_t)WORK_MOVE * vantages->floor.count * count;
}

static float sight_shortfall(const driver_spots *spots, audience_size size) {
    return float_max(float_max(AMPLE_SIGHT - driver_spots_least_sight(spots, size.players),
                               SPARE_SIGHT - driver_spots_least_sight(spots, size.spots)),
                     0.0f);
}

/* How far a plan falls short of all that could be asked, in shares of the lap; a player with no spot is 1. */
static float judge(plan_context *context, audience_size size, plan *plan) {
    const scaled_scene *scaled = context->scaled;
    track real = track_copy(&plan->track);
    real.start_point = start_line_choose(&real);
    float shortfall = start_line_flaw(&real, real.start_point) <= 1.0f ? 0.0f : GRID_WORTH;
    shortfall += stunts_shortfall(context, &plan->layout, &real);
    track_scale(&real, scaled->scale);
    track_snap(&real);
    road road = road_build(&real);
    lap_sight lap = lap_sight_create(scaled->prepared, &road);
    plan->spots = spots_best_first(spots_review(&lap, &plan->spots));
    float ample_length =
        float_min(AMPLE_LENGTH, 2.0f + scaled->voxels.core_area * scaled->scale * scaled->scale);
    shortfall += (float)(size.spots - plan->spots.count) + sight_shortfall(&plan->spots, size) +
                 LENGTH_WORTH * float_max(1.0f - road.length / ample_length, 0.0f);
    for (uint32_t i = 0; i < plan->spots.count; i++) {
        shortfall += lap_sight_sees(&lap, plan->spots.places[i], road.start) ? 0.0f : START_LINE_WORTH;
    }
    context->work_left -= (int64_t)WORK_VALIDATION * real.point_count;
    lap_sight_free(&lap);
    road_free(&road);
    track_free(&real);
    return shortfall;
}

/* The longer it takes, the less will do; but poor sight will not, while any work is left. */
static bool will_do(const plan_context *context, audience_size size, const plan *plan, float shortfall,
                    int64_t spent) {
    float share = (float)spent / (float)WORK_FOR_FAIR;
    float tolerance = float_lerp(context->style->has_stunts ? HIDDEN_BY_STUNTS : 0.0f,
                                 AMPLE_SIGHT - FAIR_SIGHT, share * share);
    return shortfall - (float)(size.spots - plan->spots.count) <= tolerance &&
           sight_shortfall(&plan->spots, size) <= AMPLE_SIGHT - LEAST_SIGHT;
}

bool automatic_lap_for_players(plan_context *context, const vantages *vantages, audience_size size,
                               plan *best) {
    int64_t budget = context->work_left;
    int64_t last_resort = budget / 4; /* for a track with no thought of players */
    int64_t allowed = budget / 14 > WORK_PER_TRY ? budget / 14 : WORK_PER_TRY;
    float least = INFINITY;
    site_pool pool = {0};
    uint32_t seated = size.spots;
    for (int tries = 0, failures = 0; seated > 0 && context->work_left > (least < INFINITY ? 0 : last_resort);
         tries++) {
        if (tries % TRIES_PER_AUDIENCE == 0 || seated < context->audience.count) {
            seat_audience(context, vantages, seated);
            site_pool_free(&pool);
        }
        plan trial = {.layout = best->layout, .gauge = best->gauge, .spots = context->audience};
        bool is_planned = try_tour_within(
            context, &pool, int_min(failures + tries / TRIES_PER_AMBITION, MAX_TOURS / 2), allowed, &trial);
        float shortfall = is_planned ? judge(context, size, &trial) : INFINITY;
        failures += !is_planned;
        keep_better(best, &least, &trial, shortfall);
        if (least == INFINITY && failures >= FAILURES_BEFORE_FEWER) {
            seated = trial.spots.count - (trial.spots.count + 3) / 4;
        }
        if (best->spots.count >= trial.spots.count &&
            will_do(context, size, best, least, budget - context->work_left)) {
            break;
        }
    }
    site_pool_free(&pool);
    plan_context_set_audience(context, &(driver_spots){0}, NULL);
    return least < INFINITY || automatic_lap(context, best);
}
