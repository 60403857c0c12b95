/* Prints a hash of each of some tracks and its spots, for comparing one build's planner with another's. */
#include <inttypes.h>
#include <stdio.h>

#include "common/base/hash.h"
#include "server/games/race/planner.h"
#include "tests/support/random_rooms.h"

enum { ROOMS = 3, PLAYERS = 3, CHECKPOINTS = 5 };

static bool print_plan(const planner *planner, const plan_request *request) {
    plan plan;
    layout_refusal refusal;
    if (!planner_plan(planner, request, &plan, &refusal)) {
        fprintf(stderr, "%s\n", refusal.why.text);
        return false;
    }
    printf("room %" PRIu32 ", style %d, %" PRIu32 " checkpoints given: %016" PRIx64 " %016" PRIx64 "\n",
           request->layout.seed, (int)request->layout.style, request->layout.marker_count,
           hash_bytes(plan.track.points, plan.track.point_count * sizeof *plan.track.points),
           hash_bytes(plan.spots.places, plan.spots.count * sizeof *plan.spots.places));
    track_free(&plan.track);
    return true;
}

/* An automatic stunt track for players, and then one through careless checkpoints. */
static bool print_plans_in(const scene *room, uint32_t seed) {
    reason why = {0};
    planner *planner = planner_create(room, &why);
    rng rng = rng_seeded(seed);
    const plan_request automatic = {.layout = {.seed = seed, .style = STYLE_STUNT}, .players = PLAYERS};
    plan_request given = {.layout = random_layout(room, CHECKPOINTS, &rng), .is_lenient = true};
    given.layout.seed = seed;
    given.layout.style = (layout_style)(seed % STYLE_COUNT);
    given.gauge = (road_gauge)(seed % GAUGE_COUNT);
    bool are_planned = planner && print_plan(planner, &automatic) && print_plan(planner, &given);
    planner_free(planner);
    return are_planned;
}

int main(void) {
    bool are_planned = true;
    for (uint32_t seed = 0; seed < ROOMS && are_planned; seed++) {
        scene room = random_room(seed);
        are_planned = print_plans_in(&room, seed);
        scene_free(&room);
    }
    return are_planned ? 0 : 1;
}
