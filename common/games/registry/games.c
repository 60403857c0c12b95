#include "common/games/registry/games.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/games/city/city.h"
#include "common/games/curveball/curveball.h"
#include "common/games/maze/maze.h"
#include "common/games/race/race.h"

/* A game's newer rules stand before its older ones. */
static const game *const GAMES[] = {
    &race_game,
    &curveball_game,
    &city_game,
    &maze_game,
};
_Static_assert(COUNT_OF(GAMES) <= GAMES_MAX_COUNT, "a list of names has room for every game");

const game *game_at(size_t index) {
    return index < COUNT_OF(GAMES) ? GAMES[index] : NULL;
}

const game *game_find(const char *name, uint32_t rules_version) {
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        bool version_fits = rules_version == NEWEST_RULES || rules_version == GAMES[i]->rules_version;
        if (version_fits && strcmp(GAMES[i]->name, name) == 0) {
            return GAMES[i];
        }
    }
    return NULL;
}

const game *game_newest_at(size_t index) {
    size_t passed = 0;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        if (GAMES[i] == game_find(GAMES[i]->name, NEWEST_RULES) && passed++ == index) {
            return GAMES[i];
        }
    }
    return NULL;
}

void game_list_names(const char *names[GAMES_MAX_COUNT + 1]) {
    for (size_t i = 0; i <= COUNT_OF(GAMES); i++) {
        const game *game = game_newest_at(i);
        names[i] = game ? game->name : NULL;
    }
}
