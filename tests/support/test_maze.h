/* A match in a maze, with no server. */
#pragma once

#include "common/games/maze/maze.h"
#include "common/scene/layout.h"

typedef struct {
    game_world *world;
    maze_state state;
    game_frame frame; /* its inputs are held from tick to tick, and its commands used once */
    game_pilot pilots[MAX_SEATS];
    uint32_t piloted; /* a bit for each seat that the computer plays */
} test_maze;

/* Cells of 10 cm, from rows of text in which every other character of every other row is a cell: 'o' is a
 * coin, a digit is that start, and '.' is empty. '-' and '|' are passages. Starts that are not shown are at
 * 0. */
maze_design maze_of_picture(const char *const *rows, int row_count);

/* In a bare room, with corners that the builder chooses. */
game_world *sample_maze(maze_difficulty difficulty, uint32_t seed);

/* Takes the world, and goes through the countdown. Free the world afterwards. */
test_maze test_maze_start(game_world *world, uint32_t seats, uint32_t seed);

/* Requires every state to be sound. */
void test_maze_run(test_maze *match, int ticks);
void test_maze_finish(test_maze *match);

game_standing test_maze_standing(const test_maze *match, int seat);
