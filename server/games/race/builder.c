/* The race, as rooms build it: the planner's track, with the room's class of car. */

#include "server/games/builder.h"
#include "common/base/memory.h"
#include "common/games/race/race.h"
#include "server/games/race/planner.h"
#include "server/games/ribbon.h"

typedef struct {
    planner *planner;
    road_gauge broadest_gauge;
} race_preparation;

static void *prepare(const scene *scene, reason *why) {
    planner *planner = planner_create(scene, why);
    if (!planner) {
        return NULL;
    }
    const race_preparation prepared = {planner, planner_broadest_gauge(planner)};
    return memory_copy(&prepared, 1, sizeof prepared);
}

static void free_prepared(void *prepared) {
    planner_free(((race_preparation *)prepared)->planner);
    free(prepared);
}

static game_world *build(const build_request *request, layout *built, layout_refusal *refusal) {
    const race_preparation *prepared = request->prepared;
    race_class car_class = (race_class)request->options.values[RACE_OPTION_CLASS];
    plan previous = {.layout = request->previous_layout};
    plan_request wanted = {.layout = request->layout, .gauge = race_class_gauge(car_class)};
    if (request->previous) {
        previous.track = race_world_of(request->previous)->track;
        previous.gauge = race_class_gauge(race_world_of(request->previous)->car_class);
        wanted.previous = &previous;
    }
    plan plan = {0};
    if (!planner_plan(prepared->planner, &wanted, &plan, refusal)) {
        return NULL;
    }
    race_handling handling = race_class_handling(car_class);
    game_world *world =
        race_world_create_within(&plan.track, &handling, race_class_for_gauge(prepared->broadest_gauge));
    *built = plan.layout;
    track_free(&plan.track);
    return world;
}

static bool can_keep(const build_request *request, const game_world *world) {
    const race_preparation *prepared = request->prepared;
    const race_world *race = race_world_of(world);
    const plan kept = {race->track, request->layout, race_class_gauge(race->car_class)};
    return (int32_t)race->car_class == request->options.values[RACE_OPTION_CLASS] &&
           planner_accepts(prepared->planner, &kept);
}

static void sketch(const game_world *world, cJSON *ribbons) {
    enum { MOST_POINTS = 600, LEAST_STRIDE = 3 };
    const road *road = &race_world_of(world)->road;
    uint32_t stride = (uint32_t)int_max(LEAST_STRIDE, (int)road->count / MOST_POINTS + 1);
    cJSON *ribbon = ribbon_add(ribbons);
    for (uint32_t i = 0; i < road->count + stride; i += stride) {
        const road_sample *sample = &road->samples[i < road->count ? i : 0];
        ribbon_add_point(ribbon, sample->position, sample->width);
    }
}

const world_builder race_builder = {
    .prepare = prepare,
    .free_prepared = free_prepared,
    .is_bulky = planner_scene_is_bulky,
    .build = build,
    .can_keep = can_keep,
    .sketch = sketch,
};
