/* Every game that this build can play. */
#pragma once

#include "common/games/game.h"

enum { GAMES_MAX_COUNT = 32 };

/* NULL if there is no such game. */
const game *game_find(const char *name);

/* For listing them all: from index 0 until NULL. */
const game *game_at(size_t index);

/* Their names in that order, and then NULL. */
void game_list_names(const char *names[GAMES_MAX_COUNT + 1]);
