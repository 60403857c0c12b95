/* Right of way: which car may enter each node.
 *
 * The first car on a lane asks when it would otherwise have to brake, or after halting at a stop sign. It may
 * enter if all of these hold:
 *
 * - its light is green, and its exit has room;
 * - its move crosses none that is under way;
 * - no car whose move it crosses has priority.
 *
 * Priority is the time waited, less a handicap for a side street or a left turn. So an all-way stop goes in
 * order of arrival, and nobody waits for ever.
 *
 * A car whose exit is full takes another. Queues can then only lock if every lane that they lead to is full,
 * which is every lane in the town, and its capacity is a quarter of that. */
#pragma once

#include "common/games/city/queues.h"

void city_junctions_admit(const city_world *world, city_state *state, city_queues *queues);

/* Whether two moves across one junction cannot be made together. */
bool city_moves_conflict(int way, city_turn turn, int other_way, city_turn other_turn);
