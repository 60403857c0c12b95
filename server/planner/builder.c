/* Rip up and retry. A section that cannot be found has the sections in its way lifted, and goes before them.
 * A place where smoothing fails becomes dearer to search, and the road through it is found again. */
#include "server/planner/builder.h"

#include "server/planner/search.h"

#define JOINT_REACH 0.45f /* a fault this near the end of a section is also the next one's */

/* The section that has failed most, of those that are not laid; or -1. */
static int next_to_search(const lap *lap) {
    int next = -1;
    for (int i = 0; i < lap->count; i++) {
        const section *section = &lap->sections[i];
        if (section->count == 0 && (next < 0 || section->failures > lap->sections[next].failures)) {
            next = i;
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

static void make_way_for(lap *lap, int index) {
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

static void lift_around(lap *lap, int index, vec3 place) {
    int failures = ++lap->sections[index].failures;
    if (vec3_distance(place, lap->sections[index].start) < JOINT_REACH) {
        lift_neighbour(lap, index - 1, failures);
    }
    if (vec3_distance(place, lap_section(lap, index + 1)->start) < JOINT_REACH) {
        lift_neighbour(lap, index + 1, failures);
    }
    lap_lift(lap, index);
}

static void learn(job *job, const setback *setback) {
    lap *lap = &job->lap;
    troubles_add(&job->troubles, setback->fault.position);
    section_kind kind = lap->sections[setback->section].kind;
    if (kind == SECTION_KEPT || kind == SECTION_GRID) {
        lift_around(lap, setback->other_section, setback->fault.other_position);
    } else {
        lift_around(lap, setback->section, setback->fault.position);
    }
    lap_tidy(lap);
}

bool build_lap(job *job, const layout *layout, int patience, track *track, setback *setback) {
    while (job->work_left > 0) {
        int next = next_to_search(&job->lap);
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
            make_way_for(&job->lap, next);
        } else {
            learn(job, setback);
        }
    }
    return false;
}
