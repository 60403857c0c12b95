/* The order of a tick: commands; every runner moves; and only then are the coins given out, so that no seat
 * is favoured for moving first. Runners pass through each other, since a passage is one runner wide. */
#include "common/games/maze/step.h"

#include <string.h>

#include "common/games/maze/maze.h"
#include "common/games/maze/runner.h"

enum { MICROSECONDS_PER_SECOND = 1000000 };

/* A runner's bid for the coin that it has come within reach of. */
typedef struct {
    uint32_t coin;
    uint32_t arrived_us;
    uint32_t score, lot;
} bid;

static void show_all(maze_state *state, int32_t option) {
    state->shows_all = option != 0;
    state->has_shown_all |= state->shows_all;
}

/* The starts are dealt out afresh for each match, since no two are quite as good as each other. */
void maze_start(const maze_design *design, maze_state *state, const game_setup *setup) {
    state->end_tick = MAZE_COUNTDOWN_TICKS + design->tuning.seconds * TICKS_PER_SECOND;
    state->coins_left = design->coin_count;
    state->rng = rng_seeded(setup->seed);
    show_all(state, setup->options.values[MAZE_OPTION_CHILDREN]);
    memset(state->owners, MAZE_NOBODY, sizeof state->owners);
    uint32_t deal[MAX_SEATS] = {0};
    uint32_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (seats_contain(setup->seats, seat)) {
            uint32_t swapped = rng_below(&state->rng, count + 1);
            deal[count] = deal[swapped];
            deal[swapped] = count++;
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (seats_contain(setup->seats, seat)) {
            state->runners[seat] = maze_runner_at(&design->grid, design->starts[deal[--count]]);
        }
    }
}

static void obey(maze_state *state, game_command command) {
    maze_runner *runner = &state->runners[command.seat % MAX_SEATS];
    if (command.kind == COMMAND_PAUSE || command.kind == COMMAND_RESUME) {
        state->paused = command.kind == COMMAND_PAUSE;
    } else if (command.kind == COMMAND_OPTION && command.seat == MAZE_OPTION_CHILDREN) {
        show_all(state, command.value);
    } else if (maze_runner_is_in(runner) && command.kind == COMMAND_LEAVE) {
        runner->presence = MAZE_LEFT;
    } else if (maze_runner_is_in(runner) && (command.kind == COMMAND_DROP || command.kind == COMMAND_JOIN)) {
        runner->presence = command.kind == COMMAND_DROP ? MAZE_DROPPED : MAZE_PRESENT;
    }
}

/* To a fraction of this tick: how far it is inside its reach tells how long ago it got there. */
static uint32_t arrival_us(const maze_state *state, const maze_runner *runner, uint32_t inside) {
    uint64_t parts = runner->speed > inside ? runner->speed : inside + 1;
    uint64_t elapsed = (state->tick - MAZE_COUNTDOWN_TICKS) * parts - inside;
    return (uint32_t)(elapsed * MICROSECONDS_PER_SECOND / (parts * TICKS_PER_SECOND));
}

static bool make_bid(const maze_design *design, maze_state *state, int seat, bid *made) {
    const maze_runner *runner = &state->runners[seat];
    uint32_t distance = maze_runner_offset(runner).distance;
    if (runner->presence != MAZE_PRESENT || distance > design->tuning.reach) {
        return false;
    }
    uint32_t cell = maze_runner_cell(&design->grid, runner);
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        if (design->coins[coin] == cell && state->owners[coin] == MAZE_NOBODY) {
            *made = (bid){coin, arrival_us(state, runner, design->tuning.reach - distance),
                          maze_score(state, seat), rng_next(&state->rng)};
            return true;
        }
    }
    return false;
}

/* A dead heat goes to whoever has fewer coins, and then by lot. */
static bool outbids(const bid *one, const bid *other) {
    if (one->arrived_us != other->arrived_us) {
        return one->arrived_us < other->arrived_us;
    }
    return one->score != other->score ? one->score < other->score : one->lot < other->lot;
}

static void give_out_coins(const maze_design *design, maze_state *state) {
    bid bids[MAX_SEATS];
    bool has_bid[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        has_bid[seat] = make_bid(design, state, seat, &bids[seat]);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const bid *own = &bids[seat];
        bool wins = has_bid[seat] && state->owners[own->coin] == MAZE_NOBODY;
        for (int other = 0; wins && other < MAX_SEATS; other++) {
            wins = !has_bid[other] || bids[other].coin != own->coin || !outbids(&bids[other], own);
        }
        if (wins) {
            state->owners[own->coin] = (uint8_t)seat;
            state->coins_left--;
            state->runners[seat].last_coin = own->coin;
            state->runners[seat].last_coin_us = own->arrived_us;
        }
    }
}

static void play(const maze_design *design, maze_state *state, const game_frame *frame) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        maze_runner *runner = &state->runners[seat];
        if (maze_runner_is_in(runner)) {
            maze_runner_move(design, runner,
                             runner->presence == MAZE_PRESENT ? frame->inputs[seat] : (game_input){0});
        }
    }
    give_out_coins(design, state);
}

static bool is_deserted(const maze_state *state) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (maze_runner_is_in(&state->runners[seat])) {
            return false;
        }
    }
    return true;
}

void maze_step(const maze_design *design, maze_state *state, const game_frame *frame) {
    if (state->tick >= state->end_tick) {
        return;
    }
    for (uint32_t i = 0; i < frame->command_count && i < FRAME_MAX_COMMANDS; i++) {
        obey(state, frame->commands[i]);
    }
    if (!state->paused && ++state->tick > MAZE_COUNTDOWN_TICKS) {
        play(design, state, frame);
    }
    if (state->coins_left == 0 || is_deserted(state)) {
        state->end_tick = state->tick;
    }
}
