#include "common/games/maze/state.h"

#include <stdlib.h>

#include "common/math/trig.h"

_Static_assert(sizeof(maze_state) <= 1000, "a whole state fits one packet");

static int32_t from_middle(int32_t position) {
    return (position + MAZE_CELL / 2) % MAZE_CELL - MAZE_CELL / 2;
}

maze_offset maze_runner_offset(const maze_runner *runner) {
    int32_t east = from_middle(runner->east);
    int32_t south = from_middle(runner->south);
    if (east != 0) {
        return (maze_offset){east > 0 ? MAZE_EAST : MAZE_WEST, (uint32_t)abs(east)};
    }
    if (south != 0) {
        return (maze_offset){south > 0 ? MAZE_SOUTH : MAZE_NORTH, (uint32_t)abs(south)};
    }
    return (maze_offset){MAZE_NO_WAY, 0};
}

static bool is_within(int32_t position, uint32_t cells) {
    return position >= 0 && position <= (int32_t)(cells - 1) * MAZE_CELL;
}

static bool is_in_passage(const maze_grid *grid, const maze_runner *runner) {
    uint32_t cell = maze_runner_cell(grid, runner);
    maze_way way = maze_runner_offset(runner).way;
    bool is_on_line = runner->east % MAZE_CELL == 0 || runner->south % MAZE_CELL == 0;
    return is_on_line && (way == MAZE_NO_WAY ? grid->ways[cell] != 0 : maze_leads(grid, cell, way));
}

static bool runner_is_sound(const maze_design *design, const maze_runner *runner) {
    return runner->presence <= MAZE_LEFT && is_within(runner->east, design->grid.columns) &&
           is_within(runner->south, design->grid.rows) && runner->way < MAZE_NO_WAY &&
           runner->facing < MAZE_FULL_TURN && runner->speed <= design->tuning.top_speed &&
           runner->is_blocked <= 1 && runner->last_coin < design->coin_count &&
           (runner->presence == MAZE_ABSENT || is_in_passage(&design->grid, runner));
}

static bool coins_are_sound(const maze_design *design, const maze_state *state) {
    uint32_t taken = 0;
    for (uint32_t coin = 0; coin < MAZE_MAX_COINS; coin++) {
        uint32_t owner = state->owners[coin];
        if (owner != MAZE_NOBODY && (owner >= MAX_SEATS || coin >= design->coin_count)) {
            return false;
        }
        taken += owner != MAZE_NOBODY;
    }
    return state->coins_left == design->coin_count - taken;
}

bool maze_state_is_sound(const maze_design *design, const maze_state *state) {
    bool sound = state->tick <= state->end_tick && state->paused <= 1 && state->has_shown_all <= 1 &&
                 state->shows_all <= state->has_shown_all &&
                 state->end_tick <= MAZE_COUNTDOWN_TICKS + design->tuning.seconds * TICKS_PER_SECOND &&
                 coins_are_sound(design, state);
    for (int seat = 0; sound && seat < MAX_SEATS; seat++) {
        sound = runner_is_sound(design, &state->runners[seat]);
    }
    return sound;
}

uint32_t maze_score(const maze_state *state, int seat) {
    uint32_t score = 0;
    for (int coin = 0; coin < MAZE_MAX_COINS; coin++) {
        score += state->owners[coin] == seat;
    }
    return score;
}

static bool is_ahead(const maze_state *state, const game_standing standings[MAX_SEATS], int seat, int other) {
    const maze_runner *runners = state->runners;
    if (maze_runner_is_in(&runners[seat]) != maze_runner_is_in(&runners[other])) {
        return maze_runner_is_in(&runners[seat]);
    }
    if (standings[seat].score != standings[other].score) {
        return standings[seat].score > standings[other].score;
    }
    if (runners[seat].last_coin_us != runners[other].last_coin_us) {
        return runners[seat].last_coin_us < runners[other].last_coin_us;
    }
    return seat < other;
}

/* Everyone who is still in finishes with the last coin. Only a time that nobody helped with is a record. */
void maze_standings(const maze_state *state, game_standing standings[MAX_SEATS]) {
    uint32_t entrants = 0;
    uint32_t ended_us = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const maze_runner *runner = &state->runners[seat];
        entrants += runner->presence != MAZE_ABSENT;
        ended_us = runner->last_coin_us > ended_us ? runner->last_coin_us : ended_us;
        standings[seat] = (game_standing){.score = maze_score(state, seat), .contacts = runner->bumps};
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        game_standing *standing = &standings[seat];
        if (state->runners[seat].presence == MAZE_ABSENT) {
            continue;
        }
        standing->finished = state->coins_left == 0 && maze_runner_is_in(&state->runners[seat]);
        standing->is_away = state->runners[seat].presence == MAZE_DROPPED;
        standing->has_left = state->runners[seat].presence == MAZE_LEFT;
        standing->time_us = standing->finished ? ended_us : 0;
        standing->best_us = entrants == 1 ? standing->time_us : 0;
        standing->division = state->has_shown_all ? DIVISION_ASSISTED : DIVISION_UNASSISTED;
        standing->place = 1;
        for (int other = 0; other < MAX_SEATS; other++) {
            standing->place +=
                state->runners[other].presence != MAZE_ABSENT && is_ahead(state, standings, other, seat);
        }
    }
}

game_pose maze_runner_pose(const maze_design *design, const maze_runner *runner) {
    vec3 position =
        maze_point(design, (vec2){(float)runner->east / MAZE_CELL, (float)runner->south / MAZE_CELL});
    vec2 facing = trig_direction(2 * PI * (float)runner->facing / MAZE_FULL_TURN);
    vec3 forward = maze_area_point(&(maze_area){.east = design->area.east}, facing);
    return (game_pose){.position = position, .forward = vec3_unit(forward), .up = VEC3_UP};
}
