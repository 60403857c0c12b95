/* All that changes in a maze. It is whole numbers throughout, in the grid's own units (world.h). */
#pragma once

#include "common/games/maze/world.h"

enum {
    MAZE_COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    MAZE_FULL_TURN = 256, /* of `facing` */
    MAZE_NOBODY = MAX_SEATS,
};

typedef enum { MAZE_ABSENT, MAZE_PRESENT, MAZE_DROPPED, MAZE_LEFT } maze_presence;

/* It is always on the line between the middles of two joined cells. */
typedef struct {
    uint32_t presence;   /* a maze_presence */
    int32_t east, south; /* of the first cell's middle */
    uint32_t way;        /* the maze_way that it last went or pushed */
    uint32_t facing;     /* clockwise from east; it turns toward `way`, and is only for show */
    uint32_t speed;      /* the units that it went in the last tick */
    uint32_t is_blocked; /* it is pushing at a wall, which has been counted */
    uint32_t bumps;
    uint32_t last_coin;
    uint32_t last_coin_us; /* from the start signal */
} maze_runner;

typedef struct {
    uint32_t tick;     /* the start signal is at MAZE_COUNTDOWN_TICKS */
    uint32_t end_tick; /* at the latest; the last coin brings it forward */
    uint32_t paused;
    uint32_t coins_left;
    rng rng; /* settles dead heats */
    maze_runner runners[MAX_SEATS];
    uint8_t owners[MAZE_MAX_COINS]; /* a seat, or MAZE_NOBODY */
    uint32_t shows_all;             /* the children's setting: walls and runners are seen together */
    uint32_t has_shown_all;         /* at any time, which makes the results assisted ones */
} maze_state;

static inline const maze_state *maze_state_of(const game_state *state) {
    return (const maze_state *)state;
}

bool maze_state_is_sound(const maze_design *design, const maze_state *state);

/* Since the start signal, and negative during the countdown. */
static inline float maze_seconds(const maze_state *state) {
    return ((float)state->tick - MAZE_COUNTDOWN_TICKS) * TICK_SECONDS;
}

static inline bool maze_runner_is_in(const maze_runner *runner) {
    return runner->presence == MAZE_PRESENT || runner->presence == MAZE_DROPPED;
}

/* The nearest. */
static inline uint32_t maze_runner_cell(const maze_grid *grid, const maze_runner *runner) {
    return (uint32_t)((runner->south + MAZE_CELL / 2) / MAZE_CELL) * grid->columns +
           (uint32_t)((runner->east + MAZE_CELL / 2) / MAZE_CELL);
}

/* Where it is from the middle of its cell. */
typedef struct {
    maze_way way; /* MAZE_NO_WAY when it is there */
    uint32_t distance;
} maze_offset;

maze_offset maze_runner_offset(const maze_runner *runner);

uint32_t maze_score(const maze_state *state, int seat);

/* By coins, and then by who had them first. */
void maze_standings(const maze_state *state, game_standing standings[MAX_SEATS]);

/* Of its feet, in the scene. */
game_pose maze_runner_pose(const maze_design *design, const maze_runner *runner);
