/* The round: everybody takes a parcel to the same addresses in the same order, and the least time wins. A
 * time includes the penalties for driving into something, and for running a stop sign or a red light. */
#pragma once

#include "common/games/city/state.h"

#define CITY_BAY_RADIUS 0.55f /* about the middle of an address's tile */
#define CITY_HALT_SPEED 0.15f /* slower than this, a van has stopped */

/* Places the vans, and sets the time allowed. */
void city_round_start(const city_world *world, city_state *state, uint32_t seats);

/* Judges what a van has done in this tick, since it was on `tile_before`. */
void city_round_judge(const city_world *world, city_state *state, city_van *van, int tile_before);

void city_round_end_if_decided(city_state *state);

/* Counts an offence, unless the van has finished. */
void city_fine(const city_state *state, city_van *van, uint32_t *offences, float seconds);

/* Until they finish, those with the same number of deliveries rank by how far they are from the next. */
void city_standings(const city_world *world, const city_state *state, game_standing standings[MAX_SEATS]);

static inline uint64_t city_microseconds(uint32_t ticks) {
    return (uint64_t)ticks * 1000000 / TICKS_PER_SECOND;
}
