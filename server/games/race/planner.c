/* An attempt at a track goes through these stages, each in its own folder:
 *
 *   1. checkpoints/  checks the player's checkpoints, or chooses some
 *   2. pieces/       lays the starting grid and the set pieces, and stunts/ the stunts
 *   3. search/       finds the road between them
 *   4. smoothing/    fits a spline to it
 *   5. validation/   passes the result, or says where it failed
 *
 * scene/ holds what is prepared once for a scene, road/ the rules and types that every stage shares, and
 * spots/ where players stand and what they see. lap_solver.c repeats steps 3 to 5 to mend local failures.
 * When that does not help, attempts.c starts over with fewer set pieces, and given_lap.c or automatic_lap.c
 * with other checkpoints, until the request's budget of work is spent. This file scales a request to its
 * gauge and back. docs/tracks.md has the method. */
#include "server/games/race/planner.h"

#include <pthread.h>

#include "common/base/memory.h"
#include "server/games/race/automatic_lap.h"
#include "server/games/race/checkpoints/checkpoints.h"
#include "server/games/race/given_lap.h"
#include "server/games/race/road/rules.h"
#include "server/games/race/road/start_line.h"
#include "server/games/race/scene/scaling.h"
#include "server/games/race/space_trial.h"
#include "server/games/race/spots/spots.h"
#include "server/games/race/stunts/wishes.h"
#include "server/games/race/validation/validator.h"

#define LEAST_CLEARING 1.5f /* the side of a square that holds a track */
#define LARGEST_ROOM 150.0f /* square metres of floor; a larger one has longer laps, and gets more work */
#define MOST_EXTRA_WORK 4.0f
#define LEAST_STUNT_SIGHT 0.8f

enum {
    FRESH_WORK = 380 * WORK_MILLISECOND,
    PREVIEW_WORK = 160 * WORK_MILLISECOND, /* the hand has moved on by then */
};

