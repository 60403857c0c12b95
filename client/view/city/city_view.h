/* The city's picture and sounds. */
#pragma once

#include "client/view/shared/game_view.h"

extern const game_view city_view_table;
