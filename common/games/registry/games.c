#include "common/games/registry/games.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/games/city/city.h"
#include "common/games/curveball/curveball.h"
#include "common/games/maze/maze.h"
#include "common/games/race/race.h"

#define RULES_OF(name) &name##_game,
static const game *const GAMES[GAME_COUNT] = {EACH_GAME(RULES_OF)};

size_t game_index(const game *game) {
    size_t index = 0;
    while (index < GAME_COUNT && GAMES[index] != game) {
        index++;
    }
    return index;
}

const game *game_at(size_t index) {
    return index < COUNT_OF(GAMES) ? GAMES[index] : NULL;
}

const game *game_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        if (strcmp(GAMES[i]->name, name) == 0) {
            return GAMES[i];
        }
    }
    return NULL;
}

void game_list_names(const char *names[GAME_COUNT + 1]) {
    for (size_t i = 0; i <= COUNT_OF(GAMES); i++) {
        const game *game = game_at(i);
        names[i] = game ? game->name : NULL;
    }
}
