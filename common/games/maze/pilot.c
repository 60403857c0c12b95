/* A computer player knows the way to every coin. What makes it a fair rival for someone who does not is that
 * it stops to look, as a player must, and sometimes takes a wrong turning. It decides once in each cell. */
#include "common/games/maze/pilot.h"

#include <string.h>

#include "common/games/maze/maze.h"

typedef struct {
    float push;           /* a share of the stick */
    float look_seconds;   /* at a fork, and twice that after a coin */
    float mistakes;       /* the chance of a wrong turning at a fork */
    uint32_t lost_cells;  /* that it goes before noticing */
    uint32_t rival_steps; /* added to the way to a coin that someone else is nearer to */
} temper;

static const temper TEMPERS[SKILL_COUNT] = {
    [SKILL_NOVICE] = {.push = 0.6f, .look_seconds = 0.7f, .mistakes = 0.25f, .lost_cells = 4},
    [SKILL_CLUB] = {.push = 0.8f, .look_seconds = 0.4f, .mistakes = 0.12f, .lost_cells = 2, .rival_steps = 4},
    [SKILL_ACE] = {.push = 1.0f, .look_seconds = 0.12f, .rival_steps = 12},
};

typedef struct {
    uint32_t has_decided, cell, coins_left; /* when it last did */
    uint32_t score;
    uint32_t way;
    uint32_t looking_ticks, lost_cells;
} mind;

_Static_assert(sizeof(mind) <= sizeof((game_pilot){0}).memory, "a mind fits a pilot's memory");

static bool is_rival_nearer(const maze_world *world, const maze_state *state, uint32_t cell, uint32_t coin) {
    const uint16_t *steps = world->steps_to_coin[coin];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const maze_runner *rival = &state->runners[seat];
        if (rival->presence == MAZE_PRESENT &&
            steps[maze_runner_cell(&world->design.grid, rival)] < steps[cell]) {
            return true;
        }
    }
    return false;
}

static uint32_t choose_coin(const maze_world *world, const maze_state *state, uint32_t cell,
                            const temper *temper) {
    uint32_t best = 0;
    uint32_t least = UINT32_MAX;
    for (uint32_t coin = 0; coin < world->design.coin_count; coin++) {
        uint32_t cost = world->steps_to_coin[coin][cell] +
                        (is_rival_nearer(world, state, cell, coin) ? temper->rival_steps : 0);
        if (state->owners[coin] == MAZE_NOBODY && cost < least) {
            least = cost;
            best = coin;
        }
    }
    return best;
}

/* MAZE_NO_WAY in the coin's own cell. */
static maze_way way_to_coin(const maze_world *world, uint32_t cell, uint32_t coin) {
    const maze_grid *grid = &world->design.grid;
    const uint16_t *steps = world->steps_to_coin[coin];
    maze_way way = 0;
    while (way < MAZE_NO_WAY &&
           !(maze_leads(grid, cell, way) && steps[maze_neighbour(grid, cell, way)] < steps[cell])) {
        way++;
    }
    return way;
}

/* One of a set of ways at random, or MAZE_NO_WAY of none. */
static maze_way any_of(uint32_t ways, rng *rng) {
    uint32_t first = rng_below(rng, MAZE_NO_WAY);
    for (uint32_t i = first; i < first + MAZE_NO_WAY; i++) {
        if (ways >> i % MAZE_NO_WAY & 1U) {
            return i % MAZE_NO_WAY;
        }
    }
    return MAZE_NO_WAY;
}

static uint32_t look_ticks(float seconds, rng *rng) {
    return (uint32_t)(seconds * rng_between(rng, 0.5f, 1.5f) * TICKS_PER_SECOND);
}

static void decide(const maze_world *world, const maze_state *state, int seat, game_pilot *pilot,
                   mind *mind) {
    const temper *temper = &TEMPERS[pilot->skill];
    const maze_runner *runner = &state->runners[seat];
    uint32_t cell = maze_runner_cell(&world->design.grid, runner);
    uint32_t onward = world->design.grid.ways[cell] & ~(1U << maze_way_back(runner->way));
    bool is_at_new_fork = cell != mind->cell && __builtin_popcount(onward) > 1;
    maze_way right = way_to_coin(world, cell, choose_coin(world, state, cell, temper));
    mind->way = right;
    if (right == MAZE_NO_WAY || onward == 0) {
        mind->lost_cells = 0;
    } else if (mind->lost_cells > 0) {
        mind->lost_cells--;
        mind->way = any_of(onward, &pilot->rng);
    } else if (is_at_new_fork) {
        mind->looking_ticks = look_ticks(temper->look_seconds, &pilot->rng);
        if (rng_between(&pilot->rng, 0.0f, 1.0f) < temper->mistakes) {
            mind->way = any_of(onward & ~(1U << right), &pilot->rng);
            mind->lost_cells = temper->lost_cells;
        }
    }
    if (maze_score(state, seat) > mind->score) {
        mind->looking_ticks = look_ticks(2 * temper->look_seconds, &pilot->rng);
    }
    mind->has_decided = true;
    mind->cell = cell;
    mind->coins_left = state->coins_left;
    mind->score = maze_score(state, seat);
}

static game_input act(const maze_runner *runner, const temper *temper, mind *mind) {
    if (mind->looking_ticks > 0) {
        mind->looking_ticks--;
        return (game_input){0};
    }
    maze_way way = mind->way == MAZE_NO_WAY ? maze_way_back(maze_runner_offset(runner).way) : mind->way;
    int push = (int)(temper->push * MAZE_AXIS_LIMIT);
    return (game_input){.axes = {[MAZE_AXIS_EAST] = (int16_t)(push * maze_way_east(way)),
                                 [MAZE_AXIS_SOUTH] = (int16_t)(push * maze_way_south(way))}};
}

game_input maze_pilot_input(const maze_world *world, const maze_state *state, int seat, game_pilot *pilot) {
    const maze_runner *runner = &state->runners[seat];
    if (state->tick < MAZE_COUNTDOWN_TICKS || state->paused || state->coins_left == 0) {
        return (game_input){0};
    }
    mind mind;
    memcpy(&mind, pilot->memory, sizeof mind);
    if (!mind.has_decided || mind.cell != maze_runner_cell(&world->design.grid, runner) ||
        mind.coins_left != state->coins_left) {
        decide(world, state, seat, pilot, &mind);
    }
    game_input input = act(runner, &TEMPERS[pilot->skill], &mind);
    memcpy(pilot->memory, &mind, sizeof mind);
    return input;
}
