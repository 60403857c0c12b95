#include "tests/support/test_maze.h"

#include <ctype.h>

#include "server/games/maze/generator.h"
#include "tests/support/check.h"
#include "tests/support/random_rooms.h"

maze_design maze_of_picture(const char *const *rows, int row_count) {
    maze_design design = {.tuning = MAZE_DEFAULT_TUNING};
    maze_grid *grid = &design.grid;
    *grid =
        (maze_grid){.columns = (uint32_t)(strlen(rows[0]) + 1) / 2, .rows = (uint32_t)(row_count + 1) / 2};
    design.area =
        (maze_area){.east = {1, 0}, .size = {0.1f * (float)grid->columns, 0.1f * (float)grid->rows}};
    uint32_t shown = 0;
    for (uint32_t y = 0; y < (uint32_t)row_count; y++) {
        for (uint32_t x = 0; rows[y][x]; x++) {
            uint32_t cell = y / 2 * grid->columns + x / 2;
            char mark = rows[y][x];
            if (mark == '-' || mark == '|') {
                maze_join(grid, cell, mark == '-' ? MAZE_EAST : MAZE_SOUTH);
            } else if (mark == 'o') {
                design.coins[design.coin_count++] = cell;
            } else if (isdigit((unsigned char)mark)) {
                design.starts[mark - '0'] = cell;
                shown++;
            }
        }
    }
    for (; shown < MAX_SEATS; shown++) {
        design.starts[shown] = design.starts[0];
    }
    return design;
}

game_world *sample_maze(maze_difficulty difficulty, uint32_t seed) {
    scene room = bare_room(3, 2);
    layout_refusal refusal;
    game_world *world = maze_build(&room, &(layout){.seed = seed}, difficulty, &refusal);
    require(world, "%s", refusal.why.text);
    scene_free(&room);
    return world;
}

test_maze test_maze_start(game_world *world, uint32_t seats, uint32_t seed) {
    test_maze match = {.world = world};
    maze_game.start(world, (game_state *)&match.state,
                    &(game_setup){.seats = seats, .goal = 1, .seed = seed});
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        match.pilots[seat].rng = rng_seeded(seed * MAX_SEATS + seat);
    }
    test_maze_run(&match, MAZE_COUNTDOWN_TICKS);
    return match;
}

void test_maze_run(test_maze *match, int ticks) {
    game_state *state = (game_state *)&match->state;
    for (int tick = 0; tick < ticks; tick++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (seats_contain(match->piloted, seat)) {
                match->frame.inputs[seat] = maze_game.pilot(match->world, state, seat, &match->pilots[seat]);
            }
        }
        maze_game.step(match->world, state, &match->frame);
        match->frame.command_count = 0;
        require(maze_game.state_is_sound(match->world, state), "unsound at tick %u", match->state.tick);
    }
}

void test_maze_finish(test_maze *match) {
    while (maze_game.stage(match->world, (game_state *)&match->state) != STAGE_OVER) {
        test_maze_run(match, 1);
    }
}

game_standing test_maze_standing(const test_maze *match, int seat) {
    game_standing standings[MAX_SEATS];
    maze_game.standings(match->world, (const game_state *)&match->state, standings);
    return standings[seat];
}
