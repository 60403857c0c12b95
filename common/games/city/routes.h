/* Where deliveries go, where vans start, and the shortest way to each address.
 *
 * An address's `steps` say, for each tile and each way of entering it, how many tiles are left to drive
 * without turning round. The addresses come from the plan's seed, so every round in a town is the same one,
 * and times can be compared. */
#pragma once

#include "common/games/city/world.h"

enum { CITY_NO_ROUTE = UINT16_MAX, CITY_NO_WAY = -1 };

/* Fills in the world's addresses and starts. */
bool city_routes_build(city_world *world, reason *why);

/* For a van that has made so many deliveries. */
static inline const city_address *city_address_after(const city_world *world, uint32_t deliveries) {
    return &world->addresses[deliveries % CITY_ADDRESSES];
}

static inline uint32_t city_steps_to(const city_address *address, int tile, int way) {
    return address->steps[tile * CITY_WAYS + way];
}

/* From an address or a start, whichever way the van faces. */
uint32_t city_longest_steps_to(const city_address *address, int tile);

/* The way in which to leave a tile that was entered going `way`; CITY_NO_WAY if the van has to turn round. */
int city_way_toward(const city_world *world, const city_address *address, int tile, int way);
