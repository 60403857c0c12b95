/* The race, as rooms build it: the planner's track, with the room's class of car. */

#include "server/games/builder.h"
#include "common/base/memory.h"
#include "common/games/race/race.h"
#include "server/games/race/planner.h"
#include "server/games/ribbon.h"

#define ROOMY_FLOOR 15.0f /* square metres */

enum { USUAL_GROUP = 4 };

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

/* It borrows the track. */
static plan plan_of(const game_world *world, const layout *layout, const driver_spots *spots) {
    const race_world *race = race_world_of(world);
    return (plan){race->track, *layout, race_class_gauge(race->car_class),
                  spots ? *spots : (driver_spots){.count = 0}};
}

/* Where there is floor to spare, a track is made for a usual group, so that it can stay as they arrive. */
static uint32_t least_spots(const build_request *request) {
    return scene_floor_area(request->scene) >= ROOMY_FLOOR ? USUAL_GROUP : 1;
}

static uint32_t players_or(const build_request *request, uint32_t least) {
    return request->spots ? (uint32_t)int_clamp((int)request->players, (int)least, MAX_DRIVER_SPOTS) : 0;
}

static game_world *build(const build_request *request, layout *built, layout_refusal *refusal) {
    const race_preparation *prepared = request->prepared;
    race_class car_class = (race_class)request->options.values[RACE_OPTION_CLASS];
    plan previous = {0};
    plan_request wanted = {.layout = request->layout,
                           .gauge = race_class_gauge(car_class),
                           .is_lenient = true,
                           .needs_every_checkpoint = request->needs_every_marker,
                           .players = players_or(request, 1),
                           .least_spots = least_spots(request)};
    if (request->previous) {
        previous = plan_of(request->previous, &request->previous_layout, request->spots);
        wanted.previous = &previous;
    }
    plan plan = {0};
    if (!planner_plan(prepared->planner, &wanted, &plan, refusal)) {
        return NULL;
    }
    race_handling handling = race_class_handling(car_class);
    game_world *world = race_world_create_within(&plan.track, &handling,
                                                 race_class_for_gauge(prepared->broadest_gauge), true);
    *built = plan.layout;
    if (request->spots) {
        *request->spots = plan.spots;
    }
    track_free(&plan.track);
    return world;
}

static bool can_keep(const build_request *request, const game_world *world) {
    const race_preparation *prepared = request->prepared;
    const race_world *race = race_world_of(world);
    const plan kept = plan_of(world, &request->layout, NULL);
    return (int32_t)race->car_class == request->options.values[RACE_OPTION_CLASS] &&
           planner_accepts(prepared->planner, &kept);
}

static void find_spots(const build_request *request, const game_world *world) {
    const race_preparation *prepared = request->prepared;
    plan found = plan_of(world, &request->layout, NULL);
    planner_find_spots(prepared->planner, players_or(request, least_spots(request)), &found);
    *request->spots = found.spots;
}

static uint32_t skipped(const game_world *world, const layout *layout) {
    const plan built = plan_of(world, layout, NULL);
    return plan_skipped(&built);
}

static uint32_t unmet(const game_world *world, const layout *layout) {
    const plan built = plan_of(world, layout, NULL);
    return plan_unmet(&built);
}

static void read_options(const game_world *world, game_options *options) {
    options->values[RACE_OPTION_CLASS] = (int32_t)race_world_of(world)->car_class;
}

/* A ribbon has every so many samples, and then the first again. NULL past its end. */
static const road_sample *ribbon_sample(const road *road, uint32_t point) {
    enum { MOST_POINTS = 600, LEAST_STRIDE = 3 };
    uint32_t stride = (uint32_t)int_max(LEAST_STRIDE, (int)road->count / MOST_POINTS + 1);
    uint32_t index = point * stride;
    return index < road->count + stride ? &road->samples[index < road->count ? index : 0] : NULL;
}

static void sketch(const game_world *world, cJSON *ribbons) {
    cJSON *ribbon = ribbon_add(ribbons);
    const road_sample *sample = NULL;
    for (uint32_t i = 0; (sample = ribbon_sample(&race_world_of(world)->road, i)); i++) {
        ribbon_add_point(ribbon, sample->position, sample->width);
    }
}

static void name_parts(const game_world *world, cJSON *parts) {
    const road *road = &race_world_of(world)->road;
    const road_sample *sample = NULL;
    for (uint32_t i = 0; road->stunt_count > 0 && (sample = ribbon_sample(road, i)); i++) {
        const char *name = sample->stunt == STUNT_NONE ? "road" : stunt_names[sample->stunt];
        cJSON_AddItemToArray(parts, cJSON_CreateString(sample->is_air ? "air" : name));
    }
}

const world_builder race_builder = {
    .prepare = prepare,
    .free_prepared = free_prepared,
    .is_bulky = planner_scene_is_bulky,
    .build = build,
    .can_keep = can_keep,
    .find_spots = find_spots,
    .skipped = skipped,
    .unmet = unmet,
    .read_options = read_options,
    .sketch = sketch,
    .name_parts = name_parts,
};
