/* A town with no server: its world, its state and the frame that the next tick will get. */
#pragma once

#include "common/games/city/city.h"
#include "common/scene/scene.h"
#include "tests/support/traffic_judge.h"

typedef struct {
    game_world *world;
    const city_world *town;
    city_state state;
    game_frame frame; /* its inputs are held, and its commands used once */
    game_pilot pilots[MAX_SEATS];
    uint32_t piloted; /* a bit for each seat that the computer drives */
} test_city;

typedef struct {
    /* One of these. A drawing has a row on each line: see `plan_of_drawing`. */
    const scene *scene;
    const char *drawing;

    uint32_t seed;
    uint32_t seats;
    uint32_t goal; /* 0 means 3 */
    int32_t cars;
    game_skill skill;
} test_city_def;

/* Streets are - | and + for a bend; junctions are A (all-way stop), L (lights), and X or Y (the main road's
 * axis); ends are D (dead end) and G (garage); anything else is a lot. A border is added. */
city_plan plan_of_drawing(const char *drawing);

/* With every kind of tile. */
extern const char TEST_TOWN[];

test_city *test_city_begin(test_city_def def);
void test_city_free(test_city *city);

void test_city_command(test_city *city, game_command command);
void test_city_step(test_city *city, uint32_t ticks);
game_stage test_city_stage(const test_city *city);
game_standing test_city_standing(const test_city *city, int seat);

/* Steps for so long with a judge watching. */
void test_city_show(test_city *city, traffic_judge *judge, float seconds);
traffic_verdict test_city_judge(test_city *city, float seconds);
