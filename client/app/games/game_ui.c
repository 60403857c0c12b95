#include "client/app/games/game_ui.h"

#include "client/app/games/city_ui.h"
#include "client/app/games/curveball_ui.h"
#include "client/app/games/maze_ui.h"
#include "client/app/games/race_ui.h"
#include "common/games/registry/games.h"

#define UI_OF(name) &name##_ui,
static const game_ui *const GAME_UIS[GAME_COUNT] = {EACH_GAME(UI_OF)};

const game_ui *game_ui_for(const game *game) {
    return GAME_UIS[game_index(game)];
}

void game_ui_draw_wheel(const game_ui_context *context) {
    driving_draw(context->driving, context->frame);
}

bool game_ui_is_parked(const game_ui_context *context) {
    return context->driving->throttle == 0.0f;
}
