/* Every game that this build can play. */
#pragma once

#include "common/games/game.h"

/* The one list of games. Every table with an entry for each is made from it, so a game that lacks a part does
 * not link. */
#define EACH_GAME(ENTRY) ENTRY(race) ENTRY(curveball) ENTRY(city) ENTRY(maze)

#define GAME_INDEX(name) GAME_INDEX_##name,
enum { EACH_GAME(GAME_INDEX) GAME_COUNT };
#undef GAME_INDEX

/* The game's place in that list, and so in each table; GAME_COUNT for one that is not from it. */
size_t game_index(const game *game);

/* NULL if there is no such game. */
const game *game_find(const char *name);

/* For listing them all: from index 0 until NULL. */
const game *game_at(size_t index);

/* Their names in that order, and then NULL. */
void game_list_names(const char *names[GAME_COUNT + 1]);
