#include "server/games/builder.h"

#define BUILDER_OF(name) &name##_builder,
static const world_builder *const builders[GAME_COUNT] = {EACH_GAME(BUILDER_OF)};

const world_builder *builder_for(const game *game) {
    return builders[game_index(game)];
}

bool builders_find_bulky(const scene *scene) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (builders[i]->is_bulky && builders[i]->is_bulky(scene)) {
            return true;
        }
    }
    return false;
}
