/* The maze: up to eight small runners, and coins that go to whoever reaches them first. Make a world with
 * `maze_world_create` (world.h) and play it through the table. A view reads world.h and state.h. */
#pragma once

#include "common/games/maze/state.h"

extern const game maze_game;

/* The stick, in the grid's own directions: a client turns it from wherever its player stands. */
typedef enum { MAZE_AXIS_EAST, MAZE_AXIS_SOUTH, MAZE_AXIS_COUNT } maze_axis;

enum { MAZE_AXIS_LIMIT = 63 };

typedef enum {
    MAZE_EVENT_BUMP,   /* into a wall */
    MAZE_EVENT_BEEP,   /* the seconds to go: 3, 2, 1, and 0 for the start; every seat has the same */
    MAZE_EVENT_COIN,   /* its index */
    MAZE_EVENT_FINISH, /* the last coin has gone; every seat that is still in has it */
    MAZE_EVENT_COUNT,
} maze_event;

enum { MAZE_OPTION_DIFFICULTY, MAZE_OPTION_CHILDREN };

typedef enum { MAZE_EASY, MAZE_MEDIUM, MAZE_HARD, MAZE_EXPERT, MAZE_DIFFICULTY_COUNT } maze_difficulty;
