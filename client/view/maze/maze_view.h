/* The maze's picture, sounds and haptics. */
#pragma once

#include "client/view/shared/game_view.h"

extern const game_view maze_view_table;
