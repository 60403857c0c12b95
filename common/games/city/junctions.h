/* Who may enter each node.
 *
 * The first car on a lane asks for leave when it would otherwise have to brake, or after halting at a stop
 * sign. It gets leave if its light is green, its exit has room, its move crosses none that is under way, and
 * nobody whose move it crosses has a better claim. A claim is the time waited, less a handicap for a side
 * street or a left turn. So an all-way stop goes in order of arrival, and nobody waits for ever.
 *
 * A car whose exit is full takes another. Queues can then only lock if every lane that they lead to is full,
 * which is every lane in the town, and its capacity is a quarter of that. */
#pragma once

#include "common/games/city/queues.h"

void city_junctions_admit(const city_world *world, city_state *state, city_queues *queues);

/* Whether two moves across one junction cannot be made together. */
bool city_moves_conflict(int way, city_turn turn, int other_way, city_turn other_turn);
