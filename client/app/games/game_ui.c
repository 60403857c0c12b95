#include "client/app/games/game_ui.h"

#include <string.h>

#include "client/app/games/city_ui.h"
#include "client/app/games/curveball_ui.h"
#include "client/app/games/maze_ui.h"
#include "client/app/games/race_ui.h"
#include "common/base/memory.h"

static const game_ui *const GAME_UIS[] = {
    &race_ui,
    &curveball_ui,
    &city_ui,
    &maze_ui,
};

const game_ui *game_ui_for(const game *game) {
    for (size_t i = 0; i < COUNT_OF(GAME_UIS); i++) {
        if (strcmp(GAME_UIS[i]->game, game->name) == 0) {
            return GAME_UIS[i];
        }
    }
    return NULL;
}

void game_ui_draw_wheel(const game_ui_context *context) {
    driving_draw(context->driving, context->frame);
}

bool game_ui_is_parked(const game_ui_context *context) {
    return context->driving->throttle == 0.0f;
}
