#include "server/games/builders.h"

#include "common/base/memory.h"
#include "common/games/city/city.h"
#include "common/games/curveball/curveball.h"
#include "common/games/race/race.h"
#include "server/games/city/generator.h"
#include "server/games/maze/generator.h"
#include "server/games/sketch.h"

static game_world *build_race(const build_request *request, layout *built, layout_refusal *refusal) {
    race_class car_class = (race_class)request->options.values[RACE_OPTION_CLASS];
    plan previous = {.layout = request->previous_layout};
    plan_request wanted = {.layout = request->layout, .gauge = race_class_gauge(car_class)};
    if (request->previous) {
        previous.track = race_world_of(request->previous)->track;
        previous.gauge = race_class_gauge(race_world_of(request->previous)->car_class);
        wanted.previous = &previous;
    }
    plan plan = {0};
    if (!planner_plan(request->place->planner, &wanted, &plan, refusal)) {
        return NULL;
    }
    race_handling handling = race_class_handling(car_class);
    game_world *world = race_world_create_within(&plan.track, &handling,
                                                 race_class_for_gauge(request->place->broadest_gauge));
    *built = plan.layout;
    track_free(&plan.track);
    return world;
}

static bool can_keep_race(const build_request *request, const game_world *world) {
    const race_world *race = race_world_of(world);
    const plan kept = {race->track, request->layout, race_class_gauge(race->car_class)};
    return (int32_t)race->car_class == request->options.values[RACE_OPTION_CLASS] &&
           planner_accepts(request->place->planner, &kept);
}

static game_world *build_city(const build_request *request, layout *built, layout_refusal *refusal) {
    *built = (layout){.seed = request->layout.seed};
    *refusal = (layout_refusal){.kind = REFUSAL_NO_SPACE, .marker = NO_MARKER};
    return town_build(&request->place->scene, built->seed, &refusal->why);
}

static game_world *build_court(const build_request *request, layout *built, layout_refusal *refusal) {
    (void)refusal;
    *built = (layout){0};
    court court = court_default((court_speed)request->options.values[CURVEBALL_OPTION_SPEED]);
    return court_world_create(&court);
}

static game_world *build_maze(const build_request *request, layout *built, layout_refusal *refusal) {
    *built = request->layout;
    int difficulty = int_clamp(request->options.values[MAZE_OPTION_DIFFICULTY], MAZE_EASY, MAZE_EXPERT);
    return maze_build(&request->place->scene, built, (maze_difficulty)difficulty, refusal);
}

static const world_builder builders[] = {
    {&race_game, .build = build_race, .can_keep = can_keep_race, .sketch = sketch_race},
    {&curveball_game, .build = build_court},
    {&city_game, .build = build_city, .sketch = sketch_city},
    {&maze_game, .build = build_maze, .sketch = sketch_maze},
};

const world_builder *builder_for(const game *game) {
    for (size_t i = 0; i < COUNT_OF(builders); i++) {
        if (builders[i].game == game) {
            return &builders[i];
        }
    }
    return NULL;
}
