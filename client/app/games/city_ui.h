/* A van is driven as a race car is. */
#pragma once

#include "client/app/games/game_ui.h"

extern const game_ui city_ui;
