/* Gives each node beside a panel or a triangle of the mesh its exact nearest point on it. */
#pragma once

#include "server/games/race/scene/field_block.h"

enum { SEEDED_PAST_ROW = 3 }; /* the most nodes beyond a row's last that it writes */

void field_block_seed(field_block *block, const solids *solids);
