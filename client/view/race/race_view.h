/* How the race looks and sounds. */
#pragma once

#include "client/view/shared/game_view.h"

extern const game_view race_view_table;
