/* How the race looks and sounds. */
#pragma once

#include "client/view/game_view.h"

extern const game_view race_view_table;
