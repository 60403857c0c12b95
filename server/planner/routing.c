#include "server/planner/routing.h"

#include "server/planner/search.h"

#define BLAME 0.8f /* metres of road */

static int hardest_unlaid(job *job) {
    aiming aiming = job_aiming(job);
    int next = ALL_LAID;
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

int routing_complete(job *job, bool is_optional) {
    int next = hardest_unlaid(job);
    while (next != ALL_LAID && job->work_left > 0 && search_section(job, next, is_optional)) {
        next = hardest_unlaid(job);
    }
    return next;
}

void routing_blame(job *job, int index) {
    const section *before = lap_section(&job->lap, index - 1);
    const section *after = lap_section(&job->lap, index);
    if (before->count || after->count) {
        aims_blame(&job->aims, after->marker, (before->count ? before->exit : after->entry).direction, BLAME);
    }
}

void routing_lift(lap *lap, int index, int neighbours_failures) {
    section_kind kind = lap_section(lap, index)->kind;
    if (neighbours_failures > 1 || (kind != SECTION_GRID && kind != SECTION_KEPT)) {
        lap_lift(lap, index);
    }
}
