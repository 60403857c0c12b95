#pragma once

#include "client/ui/game_ui.h"

extern const game_ui maze_ui;
