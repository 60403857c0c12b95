/* How each game's world is made from a scan and the markers that players placed in it. */
#pragma once

#include "common/games/game.h"
#include "server/rooms/scan.h"

typedef struct {
    prepared_scene *place;
    layout layout;
    game_options options;

    /* For a preview, which stays as close as it can to the world before it; otherwise NULL. */
    const game_world *previous;
    layout previous_layout;

} build_request;

/* Runs on a worker. Returns the world and the layout that it really has, or NULL and a refusal. */
typedef game_world *world_builder(const build_request *request, layout *built, layout_refusal *refusal);

/* NULL for a game that this server can replay but does not host. */
world_builder *builder_for(const game *game);

/* Whether a world that the request's layout gave earlier, in this scene or another, is valid here. It is then
 * kept, and with it its records. A game whose worlds follow from the layout alone always says no. */
bool builder_can_keep(const game *game, const build_request *request, const game_world *world);
