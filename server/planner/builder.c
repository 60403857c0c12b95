/* Rip up and retry. A section that cannot be found has the sections in its way lifted, and goes before them.
 * A place where smoothing fails becomes dearer to search, and the road through it is found again. */
#include "server/planner/builder.h"

#include "server/planner/search.h"

#define BLAME 0.8f        /* metres of road */
#define JOINT_REACH 0.45f /* a fault this near the end of a section is also the next one's */

/* Of the sections that are not laid, the one that has failed most, or has the most confined end; or -1. */
static int next_to_search(job *job) {
    aiming aiming = job_aiming(job);
    int next = -1;
    float hardest = -1.0f;
    for (int i = 0; i < job->lap.count; i++) {
        if (job->lap.sections[i].count == 0) {
            float hardship = (float)job->lap.sections[i].failures +
                             float_max(aims_confinement(&aiming, i), aims_confinement(&aiming, i + 1));
            next = hardship > hardest ? i : next;
            hardest = float_max(hardest, hardship);
        }
    }
    return next;
}

/* The grid and the road of a previous track are worth a second try before they are given up. */
static void lift_neighbour(lap *lap, int index, int failures) {
    section_kind kind = lap_section(lap, index)->kind;
    if (failures > 1 || (kind != SECTION_GRID && kind != SECTION_KEPT)) {
        lap_lift(lap, index);
    }
}

static bool passes_near(const lap *lap, int index, vec3 point) {
    for (uint32_t i = 0; i < lap->sections[index].count; i++) {
        if (vec3_distance(lap_position(lap, index, i), point) < JOINT_REACH + MOVE_LENGTH) {
            return true;
        }
    }
    return false;
}

/* Blames the direction at the start of a section, if that has been fixed. */
static void blame_joint(job *job, int index) {
    const section *before = lap_section(&job->lap, index - 1);
    const section *after = lap_section(&job->lap, index);
    if (before->count || after->count) {
        aims_blame(&job->aims, after->marker, (before->count ? before->exit : after->entry).direction, BLAME);
    }
}

static void make_way_for(job *job, int index) {
    lap *lap = &job->lap;
    blame_joint(job, index);
    blame_joint(job, index + 1);
    int failures = ++lap->sections[index].failures;
    vec3 start = lap->sections[index].start;
    vec3 end = lap_section(lap, index + 1)->start;
    for (int i = 0; i < lap->count; i++) {
        bool is_beside = i == lap_index(lap, index - 1) || i == lap_index(lap, index + 1);
        if (is_beside || (failures > 1 && (passes_near(lap, i, start) || passes_near(lap, i, end)))) {
            lift_neighbour(lap, i, failures);
        }
    }
    lap_tidy(lap);
}

static void lift_around(job *job, int index, vec3 place) {
    lap *lap = &job->lap;
    int failures = ++lap->sections[index].failures;
    if (vec3_distance(place, lap->sections[index].start) < JOINT_REACH) {
        blame_joint(job, index);
        lift_neighbour(lap, index - 1, failures);
    }
    if (vec3_distance(place, lap_section(lap, index + 1)->start) < JOINT_REACH) {
        blame_joint(job, index + 1);
        lift_neighbour(lap, index + 1, failures);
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

bool build_lap(job *job, const layout *layout, int patience, track *track, setback *setback) {
    while (job->work_left > 0) {
        int next = next_to_search(job);
        if (next >= 0 && search_section(job, next)) {
            continue;
        }
        if (next >= 0) {
            setback->section = setback->other_section = next;
            setback->fault =
                (fault){FAULT_NONE, job->lap.sections[next].start, lap_section(&job->lap, next + 1)->start};
        } else if (smooth_lap(job, layout, track, setback)) {
            return true;
        }
        if (patience-- == 0) {
            break;
        }
        if (next >= 0) {
            make_way_for(job, next);
        } else {
            learn(job, setback);
        }
    }
    return false;
}
