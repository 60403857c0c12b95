#include "tests/support/test_city.h"

#include "common/base/memory.h"
#include "server/games/city/generator.h"
#include "tests/support/check.h"

const char TEST_TOWN[] = "+----X-----X----+\n"
                         "|....|.....|....|\n"
                         "|....|.....|....|\n"
                         "|....|.....|....|\n"
                         "Y----A-----L----Y---D\n"
                         "|....|.....|....|\n"
                         "|....|.....|....|\n"
                         "|....|.....|....|\n"
                         "+----X-----X----+\n"
                         ".....|\n"
                         ".....G\n";

static city_tile_kind kind_of(char letter) {
    const char *letters = "DGAXYL";
    const char *found = strchr(letters, letter);
    if (found) {
        return (city_tile_kind)(TILE_DEAD_END + (found - letters));
    }
    return strchr("-|+", letter) ? TILE_STREET : TILE_LOT;
}

city_plan plan_of_drawing(const char *drawing) {
    city_plan plan = {.tile_size = 0.16f, .columns = 2, .rows = 2};
    for (const char *line = drawing; *line; line += strcspn(line, "\n") + 1, plan.rows++) {
        plan.columns = (uint32_t)int_max((int)plan.columns, (int)strcspn(line, "\n") + 2);
    }
    int tile = (int)plan.columns + 1;
    for (const char *letter = drawing; *letter; letter++, tile++) {
        if (*letter == '\n') {
            tile += (int)plan.columns - tile % (int)plan.columns;
            continue;
        }
        plan.tiles[tile].kind = (uint8_t)kind_of(*letter);
        for (int way = *letter == '|'; way < CITY_WAYS && strchr("-|", *letter); way += 2) {
            plan.tiles[tile].arms |= (uint8_t)(1U << way);
            plan.tiles[city_neighbour(&plan, tile, way)].arms |= (uint8_t)(1U << way_back(way));
        }
    }
    return plan;
}

test_city *test_city_begin(test_city_def def) {
    test_city *city = memory_new(1, sizeof *city);
    reason why = {0};
    if (def.scene) {
        city->world = town_build(def.scene, def.seed, &why);
    } else {
        city_plan plan = plan_of_drawing(def.drawing ? def.drawing : TEST_TOWN);
        city_tuning tuning = city_default_tuning();
        plan.seed = def.seed;
        city->world = city_world_create(&plan, &tuning, &why);
    }
    require(city->world, "%s", why.text);
    city->town = city_world_of(city->world);
    game_setup setup = {.seats = def.seats,
                        .goal = def.goal > 0 ? def.goal : 3,
                        .seed = def.seed,
                        .options.values[CITY_OPTION_CARS] = def.cars};
    city_game.start(city->world, (game_state *)&city->state, &setup);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        city->pilots[seat].skill = def.skill;
    }
    return city;
}

void test_city_free(test_city *city) {
    city_game.free_world(city->world);
    free(city);
}

void test_city_command(test_city *city, game_command command) {
    city->frame.commands[city->frame.command_count++] = command;
}

void test_city_step(test_city *city, uint32_t ticks) {
    game_state *state = (game_state *)&city->state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (seats_contain(city->piloted, seat)) {
                city->frame.inputs[seat] = city_game.pilot(city->world, state, seat, &city->pilots[seat]);
            }
        }
        city_game.step(city->world, state, &city->frame);
        city->frame.command_count = 0;
    }
}

game_stage test_city_stage(const test_city *city) {
    return city_game.stage(city->world, (const game_state *)&city->state);
}

game_standing test_city_standing(const test_city *city, int seat) {
    game_standing standings[MAX_SEATS];
    city_game.standings(city->world, (const game_state *)&city->state, standings);
    return standings[seat];
}

void test_city_show(test_city *city, traffic_judge *judge, float seconds) {
    for (uint32_t tick = 0; tick < city_ticks(seconds); tick += JUDGE_TICKS) {
        test_city_step(city, JUDGE_TICKS);
        traffic_judge_watch(judge, &city->state);
    }
}

traffic_verdict test_city_judge(test_city *city, float seconds) {
    traffic_judge *judge = traffic_judge_create(city->town);
    test_city_show(city, judge, seconds);
    return traffic_judge_finish(judge);
}
