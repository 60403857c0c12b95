#pragma once

#include "client/app/games/game_ui.h"

extern const game_ui curveball_ui;
