/* Every game, in every version of its rules that this build can play. */
#pragma once

#include "common/games/game.h"

enum { NEWEST_RULES = 0, GAMES_MAX_COUNT = 32 };

/* NULL if there is no such game, or no such version of it. */
const game *game_find(const char *name, uint32_t rules_version);

/* For listing them all: from index 0 until NULL. */
const game *game_at(size_t index);

/* Likewise, but each game once, in its newest rules: for offering a choice. */
const game *game_newest_at(size_t index);

/* Their names in that order, and then NULL. */
void game_list_names(const char *names[GAMES_MAX_COUNT + 1]);