/* Most scenes are only ever planned in at one gauge, and the narrow one's grid costs the most. */
typedef struct {
    pthread_mutex_t lock;
    bool is_built, has_vantages;
    scaled_scene scaled;
    vantages vantages;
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
            vantages_free(&planner->scaled_scenes[gauge].vantages);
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

static const vantages *vantages_for(const planner *planner, road_gauge gauge) {
    const scaled_scene *scaled = scaled_scene_for(planner, gauge);
    lazy_scaled_scene *wanted = &planner->scaled_scenes[gauge];
    pthread_mutex_lock(&wanted->lock);
    if (!wanted->has_vantages) {
        wanted->vantages = vantages_build(scaled);
        wanted->has_vantages = true;
    }
    pthread_mutex_unlock(&wanted->lock);
    return &wanted->vantages;
}

bool planner_scene_is_bulky(const scene *scene) {
    return prepared_scene_is_bulky(scene);
}

void planner_prepare(const planner *planner, road_gauge gauge) {
    scaled_scene_for(planner, gauge);
}

static bool refuse_for_space(const scaled_scene *scaled, layout_refusal *refusal) {
    double side = (double)(scaled->scale * LEAST_CLEARING);
    return refuse_at(
        refusal, REFUSAL_NO_SPACE, NO_MARKER, (vec3){0},
        "there is no space for a track in this scene; clear about %.1f by %.1f m, %sor shrink the "
        "keep-out zones",
        side, side, scaled->scale > gauge_scale(GAUGE_NARROW) ? "choose smaller cars, " : "");
}

/* Those that the previous track left out, and that nobody has touched since. */
static uint32_t still_left_out(const plan *previous, const layout *given) {
    uint32_t skipped = plan_skipped(previous);
    uint32_t still = 0;
    for (uint32_t old = 0; old < previous->layout.marker_count; old++) {
        for (uint32_t i = 0; skipped >> old & 1U && i < given->marker_count && i < LAYOUT_MAX_MARKERS; i++) {
            still |= (uint32_t)(vec3_distance(previous->layout.markers[old], given->markers[i]) == 0.0f) << i;
        }
    }
    return still;
}

static bool plan_given(plan_context *context, const plan_request *request, plan *made,
                       layout_refusal *refusal) {
    plan previous = {0};
    uint32_t left_out = 0;
    if (request->previous) {
        const plan *real = request->previous;
        float factor = 1 / context->scaled->scale;
        previous = (plan){.track = track_copy(&real->track),
                          .layout = layout_scaled(layout_without(&real->layout, plan_skipped(real)), factor),
                          .gauge = real->gauge};
        track_scale(&previous.track, factor);
        left_out = still_left_out(real, &request->layout);
    }
    leniency markers = {
        .given = made->layout, .left_out = left_out, .needs_all = request->needs_every_checkpoint};
    const plan *before = request->previous ? &previous : NULL;
    bool is_planned = request->is_lenient ? given_lap_lenient(context, before, &markers, made, refusal)
                                          : given_lap_strict(context, before, made, refusal);
    track_free(&previous.track);
    return is_planned;
}

static audience_size audience_of(const plan_request *request) {
    return (audience_size){request->players,
                           request->players > request->least_spots ? request->players : request->least_spots};
}

static bool plan_automatic(const planner *planner, plan_context *context, const plan_request *request,
                           plan *made) {
    audience_size size = audience_of(request);
    made->layout = layout_without(&made->layout, 0); /* no wish outlives its checkpoint */
    return size.players > 0
               ? automatic_lap_for_players(context, vantages_for(planner, made->gauge), size, made)
               : automatic_lap(context, made);
}

/* The plan comes out in the scaled scene. */
static bool plan_in_model(const planner *planner, const plan_request *request, int64_t work, plan *made,
                          layout_refusal *refusal) {
    const scaled_scene *scaled = scaled_scene_for(planner, request->gauge);
    *made = (plan){.layout = layout_scaled(request->layout, 1 / scaled->scale), .gauge = request->gauge};
    if (scaled->voxels.main_region == NO_REGION) {
        return refuse_for_space(scaled, refusal);
    }
    float extra =
        float_clamp(scene_floor_area(planner->prepared.scene) / LARGEST_ROOM, 1.0f, MOST_EXTRA_WORK);
    plan_context *context = plan_context_create(scaled, &made->layout, (int64_t)((float)work * extra));
    bool is_planned = made->layout.marker_count > 0 ? plan_given(context, request, made, refusal)
                                                    : plan_automatic(planner, context, request, made) ||
                                                          refuse_for_space(scaled, refusal);
    if (is_planned) {
        made->track.start_point = start_line_choose(&made->track);
    }
    plan_context_free(context);
    return is_planned;
}

/* Scaling there and back may change a last bit, and a checkpoint that was not moved has to keep every one. */
static vec3 in_metres(vec3 point, const layout *given, uint32_t marker, float scale) {
    bool is_given = marker < given->marker_count && marker < LAYOUT_MAX_MARKERS &&
                    vec3_distance(point, vec3_scale(given->markers[marker], 1 / scale)) == 0.0f;
    return is_given ? given->markers[marker] : vec3_scale(point, scale);
}

static bool plan_in_style(const planner *planner, const plan_request *request, plan *made,
                          layout_refusal *refusal) {
    const layout *given = &request->layout;
    bool is_preview = request->previous && given->marker_count > 0;
    if (!plan_in_model(planner, request, is_preview ? PREVIEW_WORK : FRESH_WORK, made, refusal)) {
        bool has_place = refusal->marker != NO_MARKER && refusal->kind != REFUSAL_NOT_A_NUMBER;
        refusal->position = has_place ? given->markers[refusal->marker] : (vec3){0};
        return false;
    }
    float scale = gauge_scale(request->gauge);
    for (uint32_t i = 0; i < LAYOUT_MAX_MARKERS; i++) {
        made->layout.markers[i] = in_metres(made->layout.markers[i], given, i, scale);
    }
    track_scale(&made->track, scale);
    track_snap(&made->track);
    if (request->players > 0) {
        made->spots = is_preview ? request->previous->spots : made->spots;
        planner_find_spots(planner, audience_of(request).spots, made);
    }
    return true;
}

static bool serves(const plan *plan, uint32_t players) {
    return players == 0 || driver_spots_worth(&plan->spots, players) >= (float)players + LEAST_STUNT_SIGHT;
}

/* Stunts must never cost a room its track, or a player a spot with a view. Through given checkpoints,
 * attempts.c sees to that. An automatic track that falls short is planned again as a plain one. */
bool planner_plan(const planner *planner, const plan_request *request, plan *made, layout_refusal *refusal) {
    bool is_planned = plan_in_style(planner, request, made, refusal);
    if (request->layout.marker_count > 0 || !style_of(request->layout.style)->has_stunts ||
        (is_planned && serves(made, request->players))) {
        return is_planned;
    }
    plan_request plainly = *request;
    plainly.layout.style = STYLE_FLOWING;
    plan plain;
    if (plan_in_style(planner, &plainly, &plain, refusal) &&
        (!is_planned || driver_spots_worth(&plain.spots, request->players) >
                            driver_spots_worth(&made->spots, request->players))) {
        track_free(&made->track);
        *made = plain;
        made->layout.style = request->layout.style;
        return true;
    }
    track_free(&plain.track);
    return is_planned;
}

void planner_find_spots(const planner *planner, uint32_t players, plan *plan) {
    road road = road_build(&plan->track);
    lap_sight lap = lap_sight_create(&planner->prepared, &road);
    plan->spots = spots_choose(&vantages_for(planner, plan->gauge)->floor, &lap, &plan->spots, players);
    lap_sight_free(&lap);
    road_free(&road);
}

static vec3 gate_position(const track *track, uint32_t gate) {
    uint32_t count = track->point_count;
    uint32_t point = track->gates[gate];
    vec3 sides = vec3_add(track->points[(point + count - 1) % count].position,
                          track->points[(point + 1) % count].position);
    return vec3_scale(vec3_add_scaled(sides, 4.0f, track->points[point].position), 1.0f / 6);
}

uint32_t plan_skipped(const plan *plan) {
    const layout *layout = &plan->layout;
    float reach = gauge_scale(plan->gauge) * RULE_CHECKPOINT_REACH;
    uint32_t skipped = 0;
    for (uint32_t i = 0, gate = 0; i < layout->marker_count; i++) {
        uint32_t gates_left = plan->track.gate_count - gate;
        bool is_passed =
            gates_left > 0 && (layout->marker_count - i <= gates_left ||
                               vec3_distance(layout->markers[i], gate_position(&plan->track, gate)) <= reach);
        gate += is_passed;
        skipped |= (uint32_t)!is_passed << i;
    }
    return skipped;
}

uint32_t plan_unmet(const plan *plan) {
    uint32_t skipped = plan_skipped(plan);
    layout used = layout_without(&plan->layout, skipped);
    uint32_t unmet_of_used = wishes_unmet(&used, &plan->track, gauge_scale(plan->gauge));
    uint32_t unmet = 0;
    for (uint32_t i = 0, next = 0; i < plan->layout.marker_count; i++) {
        unmet |= skipped >> i & 1U ? 0 : (unmet_of_used >> next++ & 1U) << i;
    }
    return unmet;
}

bool planner_accepts(const planner *planner, const plan *plan) {
    layout used = layout_without(&plan->layout, plan_skipped(plan));
    return plan->track.gate_count == used.marker_count &&
           validate_track(&planner->prepared, gauge_scale(plan->gauge), &used, &plan->track).kind ==
               FAULT_NONE;
}

road_gauge planner_broadest_gauge(const planner *planner) {
    if (space_holds_a_lap(scaled_scene_for(planner, GAUGE_BROAD))) {
        return GAUGE_BROAD;
    }
    return space_holds_a_lap(scaled_scene_for(planner, GAUGE_STANDARD)) ? GAUGE_STANDARD : GAUGE_NARROW;
}
