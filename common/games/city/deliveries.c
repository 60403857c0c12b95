#include "common/games/city/deliveries.h"

#include "common/games/city/routes.h"
#include "common/games/city/street_position.h"

enum {
    IDLING_IN_JUNCTION = 4,             /* counts this many times over, since it holds up every way */
    GHOST_TICKS = 2 * TICKS_PER_SECOND, /* once it moves: enough to get past whatever held it up */
};

static void end_within(city_state *state, float seconds) {
    uint32_t tick = state->tick + city_ticks(float_min(seconds, CITY_MAX_TICKS * TICK_SECONDS));
    state->end_tick = tick < state->end_tick ? tick : state->end_tick;
}

static float seconds_allowed(const city_world *world, uint32_t goal) {
    int tile = city_tile_at(&world->plan, world->starts[0].position);
    uint32_t steps = 0;
    for (uint32_t i = 0; i < goal; i++) {
        const city_address *address = city_address_after(world, i);
        steps += city_longest_steps_to(address, tile);
        tile = address->tile;
    }
    return world->tuning.spare_seconds + world->tuning.seconds_per_tile * (float)steps;
}

void city_round_start(const city_world *world, city_state *state, uint32_t seats) {
    uint32_t count = (uint32_t)__builtin_popcount(seats & ((1U << MAX_SEATS) - 1));
    uint32_t slot = rng_below(&state->rng, count);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bool plays = seats_contain(seats, seat);
        state->vans[seat].presence = plays ? VAN_PRESENT : VAN_ABSENT;
        state->vans[seat].place = world->starts[plays && count > 0 ? slot++ % count : 0];
    }
    state->end_tick = CITY_MAX_TICKS;
    if (count > 0) {
        end_within(state, CITY_COUNTDOWN_TICKS * TICK_SECONDS + seconds_allowed(world, state->goal));
    }
}

void city_fine(const city_state *state, city_van *van, uint32_t *offences, float seconds) {
    if (!city_van_has_finished(state, van)) {
        ++*offences;
        van->penalty_ticks += city_ticks(seconds);
    }
}

static void enter_tile(const city_world *world, const city_state *state, city_van *van, int tile,
                       int before) {
    const city_plan *plan = &world->plan;
    for (uint32_t way = 0; way < CITY_WAYS; way++) {
        van->entered_way = city_neighbour(plan, before, (int)way) == tile ? way : van->entered_way;
    }
    uint16_t index = world->tile_lanes[tile][van->entered_way];
    bool was_pushed = van->speed * vec2_dot(van->place.heading, way_vector((int)van->entered_way)) <= 0;
    if (tile_is_junction(plan->tiles[tile]) && index != CITY_NO_LANE && !was_pushed) {
        const city_lane *lane = &world->lanes[index];
        if (lane->rule == RULE_STOP && !van->has_halted) {
            city_fine(state, van, &van->stops_run, world->tuning.stop_penalty);
        } else if (lane->rule == RULE_LIGHT && city_light_at(world, lane, state->tick) == LIGHT_RED) {
            city_fine(state, van, &van->lights_run, world->tuning.stop_penalty);
        }
    }
    van->has_halted = false;
}

/* A van that stands still for long becomes a ghost, so that no player can lock the town up. */
static void note_waiting(const city_world *world, const city_state *state, city_van *van, bool is_still) {
    city_street_position street_position = city_street_position_of(world, van);
    van->has_halted |= is_still;
    bool is_waiting = street_position.to_junction < CITY_AT_THE_LINE &&
                      (street_position.lane->rule != RULE_STOP || van->has_halted);
    van->waited_ticks = is_waiting ? van->waited_ticks + 1 : 0;

    bool is_driven = van->presence == VAN_PRESENT && !city_van_has_finished(state, van);
    uint32_t idling = street_position.is_in_junction ? IDLING_IN_JUNCTION : 1;
    van->idle_ticks = is_still || !is_driven ? van->idle_ticks + idling : 0;
    if (!is_driven || van->idle_ticks > city_ticks(world->tuning.idle_seconds)) {
        van->ghost_ticks = GHOST_TICKS;
    }
}

static void deliver(const city_world *world, city_state *state, city_van *van) {
    uint32_t now = state->tick - CITY_COUNTDOWN_TICKS + van->penalty_ticks;
    uint32_t taken = now - van->delivered_at;
    van->best_ticks = van->deliveries == 0 || taken < van->best_ticks ? taken : van->best_ticks;
    van->last_ticks = taken;
    van->delivered_at = now;
    van->deliveries++;
    if (city_van_has_finished(state, van)) {
        /* Whoever could still beat this time, penalties and all, gets the chance. */
        end_within(state, (float)van->penalty_ticks * TICK_SECONDS + world->tuning.finish_seconds +
                              world->tuning.finish_share * city_seconds(state));
    }
}

void city_round_judge(const city_world *world, city_state *state, city_van *van, int tile_before) {
    int tile = city_tile_at(&world->plan, van->place.position);
    if (tile != tile_before) {
        enter_tile(world, state, van, tile, tile_before);
    }
    bool is_still = fabsf(van->speed) < CITY_HALT_SPEED;
    note_waiting(world, state, van, is_still);
    vec2 bay = city_tile_center(&world->plan, city_address_after(world, van->deliveries)->tile);
    if (is_still && !city_van_has_finished(state, van) &&
        vec2_distance(van->place.position, bay) < CITY_BAY_RADIUS) {
        deliver(world, state, van);
    }
}

/* A town with no players runs on. */
void city_round_end_if_decided(city_state *state) {
    bool had_players = false;
    for (const city_van *van = state->vans; van < state->vans + MAX_SEATS; van++) {
        if (city_van_is_in_town(van) && !city_van_has_finished(state, van)) {
            return;
        }
        had_players |= van->presence != VAN_ABSENT;
    }
    state->end_tick = had_players ? state->tick : state->end_tick;
}

static uint32_t steps_left(const city_world *world, const city_van *van) {
    city_street_position at = city_street_position_of(world, van);
    return city_van_is_in_town(van)
               ? city_steps_to(city_address_after(world, van->deliveries), at.tile, at.way)
               : UINT32_MAX;
}

static bool is_ahead(const city_world *world, const city_state *state, const city_van *a, const city_van *b) {
    if (a->deliveries != b->deliveries) {
        return a->deliveries > b->deliveries;
    }
    bool has_finished = city_van_has_finished(state, a);
    uint32_t ours = has_finished ? a->delivered_at : steps_left(world, a);
    uint32_t theirs = has_finished ? b->delivered_at : steps_left(world, b);
    return ours != theirs ? ours < theirs : a < b;
}

void city_standings(const city_world *world, const city_state *state, game_standing standings[MAX_SEATS]) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const city_van *van = &state->vans[seat];
        standings[seat] = (game_standing){0};
        if (van->presence == VAN_ABSENT) {
            continue;
        }
        bool finished = city_van_has_finished(state, van);
        standings[seat] = (game_standing){.place = 1,
                                          .score = van->deliveries,
                                          .time_us = finished ? city_microseconds(van->delivered_at) : 0,
                                          .best_us = city_microseconds(van->best_ticks),
                                          .latest_us = city_microseconds(van->last_ticks),
                                          .contacts = van->collisions,
                                          .finished = finished,
                                          .is_away = van->presence == VAN_DROPPED,
                                          .has_left = van->presence == VAN_LEFT};
        for (const city_van *other = state->vans; other < state->vans + MAX_SEATS; other++) {
            standings[seat].place += other->presence != VAN_ABSENT && is_ahead(world, state, other, van);
        }
    }
}
