/* The pipeline, for each attempt: design (the grid and set pieces), search (the road between them),
 * smoothing, and the validator. An attempt mends its own local failures. When that does not help, the next
 * starts over with a plainer design, until the work that one request may take is spent. docs/tracks.md has
 * the method. */
#include "server/planner/planner.h"

#include "common/base/memory.h"
#include "server/planner/builder.h"
#include "server/planner/checkpoints.h"
#include "server/planner/design.h"
#include "server/planner/preview.h"
#include "server/planner/start_line.h"
#include "server/planner/tour.h"

enum {
    BASE_WORK = 1200000,
    WORK_PER_CHECKPOINT = 60000,
    PREVIEW_PATIENCE = 4,
    DECORATED_ATTEMPTS = 3,
    LEAST_PATIENCE = 4,
    ATTEMPTS_NEEDING_GRID = 2,
    ATTEMPTS_WITH_GRID = 4,
    MAX_TOURS = 24,
};

struct planner {
    site site;
};

planner *planner_create(const scene *scene, reason *why) {
    planner *created = memory_new(1, sizeof *created);
    if (!site_build(&created->site, scene, why)) {
        planner_free(created);
        return NULL;
    }
    return created;
}

void planner_free(planner *planner) {
    if (planner) {
        site_free(&planner->site);
        free(planner);
    }
}

static void begin_lap(job *job, layout seats) {
    for (uint32_t i = 0; i < seats.marker_count; i++) {
        seats.markers[i] = checkpoint_seat(job->site, seats.markers[i]);
    }
    lap_clear(&job->lap);
    lap_begin(&job->lap, &seats);
    job->troubles.count = 0;
    aims_reseed(&job->aims, &job->rng);
}

/* First by bending the previous road, which follows a hand smoothly, and then by searching for what changed.
 */
static bool plan_from_previous(job *job, const plan *previous, plan *plan) {
    const layout *layout = &plan->layout;
    if (!previous || previous->layout.seed != layout->seed || previous->layout.style != layout->style) {
        return false;
    }
    setback setback;
    begin_lap(job, *layout);
    if (preview_reuse(&job->lap, layout, previous, true) == job->lap.count &&
        build_lap(job, layout, (build_def){0}, &plan->track, &setback)) {
        return true;
    }
    begin_lap(job, *layout);
    return preview_reuse(&job->lap, layout, previous, false) > 0 &&
           build_lap(job, layout, (build_def){.patience = PREVIEW_PATIENCE}, &plan->track, &setback);
}

static bool attempt(job *job, int number, plan *plan, setback *setback) {
    begin_lap(job, plan->layout);
    if (number < ATTEMPTS_WITH_GRID) {
        design_grid(job);
    }
    design_pieces(job, float_max(1.0f - (float)number / DECORATED_ATTEMPTS, 0.0f));
    build_def def = {
        .patience = LEAST_PATIENCE + (int)plan->layout.marker_count + 2 * number,
        .needs_variety = !job->is_touring && number < ATTEMPTS_WITH_GRID,
        .needs_grid = number < ATTEMPTS_NEEDING_GRID,
    };
    return build_lap(job, &plan->layout, def, &plan->track, setback);
}

static uint32_t nearest_marker(const layout *layout, vec3 point) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < layout->marker_count; i++) {
        if (vec3_distance(layout->markers[i], point) < vec3_distance(layout->markers[nearest], point)) {
            nearest = i;
        }
    }
    return nearest;
}

static bool plan_afresh(job *job, plan *plan, layout_refusal *refusal) {
    const layout *layout = &plan->layout;
    uint32_t blamed = 0;
    for (int number = 0; job->work_left > 0; number++) {
        setback setback = {0};
        if (attempt(job, number, plan, &setback)) {
            return true;
        }
        blamed = nearest_marker(layout, setback.fault.position);
    }
    return refuse_at(
        refusal, REFUSAL_NO_ROUTE, blamed, layout->markers[blamed],
        "no road fits through checkpoint %u; give it more room, or move it further from its neighbours",
        blamed + 1);
}

static bool refuse_for_space(layout_refusal *refusal) {
    return refuse_at(refusal, REFUSAL_NO_SPACE, NO_MARKER, (vec3){0},
                     "there is no space for a track in this scene; clear about 1.5 by 1.5 m, or shrink the "
                     "keep-out zones");
}

static bool plan_tour(job *job, plan *plan, layout_refusal *refusal) {
    for (int number = 0; number < MAX_TOURS && job->work_left > 0; number++) {
        setback setback;
        job->aims = (aims){0};
        float ambition = 1.0f - (float)number / MAX_TOURS;
        if (tour_choose(job, ambition, &plan->layout) && attempt(job, number / 4, plan, &setback)) {
            return true;
        }
    }
    return refuse_for_space(refusal);
}

bool planner_plan(const planner *planner, const plan_request *request, plan *plan, layout_refusal *refusal) {
    const site *site = &planner->site;
    *plan = (__typeof__(*plan)){.layout = request->layout};
    bool is_automatic = request->layout.marker_count == 0;
    if (site->space.main_region == NO_REGION) {
        return refuse_for_space(refusal);
    }
    if (!is_automatic && !checkpoints_settle(site, &plan->layout, refusal)) {
        return false;
    }
    job *work = memory_new(1, sizeof *work);
    work->site = site;
    work->is_touring = is_automatic;
    work->style = style_of(plan->layout.style);
    work->rng = rng_seeded(plan->layout.seed);
    work->work_left = BASE_WORK + WORK_PER_CHECKPOINT * (int64_t)plan->layout.marker_count;
    work->guide = guide_create(&site->space);
    bool planned =
        is_automatic ? plan_tour(work, plan, refusal)
                     : plan_from_previous(work, request->previous, plan) || plan_afresh(work, plan, refusal);
    if (planned) {
        plan->track.start_point = start_line_choose(&plan->track);
    }
    lap_clear(&work->lap);
    lap_clear(&work->spare_lap);
    crowd_free(&work->crowd);
    guide_free(&work->guide);
    free(work);
    return planned;
}
