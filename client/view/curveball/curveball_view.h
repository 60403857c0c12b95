/* Curveball's picture, sounds and haptics. */
#pragma once

#include "client/view/shared/game_view.h"

extern const game_view curveball_view_table;
