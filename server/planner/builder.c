/* Rip up and retry. A section that cannot be found has the sections in its way lifted, and goes before them.
 * A place where smoothing fails becomes dearer to search, and the road through it is found again. */
#include "server/planner/builder.h"

#include "server/planner/polish.h"
#include "server/planner/routing.h"

#define JOINT_REACH 0.45f /* a fault this near the end of a section is also the next one's */

static bool has_lost_grid(const job *job, const build_def *def) {
    return def->needs_grid && lap_count_of(&job->lap, SECTION_GRID) == 0;
}

static void make_way_for(job *job, int index) {
    lap *lap = &job->lap;
    routing_blame(job, index);
    routing_blame(job, index + 1);
    int failures = ++lap->sections[index].failures;
    routing_lift(lap, index - 1, failures);
    routing_lift(lap, index + 1, failures);
    lap_tidy(lap);
}

static void lift_around(job *job, int index, vec3 place) {
    lap *lap = &job->lap;
    int failures = ++lap->sections[index].failures;
    if (vec3_distance(place, lap->sections[index].start) < JOINT_REACH) {
        routing_blame(job, index);
        routing_lift(lap, index - 1, failures);
    }
    if (vec3_distance(place, lap_section(lap, index + 1)->start) < JOINT_REACH) {
        routing_blame(job, index + 1);
        routing_lift(lap, index + 1, failures);
    }
    lap_lift(lap, index);
}

static void learn(job *job, const setback *setback) {
    lap *lap = &job->lap;
    troubles_add(&job->troubles, setback->fault.position);
    section_kind kind = lap->sections[setback->section].kind;
    if (kind == SECTION_KEPT || kind == SECTION_GRID) {
        lift_around(job, setback->other_section, setback->fault.other_position);
    } else {
        lift_around(job, setback->section, setback->fault.position);
    }
    lap_tidy(lap);
}

/* Mends each failed search, as long as patience and work last. */
static bool lay_all(job *job, build_def *def, setback *last) {
    for (int failed = routing_complete(job, false); failed != ALL_LAID;
         failed = routing_complete(job, false)) {
        fault unfound = {FAULT_NONE, job->lap.sections[failed].start,
                         lap_section(&job->lap, failed + 1)->start};
        *last = (setback){unfound, failed, failed};
        if (def->patience-- <= 0 || job->work_left <= 0) {
            return false;
        }
        make_way_for(job, failed);
        if (has_lost_grid(job, def)) {
            return false;
        }
    }
    return true;
}

bool build_lap(job *job, const layout *layout, build_def def, track *track, setback *setback) {
    def.needs_grid &= lap_count_of(&job->lap, SECTION_GRID) > 0;
    for (bool is_first = true; lay_all(job, &def, setback); is_first = false) {
        if (is_first) {
            polish_untangle(job);
            polish_vary(job, def.least_pieces);
        }
        if (smooth_lap(job, layout, track, setback)) {
            return true;
        }
        if (def.patience-- <= 0) {
            break;
        }
        learn(job, setback);
        if (has_lost_grid(job, &def)) {
            break;
        }
    }
    return false;
}
